package dev.bf.backend.elf.internal.aarch64;

import static dev.bf.backend.elf.internal.aarch64.A64Instruction.ADD;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.ORR;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.SUBS;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.ACCUMULATOR;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.ADDRESS;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.LINK;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.POINTER;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.SCRATCH;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.VALUE;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.WINDOW;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.ZERO;
import static dev.bf.backend.elf.internal.code.Width.DWORD;
import static dev.bf.backend.elf.internal.code.Width.QWORD;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Condition;
import dev.bf.backend.elf.internal.code.Immediate;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.NativeAssembler;
import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.code.Width;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The AArch64 instructions, the destination first. Any number or address will do as an operand: it
 * takes as many instructions as it needs.
 *
 * <p>Between labels it knows how many low bits of each register may be set, so a narrow cell is
 * masked only if it has to be.
 */
public final class A64Assembler extends NativeAssembler {
  private static final int ADD_NUMBER = 0x1100_0000;
  private static final int SUB_NUMBER = 0x5100_0000;
  private static final int AND_NUMBER = 0x1200_0000;
  private static final int ANDS_NUMBER = 0x7200_0000;
  private static final int SUBS_EXTENDED = 0x6B20_0000;
  private static final int SETS_FLAGS = 1 << 29;
  private static final int TIMES_4096 = 1 << 22;
  private static final int MOVN = 0x1280_0000;
  private static final int MOVZ = 0x5280_0000;
  private static final int MOVK = 0x7280_0000;
  private static final int CSEL = 0x1A80_0000;
  private static final int CSINC = 0x1A80_0400;
  private static final int ADRP = 0x9000_0000;
  private static final int RET = 0xD65F_03C0;
  private static final int SVC = 0xD400_0001;
  private static final int SHRN_BY_4 = 0x0F0C_8400;
  private static final int FMOV_TO_GENERAL = 0x9E66_0000;
  private static final int PUSH = 0xF81F_0FE0;
  private static final int POP = 0xF841_07E0;

  // Transfers, in the form with a signed offset of nine bits, and what makes the other forms.
  private static final int STORE = 0x3800_0000;
  private static final int LOAD = 0x3840_0000;
  private static final int STORE_VECTOR = 0x3C80_0000;
  private static final int LOAD_VECTOR = 0x3CC0_0000;
  private static final int SCALED = 1 << 24;
  private static final int ADVANCING = 0xC00;
  private static final int VECTOR_SCALE = 4;

  /** One more than the largest number that an addition or a scaled offset holds. */
  private static final int LIMIT = 1 << 12;

  /** The code of each {@link Condition}. */
  private static final int[] CONDITIONS = {3, 2, 0, 1, 9, 8, 4, 5, 11, 10, 13, 12};

  private final int[] significant = new int[Register.COUNT];

  /** A comparison with zero that is not yet emitted, since a jump can make it by itself. */
  private @Nullable Register compared;

  private Width comparedWidth = QWORD;

  /** Whether the last comparison was left to a jump, and so is not in the flags. */
  private boolean flagsAreStale;

  /** How far the window's register is from the pointer's, or zero if that is not known. */
  private int window;

  public A64Assembler() {
    super(new A64Code(), new Roles(POINTER, ACCUMULATOR, SCRATCH, A64Registers.GENERAL));
    forgetRegisters();
  }

  private void forgetRegisters() {
    Arrays.fill(significant, Long.SIZE);
    significant[ZERO.number()] = 0;
    window = 0;
  }

  /** How many of a register's low bits may be set. */
  int significantBits(Register register) {
    return significant[register.number()];
  }

  /** Notes that a register has a new value, of at most so many bits. */
  void holds(Register register, int bits) {
    significant[register.number()] = register == ZERO ? 0 : bits;
    window = register == POINTER ? 0 : window;
  }

  private void put(int instruction) {
    emitComparison();
    code.put(instruction, Integer.BYTES);
  }

  private void put(int instruction, Width width, Register target, Register source) {
    put(instruction | (width == QWORD ? 1 << 31 : 0) | source.number() << 5 | target.number());
    holds(target, width.inRegister().bytes() * Byte.SIZE);
  }

