package dev.bf.jvm;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LCONST_1;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.SIPUSH;

import dev.bf.ir.CellSize;
import dev.bf.ir.Statement;
import dev.bf.lower.TapeLayout;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** The instruction sequences that a procedure's method is made of, and its fixed locals. */
final class JvmAssembler {
  private static final int STATE = 0;
  static final int POINTER = 1;
  private static final int TAPE = 2;
  private static final int STEPS = 3;
  private static final int FIRST_FREE = 5;

  private static final String STATE_CLASS = Type.getInternalName(BytecodeRun.class);
  private static final String RETURNS_HALT = "()" + Type.getDescriptor(RuntimeException.class);

  private final MethodVisitor method;
  private final CellSize size;
  private final Type cell;
  private final Type value;
  private final TapeLayout layout;
  private final JvmProfile profile;
  private final LoopLines lines;
  private int line = LoopLines.OUTSIDE;

  /** For each line that checks the steps, the code that ends the run. */
  private final Map<Integer, Label> halts = new HashMap<>();

  /** Given out as they are needed: a method pays for every local below its highest. */
  private final Map<Integer, Integer> variables = new HashMap<>();

  private int nextLocal = FIRST_FREE;

  JvmAssembler(
      MethodVisitor method, CellSize size, TapeLayout layout, JvmProfile profile, LoopLines lines) {
    this.lines = lines;
    this.method = method;
    this.size = size;
    this.layout = layout;
    this.profile = profile;
    cell =
        switch (size) {
          case BITS_8 -> Type.BYTE_TYPE;
          case BITS_16 -> Type.SHORT_TYPE;
          case BITS_32 -> Type.INT_TYPE;
          case BITS_64 -> Type.LONG_TYPE;
        };
    value = isLong() ? Type.LONG_TYPE : Type.INT_TYPE;
  }

  MethodVisitor method() {
    return method;
  }

  CellSize size() {
    return size;
  }

  /** Whether values are longs. Otherwise they are ints. */
  boolean isLong() {
    return size == CellSize.BITS_64;
  }

  private boolean isProfiling() {
    return profile != JvmProfile.NONE;
  }

  void begin() {
    loadState();
    checkSteps();
  }

  void end() {
    saveSteps();
    load(POINTER);
    emit(IRETURN);
    for (Map.Entry<Integer, Label> halt : halts.entrySet()) {
      place(halt.getValue());
      LoopLines.mark(method, halt.getKey());
      beginCall();
      callState("halt", RETURNS_HALT);
      emit(ATHROW);
    }
    method.visitMaxs(0, 0);
  }

  /** Begins the code of a loop, a scan or a hang. Give the result to {@link #resume} after it. */
  int enter(Statement loop) {
    int outer = line;
    if (!loop.span().isEmpty()) {
      resume(lines.add(loop));
    }
    return outer;
  }

  void resume(int next) {
    line = next;
    LoopLines.mark(method, line);
  }

  void emit(int... opcodes) {
    for (int opcode : opcodes) {
      method.visitInsn(opcode);
    }
  }

  void push(int number) {
    if (number >= -1 && number <= 5) {
      method.visitInsn(ICONST_0 + number);
    } else if (number == (short) number) {
      method.visitIntInsn(number == (byte) number ? BIPUSH : SIPUSH, number);
    } else {
      method.visitLdcInsn(number);
    }
  }

  /** Applies an operator to the top of the stack and an int. */
  void apply(int opcode, int constant) {
    push(constant);
    method.visitInsn(opcode);
  }

  void pushValue(long constant) {
    if (isLong()) {
      method.visitLdcInsn(constant);
    } else {
      push((int) constant);
    }
  }

  /** The instruction that does to values what this one does to ints. */
  int forValues(int opcode) {
    return opcode == DUP ? (isLong() ? DUP2 : DUP) : value.getOpcode(opcode);
  }

  /** Emits instructions on values, which are named by those on ints. */
  void compute(int... opcodes) {
    for (int opcode : opcodes) {
      emit(forValues(opcode));
    }
  }

  void wrap() {
    if (size.bits() < Integer.SIZE) {
      apply(IAND, (int) size.mask());
    }
  }

  /** Loads or stores one of a kind of variables, which hold values. */
  void access(int opcode, Variable kind, int index) {
    Integer local = variables.putIfAbsent(kind.ordinal() << 16 | index, nextLocal);
    method.visitVarInsn(forValues(opcode), local == null ? nextLocal : local);
    nextLocal += local == null ? value.getSize() : 0;
  }

  void load(int local) {
    method.visitVarInsn(ILOAD, local);
  }

  void store(int local) {
    method.visitVarInsn(ISTORE, local);
  }

  /** Jumps as {@code IFEQ} or {@code IFNE} would, on a value. */
  void test(int opcode, Label target) {
    if (isLong()) {
      emit(LCONST_0, LCMP);
    }
    jump(opcode, target);
  }

