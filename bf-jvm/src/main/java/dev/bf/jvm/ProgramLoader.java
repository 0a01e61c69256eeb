package dev.bf.jvm;

import static java.lang.Integer.parseInt;
import static java.lang.Long.parseLong;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.lower.TapeLayout;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Holds one program's classes, so that they unload with it. Each is generated when it is first
 * called: code that never runs costs nothing, and a run's time limit covers the rest.
 */
final class ProgramLoader extends ClassLoader {
  private static final String PREFIX = "Brainfuck";
  private static final String SCAN_PREFIX = PREFIX + "Scan_";
  private static final String SCAN_METHOD = "scan";
  private static final String OBJECT = "java/lang/Object";
  private static final String PROCEDURE = "(" + Type.getDescriptor(BytecodeRun.class) + "I)I";

  /** Few enough that their constants always fit one pool. */
  private static final int METHODS_PER_CLASS = 8;

  /** The host of the run on each thread, which is told when that run waits for a class. */
  private static final ThreadLocal<JvmHost> HOST = new ThreadLocal<>();

  private final Map<String, LoopLines> linesOfMethods = new ConcurrentHashMap<>();
  private final Program program;
  private final TapeLayout layout;
  private final JvmProfile profile;

  ProgramLoader(Program program, TapeLayout layout, JvmProfile profile) {
    super(PREFIX, BytecodeRun.class.getClassLoader());
    this.program = program;
    this.layout = layout;
    this.profile = profile;
  }

  /** Runs procedure 0 from an index of the tape's array. */
  @SuppressWarnings("unchecked") // Generated to take that type.
  ObjIntConsumer<BytecodeRun> entry() {
    try {
      return (ObjIntConsumer<BytecodeRun>) loadClass(PREFIX + 0).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the generated class is unusable", e);
    }
  }

  /** Does a run's work, and tells its host of the classes that are generated meanwhile. */
  static void runFor(JvmHost host, ObjIntConsumer<BytecodeRun> entry, BytecodeRun run, int index) {
    HOST.set(host);
    try {
      entry.accept(run, index);
    } finally {
      HOST.remove();
    }
  }

  /** The innermost loop that some calls of this program's methods were in, if any. */
  @Nullable Statement loopIn(StackTraceElement[] stack) {
    for (StackTraceElement call : stack) {
      LoopLines lines =
          PREFIX.equals(call.getClassLoaderName())
              ? linesOfMethods.get(call.getMethodName())
              : null;
      Statement loop = lines == null ? null : lines.loopAt(call.getLineNumber());
      if (loop != null) {
        return loop;
      }
    }
    return null;
  }

  /** Calls a procedure, with the state and the pointer on the stack; it returns the pointer. */
  static void call(MethodVisitor method, int procedure) {
    String owner = PREFIX + procedure / METHODS_PER_CLASS;
    method.visitMethodInsn(INVOKESTATIC, owner, methodName(procedure), PROCEDURE, false);
  }

  /** Calls the routine of a scan in the same way. The name of its class says what to generate. */
  static void call(MethodVisitor method, Statement.Scan scan) {
    String owner = SCAN_PREFIX + scan.stride() + "_" + scan.until() + "_" + scan.add();
    method.visitMethodInsn(INVOKESTATIC, owner, SCAN_METHOD, PROCEDURE, false);
  }

  private static Statement.Scan scanNamed(String name) {
    String[] parts = name.split("_", -1);
    return new Statement.Scan(
        0, parseInt(parts[1]), parseLong(parts[2]), parseLong(parts[3]), Span.NONE);
  }

  private static String methodName(int procedure) {
    return "procedure" + procedure;
  }

  /** The parent is not asked for our own names: it would search its whole path for each. */
  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (!name.startsWith(PREFIX)) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    JvmHost host = HOST.get();
    if (host != null) {
      host.generating(true);
    }
    try {
      byte[] bytes = generate(name);
      return defineClass(name, bytes, 0, bytes.length);
    } finally {
      if (host != null) {
        host.generating(false);
      }
    }
  }

  private byte[] generate(String name) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    boolean first = name.equals(PREFIX + 0);
    String[] interfaces = {Type.getInternalName(ObjIntConsumer.class)};
    writer.visit(V17, ACC_PUBLIC | ACC_FINAL, name, null, OBJECT, first ? interfaces : null);
    if (first) {
      writeEntry(writer);
    }
    if (name.startsWith(SCAN_PREFIX)) {
      JvmScanWriter.writeRoutine(scanNamed(name), method(writer, SCAN_METHOD, JvmProfile.NONE));
    } else {
      int start = parseInt(name.substring(PREFIX.length())) * METHODS_PER_CLASS;
      int end = Math.min(program.procedures().size(), start + METHODS_PER_CLASS);
      for (int index = start; index < end; index++) {
        ProcedureWriter.write(
            program.procedures().get(index), method(writer, methodName(index), profile));
      }
    }
    return writer.toByteArray();
  }

  private JvmAssembler method(ClassWriter writer, String name, JvmProfile counted) {
    MethodVisitor method = writer.visitMethod(ACC_STATIC, name, PROCEDURE, null, null);
    LoopLines lines = new LoopLines();
    linesOfMethods.put(name, lines);
    return new JvmAssembler(method, program.machine().cellSize(), layout, counted, lines);
  }

  private static void writeEntry(ClassWriter writer) {
    MethodVisitor constructor = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
    constructor.visitVarInsn(ALOAD, 0);
    constructor.visitMethodInsn(INVOKESPECIAL, OBJECT, "<init>", "()V", false);
    constructor.visitInsn(RETURN);
    constructor.visitMaxs(0, 0);

    MethodVisitor run =
        writer.visitMethod(ACC_PUBLIC, "accept", "(L" + OBJECT + ";I)V", null, null);
    run.visitVarInsn(ALOAD, 1);
    run.visitTypeInsn(CHECKCAST, Type.getInternalName(BytecodeRun.class));
    run.visitVarInsn(ILOAD, 2);
    call(run, 0);
    run.visitInsn(RETURN);
    run.visitMaxs(0, 0);
  }
}
