package dev.bf.backend.elf.internal.code;

/**
 * The instructions that every processor has: enough for moving values, for control flow and for the
 * runtime. Operands have 64 bits unless a width is given, and moves leave the flags alone.
 */
public abstract class NativeAssembler {
  /**
   * What the registers are for.
   *
   * @param accumulator the argument and result of routines; any short sequence may use it
   * @param scratch another that any short sequence may use
   * @param general the set that values, locals and marks share
   */
  public record Roles(Register pointer, Register accumulator, Register scratch, int general) {
    /** One of the general registers, counted from the lowest. */
    public Register general(int index) {
      int rest = general;
      for (int i = 0; i < index; i++) {
        rest &= rest - 1;
      }
      return Register.first(rest);
    }
  }

  public final MachineCode code;
  public final Roles roles;
  private int flagsVersion;

  protected NativeAssembler(MachineCode code, Roles roles) {
    this.code = code;
    this.roles = roles;
  }

  /** A number that changes whenever the flags may have. */
  public int flagsVersion() {
    return flagsVersion;
  }

  protected void flagsChanged() {
    flagsVersion++;
  }

  public void bind(Label label) {
    code.bind(label);
    flagsChanged();
  }

  /** A new label, here. */
  public Label here() {
    Label label = new Label();
    bind(label);
    return label;
  }

  /** A new label at the next multiple of a power of two from 2 to 64, after no-ops. */
  public Label aligned(int bytes) {
    Label label = new Label();
    code.gap(-Integer.numberOfTrailingZeros(bytes), label);
    bind(label);
    return label;
  }

  public abstract void constant(Register target, long value);

  /** Sets a whole register to an operand of some width, extended with zeros. */
  public abstract void load(Width width, Register target, Operand source);

  /** Stores a register, or a number of up to 32 bits. */
  public abstract void store(Width width, Address target, Operand source);

  public abstract void address(Register target, Address address);

  public abstract void address(Register target, Label label);

  /** Subtracts, and leaves the flags as a comparison of the two would. */
  public abstract void subtract(Register target, Operand amount);

  /** Divides an unsigned multiple of the divisor. It may use the scratch register. */
  public abstract void divideExactly(Register target, int divisor);

  public abstract void push(Register register);

  public abstract void pop(Register register);

  public abstract void jump(Label target);

  public abstract void jumpIf(Condition condition, Label target);

  /** Compares two operands, of which one at most is memory, and jumps if the condition holds. */
  public abstract void jumpIf(Operand left, Condition condition, Operand right, Label target);

  /** Calls, from code that may itself have been called. */
  public abstract void call(Label target);

  public abstract void ret();
}