  /** Jumps as one of the {@code IF_ICMP} instructions would, on two values. */
  void compare(int opcode, Label target) {
    if (isLong()) {
      emit(LCMP);
    }
    jump(isLong() ? opcode - IF_ICMPEQ + IFEQ : opcode, target);
  }

  void jump(int opcode, Label target) {
    method.visitJumpInsn(opcode, target);
  }

  void place(Label label) {
    method.visitLabel(label);
  }

  void move(int distance) {
    if (distance == 0) {
      return;
    } else if (distance == (short) distance) {
      method.visitIincInsn(POINTER, distance);
    } else {
      load(POINTER);
      apply(IADD, distance);
      store(POINTER);
    }
  }

  /** Pushes the tape and a cell's index. */
  void address(int offset) {
    method.visitVarInsn(ALOAD, TAPE);
    load(POINTER);
    if (offset != 0) {
      apply(IADD, offset);
    }
  }

  /** Pushes a cell from the tape, sign-extended. */
  void fetch(int offset) {
    address(offset);
    emit(cell.getOpcode(IALOAD));
  }

  /** Stores the top of the stack at the {@link #address} below it. */
  void put() {
    emit(cell.getOpcode(IASTORE));
  }

  void checkTape(boolean right) {
    Label within = new Label();
    jumpOnTape(right, true, within);
    beginCall();
    load(POINTER);
    callState("grow", "(I)I");
    endCall();
    place(within);
  }

  /** Jumps if the pointer is within a limit of the tape, or else if it is not. */
  void jumpOnTape(boolean right, boolean within, Label target) {
    load(POINTER);
    if (right) {
      method.visitVarInsn(ALOAD, TAPE);
      emit(ARRAYLENGTH);
      apply(IADD, -layout.margin());
    } else {
      push(layout.margin());
    }
    jump(right == within ? IF_ICMPLT : IF_ICMPGE, target);
  }

  /** Pushes the state, brought up to date. */
  void beginCall() {
    saveSteps();
    if (isProfiling()) {
      pushState();
      load(POINTER);
      method.visitFieldInsn(PUTFIELD, STATE_CLASS, "pointer", "I");
    }
    pushState();
  }

  /**
   * Takes the pointer from a call's result, and all else from the state. HotSpot would keep a local
   * that outlives a call in memory throughout the loop, however rare the call.
   */
  void endCall() {
    store(POINTER);
    loadState();
  }

  private void pushState() {
    method.visitVarInsn(ALOAD, STATE);
  }

  void pushField(String name, String descriptor) {
    pushState();
    method.visitFieldInsn(GETFIELD, STATE_CLASS, name, descriptor);
  }

  void callState(String name, String descriptor) {
    method.visitMethodInsn(INVOKEVIRTUAL, STATE_CLASS, name, descriptor, false);
  }

  private void loadState() {
    pushField("steps", "J");
    method.visitVarInsn(LSTORE, STEPS);
    pushField(cell.getClassName() + "s", "[" + cell.getDescriptor());
    method.visitVarInsn(ASTORE, TAPE);
  }

  private void saveSteps() {
    pushState();
    method.visitVarInsn(LLOAD, STEPS);
    method.visitFieldInsn(PUTFIELD, STATE_CLASS, "steps", "J");
  }

  void checkSteps() {
    method.visitVarInsn(LLOAD, STEPS);
    pushField("allowed", "J");
    emit(LCMP);
    halts.putIfAbsent(line, new Label());
    jump(IFGT, Objects.requireNonNull(halts.get(line)));
  }

  /** Counts that a loop or a scan has been reached. */
  void countEntry(Statement loop) {
    if (isProfiling()) {
      pushCounter(profile.entries(loop));
      emit(LCONST_1, LADD, LASTORE);
    }
  }

  /** Takes a step. A profile counts only those that are allowed, so there each is checked. */
  void step(Statement loop, boolean check) {
    method.visitVarInsn(LLOAD, STEPS);
    emit(LCONST_1, LADD);
    method.visitVarInsn(LSTORE, STEPS);
    if (check || isProfiling()) {
      checkSteps();
    }
    if (isProfiling()) {
      pushCounter(profile.iterations(loop));
      emit(LCONST_1, LADD, LASTORE);
    }
  }

  /** Subtracts the run's steps from a scan's before a call, or adds them after it. */
  void countStepsTaken(Statement scan, int opcode) {
    if (isProfiling()) {
      pushCounter(profile.iterations(scan));
      beginCall();
      callState("steps", "()J");
      emit(opcode, LASTORE);
    }
  }

  /** Pushes a counter's address and its value. */
  private void pushCounter(int counter) {
    pushField("counts", "[J");
    push(counter);
    emit(DUP2, LALOAD);
  }

  /** The kinds of variables: copies of cells, and the locals and temporaries of the IR. */
  enum Variable {
    COPY,
    LOCAL,
    TEMPORARY
  }
}
