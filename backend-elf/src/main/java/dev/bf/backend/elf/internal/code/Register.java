package dev.bf.backend.elf.internal.code;

/** A general register. There is one object for each, and an int holds a set of them. */
public final class Register implements Operand {
  public static final int COUNT = Integer.SIZE;

  private static final Register[] ALL = new Register[COUNT];

  static {
    for (int number = 0; number < COUNT; number++) {
      ALL[number] = new Register(number);
    }
  }

  private final int number;

  private Register(int number) {
    this.number = number;
  }

  public static Register of(int number) {
    return ALL[number];
  }

  /** The register with the lowest number in a set. */
  public static Register first(int set) {
    return ALL[Integer.numberOfTrailingZeros(set)];
  }

  public int number() {
    return number;
  }

  /** The set that holds this register alone. */
  public int bit() {
    return 1 << number;
  }
}
