package dev.bf.ir;

/**
 * The interpreter's instructions. Each is {@link #WIDTH} ints: the opcode and the operands a, b and
 * c. Here {@code [a]} is the cell at offset a, and {@code ra} is register a. A number is signed.
 */
final class Opcode {
  public static final int WIDTH = 4;

  /** {@code [a] = b}. */
  public static final int SET = 0;

  /** {@code [a] = [b] + c}. */
  public static final int COPY_PLUS = 1;

  /** {@code [a] += [b] * c}. */
  public static final int ADD_MULTIPLE = 2;

  /** {@code [a] = [b] + [c]}. */
  public static final int ADD_CELLS = 3;

  /** {@code [a] = rb}. */
  public static final int STORE = 4;

  /** Moves by a. */
  public static final int MOVE = 5;

  /** Unless {@code [a]} is zero, takes a step and goes to b; otherwise goes to c. */
  public static final int LOOP = 6;

  /** Goes to b if {@code ra} is zero. */
  public static final int UNLESS = 7;

  /** Goes to b if {@code [a]} is zero. */
  public static final int UNLESS_CELL = 8;

  /** Goes to b. */
  public static final int JUMP = 9;

  /** {@code ra = [b]}. */
  public static final int LOAD = 10;

  /** {@code ra} = the number whose low half is b and whose high half is c. */
  public static final int CONSTANT = 11;

  /** {@code ra = rb}. */
  public static final int COPY = 12;

  /** {@code ra = rc}, unless {@code rb} is zero. */
  public static final int COPY_IF = 13;

  /** {@code ra = rb + rc}. */
  public static final int ADD = 14;

  /** {@code ra = rb - rc}. */
  public static final int SUBTRACT = 15;

  /** {@code ra = rb + [c]}. */
  public static final int ADD_CELL = 16;

  /** {@code ra = rb + c}. */
  public static final int ADD_CONSTANT = 17;

  /** {@code ra = rb * c}. */
  public static final int SCALE = 18;

  /** Runs the scan that is statement a. */
  public static final int SCAN = 19;

  /** Reads into {@code [a]}, or peeks if b is 1. */
  public static final int READ = 20;

  /** Writes {@code ra}. */
  public static final int WRITE = 21;

  /** Runs the print that is statement a. */
  public static final int PRINT = 22;

  /** Calls procedure a. */
  public static final int CALL = 23;

  /** Ends the procedure. */
  public static final int RETURN = 24;

  /** Sets mark a. */
  public static final int MARK = 25;

  /** Moves to mark a. */
  public static final int SEEK = 26;

  /** Stops before statement a; b is 1 at the end of a loop's body. */
  public static final int PAUSE = 27;

  /** Stops at the probe that is statement a. */
  public static final int PROBE = 28;

  /** Stops at the endless loop that is statement a. */
  public static final int HANG = 29;

  /** Goes to b unless {@code ra} is zero. */
  public static final int WHEN = 30;

  /** Takes a step. */
  public static final int STEP = 31;

  /** {@code ra} = whether the pointer's position is outside b to c. */
  public static final int OUTSIDE = 32;

  /** Ends the run for want of tape. */
  public static final int EXHAUST = 33;

  /** This plus an operator's ordinal is {@code ra = rb operator rc}. */
  public static final int OPERATE = 34;

  private Opcode() {}
}