  private void emitComparison() {
    Register register = compared;
    if (register != null) {
      compared = null;
      setFlags(SUB_NUMBER | SETS_FLAGS, comparedWidth, ZERO, register);
    }
  }

  private void setFlags(int instruction, Width width, Register target, Register source) {
    put(instruction, width, target, source);
    flagsAreStale = false;
    flagsChanged();
  }

  private int conditionCode(Condition condition) {
    emitComparison();
    if (flagsAreStale) {
      throw new IllegalStateException("a comparison is used twice");
    }
    return CONDITIONS[condition.ordinal()];
  }

  private void gap(int kind, Label target) {
    emitComparison();
    code.gap(kind, target);
  }

  @Override
  public void bind(Label label) {
    emitComparison();
    super.bind(label);
    forgetRegisters();
  }

  void emit(A64Instruction instruction, Width width, Register target, Register source) {
    put(instruction.bits, width, target, source);
  }

  void emit(
      A64Instruction instruction, Width width, Register target, Register first, Register second) {
    emit(instruction, width, target, first, second, 0);
  }

  void emit(
      A64Instruction instruction,
      Width width,
      Register target,
      Register first,
      Register second,
      int number) {
    put(instruction.bits | second.number() << 16 | number << 10, width, target, first);
  }

  void add(Width width, Register target, Register source, long amount) {
    int instruction = amount < 0 ? SUB_NUMBER : ADD_NUMBER;
    long magnitude = Math.abs(amount);
    if (amount == 0) {
      move(width, target, source);
    } else if (magnitude >>> 24 != 0) {
      Register number = target == source ? ADDRESS : target;
      constant(number, amount);
      emit(ADD, width, target, source, number);
    } else {
      int high = (int) magnitude / LIMIT;
      int low = (int) magnitude % LIMIT;
      if (high != 0) {
        put(instruction | TIMES_4096 | high << 10, width, target, source);
      }
      if (low != 0) {
        put(instruction | low << 10, width, target, high != 0 ? target : source);
      }
    }
  }

  private void move(Width width, Register target, Register source) {
    if (target != source) {
      int bits = significantBits(source);
      emit(ORR, width, target, ZERO, source);
      holds(target, Math.min(bits, significantBits(target)));
    }
  }

  /** Copies from 1 to 64 low bits, and clears the others. */
  void lowBits(Register target, Register source, int bits) {
    Width width = bits > Integer.SIZE ? QWORD : DWORD;
    if (significantBits(source) <= bits) {
      move(width, target, source);
    } else if (bits == Integer.SIZE) {
      emit(ORR, DWORD, target, ZERO, source);
    } else {
      put(AND_NUMBER | (width == QWORD ? 1 << 22 : 0) | (bits - 1) << 10, width, target, source);
      holds(target, bits);
    }
  }

  /** Compares the low part of a register with zero, for one test of equality. */
  void testZero(Width width, Register register) {
    int bits = width.bytes() * Byte.SIZE;
    if (bits < Integer.SIZE && significantBits(register) > bits) {
      setFlags(ANDS_NUMBER | (bits - 1) << 10, DWORD, ZERO, register);
    } else {
      emitComparison();
      compared = register;
      comparedWidth = width;
      flagsChanged();
    }
  }

  /** Compares 32 or 64 bits. */
  void compare(Width width, Register left, Operand right) {
    subtract(width, ZERO, left, right);
  }

  /** Compares 32 bits with the low byte or two of another register. */
  void compareExtended(Register left, Width width, Register right) {
    int extension = width.ordinal() << 13;
    setFlags(SUBS_EXTENDED | right.number() << 16 | extension, DWORD, ZERO, left);
  }

  @Override
  public void subtract(Register target, Operand amount) {
    subtract(QWORD, target, target, amount);
  }

  private void subtract(Width width, Register target, Register left, Operand right) {
    if (right instanceof Immediate number && number.value() > -LIMIT && number.value() < LIMIT) {
      int value = (int) number.value();
      int instruction = value < 0 ? ADD_NUMBER : SUB_NUMBER;
      setFlags(instruction | SETS_FLAGS | Math.abs(value) << 10, width, target, left);
    } else {
      setFlags(SUBS.bits | inRegister(right, ADDRESS).number() << 16, width, target, left);
    }
  }

  private Register inRegister(Operand operand, Register spare) {
    if (operand instanceof Register register) {
      return register;
    }
    load(QWORD, spare, operand);
    return spare;
  }

  void select(Condition condition, Width width, Register target, Register then, Register other) {
    int bits = Math.max(significantBits(then), significantBits(other));
    put(CSEL | other.number() << 16 | conditionCode(condition) << 12, width, target, then);
    holds(target, bits);
  }

  /** Copies a register, plus one if a condition holds. */
  void incrementIf(Condition condition, Width width, Register target, Register source) {
    int bits = significantBits(source) + 1;
    int unless = conditionCode(condition.negate());
    put(CSINC | source.number() << 16 | unless << 12, width, target, source);
    holds(target, Math.min(bits, significantBits(target)));
  }

  /** Starts from all zeros or all ones, whichever leaves fewer pieces of 16 bits to put in. */
  @Override
  public void constant(Register target, long value) {
    Width width = value >>> Integer.SIZE == 0 ? DWORD : QWORD;
    int pieces = width.bytes() / 2;
    int lead = 0;
    for (int i = 0; i < pieces; i++) {
      lead += (piece(value, i) == 0xFFFF ? 1 : 0) - (piece(value, i) == 0 ? 1 : 0);
    }
    int background = lead > 0 ? 0xFFFF : 0;
    boolean first = true;
    for (int i = pieces - 1; i >= 0; i--) {
      int piece = piece(value, i);
      if (piece != background || (first && i == 0)) {
        int bits = first ? (lead > 0 ? MOVN : MOVZ) | (piece ^ background) << 5 : MOVK | piece << 5;
        put(bits | i << 21, width, target, Register.of(0));
        first = false;
      }
    }
    holds(target, Long.SIZE - Long.numberOfLeadingZeros(value));
  }

  private static int piece(long value, int index) {
    return (int) (value >> (index * Short.SIZE)) & 0xFFFF;
  }

  @Override
  public void load(Width width, Register target, Operand source) {
    int bits = width.bytes() * Byte.SIZE;
    if (source instanceof Register register) {
      lowBits(target, register, bits);
    } else if (source instanceof Immediate number) {
      constant(target, number.value() & -1L >>> -bits);
    } else {
      transfer(LOAD | width.ordinal() << 30 | target.number(), width.ordinal(), (Address) source);
      holds(target, bits);
    }
  }

  @Override
  public void store(Width width, Address target, Operand source) {
    boolean zero = source instanceof Immediate number && number.value() == 0;
    Register register = zero ? ZERO : inRegister(source, VALUE);
    transfer(STORE | width.ordinal() << 30 | register.number(), width.ordinal(), target);
  }

  /** Moves the pointer's register, and loads what it then names. */
  void advanceAndLoad(Width width, Register target, int bytes) {
    advance(LOAD | width.ordinal() << 30 | target.number(), bytes);
    holds(target, width.bytes() * Byte.SIZE);
  }

  void advanceAndLoadVector(int target, int bytes) {
    advance(LOAD_VECTOR | target, bytes);
  }

  private void advance(int load, int bytes) {
    if (isShort(bytes)) {
      put(load | ADVANCING | (bytes & 0x1FF) << 12 | POINTER.number() << 5);
      holds(POINTER, Long.SIZE);
    } else {
      add(QWORD, POINTER, POINTER, bytes);
      put(load | SCALED | POINTER.number() << 5);
    }
  }

  private static boolean isShort(int offset) {
    return offset >= -256 && offset < 256;
  }

  void loadVector(int target, Address source) {
    transfer(LOAD_VECTOR | target, VECTOR_SCALE, source);
  }

  void storeVector(Address target, int source) {
    transfer(STORE_VECTOR | source, VECTOR_SCALE, target);
  }

  private void transfer(int instruction, int scale, Address address) {
    Register base = address.base();
    int offset = address.displacement();
    boolean aligned = Integer.numberOfTrailingZeros(offset) >= scale;
    boolean plain = base != null && address.index() == null;
    if (base == null && scale != VECTOR_SCALE) {
      page(ADDRESS, address);
      put(instruction | SCALED | ADDRESS.number() << 5);
    } else if (base != null && plain && aligned && offset >= 0 && offset >> scale < LIMIT) {
      put(instruction | SCALED | offset >> scale << 10 | base.number() << 5);
    } else if (base != null && plain && isShort(offset)) {
      put(instruction | (offset & 0x1FF) << 12 | base.number() << 5);
    } else if (base == POINTER && plain && aligned) {
      int near = offset & -LIMIT;
      if (window != near) {
        add(QWORD, WINDOW, POINTER, near);
        window = near;
      }
      transfer(instruction, scale, Address.at(WINDOW, offset - near));
    } else {
      address(ADDRESS, address);
      put(instruction | SCALED | ADDRESS.number() << 5);
    }
  }

  /** The first half of a reference to a symbol. */
  private void page(Register target, Address symbol) {
    emitComparison();
    code.refer(symbol);
    put(ADRP | target.number());
  }

  @Override
  public void address(Register target, Address address) {
    Register base = address.base();
    Register index = address.index();
    if (base == null) {
      page(target, address);
      put(ADD_NUMBER, QWORD, target, target);
    } else if (index == null) {
      add(QWORD, target, base, address.displacement());
    } else {
      emit(ADD, QWORD, target, base, index, Integer.numberOfTrailingZeros(address.scale()));
      add(QWORD, target, target, address.displacement());
    }
  }

  @Override
  public void address(Register target, Label label) {
    gap(A64Code.ADDRESS_OF | target.number(), label);
    holds(target, Long.SIZE);
  }

  void vector(Neon instruction, Width lane, int target, int first, int second) {
    put(instruction.bits(lane) | second << 16 | first << 5 | target);
  }

  /** Gathers four bits of each byte of a vector, which is overwritten. */
  void nibbles(Register target, int vector) {
    put(SHRN_BY_4 | vector << 5 | vector);
    put(FMOV_TO_GENERAL | vector << 5 | target.number());
    holds(target, Long.SIZE);
  }

  @Override
  public void divideExactly(Register target, int divisor) {
    if (divisor > 1) {
      constant(SCRATCH, divisor);
      emit(A64Instruction.UDIV, QWORD, target, target, SCRATCH);
    }
  }

  @Override
  public void push(Register register) {
    put(PUSH | register.number());
  }

  @Override
  public void pop(Register register) {
    put(POP | register.number());
    holds(register, Long.SIZE);
  }

  @Override
  public void jump(Label target) {
    gap(A64Code.JUMP, target);
  }

  @Override
  public void jumpIf(Condition condition, Label target) {
    Register register = compared;
    if (register != null && (condition == Condition.EQUAL || condition == Condition.NOT_EQUAL)) {
      int kind = condition == Condition.EQUAL ? A64Code.JUMP_IF_ZERO : A64Code.JUMP_IF_NOT_ZERO;
      compared = null;
      flagsAreStale = true;
      gap(kind | (comparedWidth == QWORD ? A64Code.WIDE : 0) | register.number(), target);
    } else {
      gap(A64Code.JUMP_IF | conditionCode(condition), target);
    }
  }

  @Override
  public void jumpIf(Operand left, Condition condition, Operand right, Label target) {
    if (right instanceof Immediate number && number.value() == 0) {
      testZero(QWORD, inRegister(left, VALUE));
    } else {
      compare(QWORD, inRegister(left, VALUE), right);
    }
    jumpIf(condition, target);
  }

  @Override
  public void call(Label target) {
    push(LINK);
    gap(A64Code.CALL, target);
    pop(LINK);
    forgetRegisters();
    flagsChanged();
  }

  @Override
  public void ret() {
    put(RET);
  }

  public void systemCall() {
    put(SVC);
    forgetRegisters();
  }
}
