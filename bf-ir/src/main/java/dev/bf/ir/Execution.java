package dev.bf.ir;

import org.jspecify.annotations.Nullable;

/**
 * One run of an {@link Interpreter}. Whenever it stops, its state can be read and it can be
 * resumed.
 *
 * <p>A <em>step</em> is taken as an iteration of a loop begins, and before each stride of a scan.
 * Every engine counts them so.
 */
public final class Execution {
  private static final Operator[] OPERATORS = Operator.values();

  private final Interpreter interpreter;
  private final Eof eof;
  private final Interpreter.Io io;
  private final Lookahead input;
  private final CellSize size;
  private final Tape tape;
  private final int pointerLimit;
  private final int[] marks;
  private Frame frame;
  private int pointer;
  private int lowest;
  private int highest;
  private long allowed;
  private long fuel;
  private boolean exhausted;

  /** How many cells of its run the current scan has just passed. */
  private int matches;

  private @Nullable Statement statement;
  private boolean atLoopEnd;

  Execution(Interpreter interpreter, Machine machine, int reach, int markCount, Interpreter.Io io) {
    this.interpreter = interpreter;
    this.io = io;
    input = new Lookahead(io);
    size = machine.cellSize();
    eof = machine.eof();
    // Optimised code lets the pointer lag by up to its reach, and looks as far again.
    pointerLimit = machine.extent() + reach;
    tape = Tape.of(size, pointerLimit + reach);
    marks = new int[markCount];
    frame = new Frame(interpreter.code(0), null);
  }

  /** Runs until something stops it, taking at most this many more steps. */
  public Stop resume(long steps) {
    allowed = steps() + steps;
    fuel = steps;
    statement = null;
    atLoopEnd = false;
    Stop stop = exhausted ? Stop.TAPE_EXHAUSTED : null;
    while (stop == null) {
      compute();
      stop = exhausted ? Stop.TAPE_EXHAUSTED : interact();
    }
    return stop;
  }

  /** Runs instructions up to one that may stop the run. This is the hot loop, so it is small. */
  private void compute() {
    int[] instructions = frame.code.instructions();
    long[] r = frame.registers;
    long mask = size.mask();
    Tape cells = tape;
    int p = pointer;
    int next = frame.address;
    while (true) {
      int opcode = instructions[next];
      int a = instructions[next + 1];
      int b = instructions[next + 2];
      int c = instructions[next + 3];
      next += Opcode.WIDTH;
      switch (opcode) {
        case Opcode.SET -> cells.set(p + a, b);
        case Opcode.COPY_PLUS -> cells.set(p + a, cells.get(p + b) + c);
        case Opcode.ADD_CELLS -> cells.set(p + a, cells.get(p + b) + cells.get(p + c));
        case Opcode.ADD_MULTIPLE -> cells.set(p + a, cells.get(p + a) + cells.get(p + b) * c);
        case Opcode.STORE -> cells.set(p + a, r[b]);
        case Opcode.MOVE -> {
          if (!visit(p + a)) {
            park(next, p);
            return;
          }
          p += a;
        }
        case Opcode.LOOP -> {
          if (cells.get(p + a) == 0) {
            next = c;
          } else if (fuel > 0) {
            fuel--;
            next = b;
          } else {
            park(next, p);
            return;
          }
        }
        case Opcode.UNLESS -> next = r[a] == 0 ? b : next;
        case Opcode.UNLESS_CELL -> next = cells.get(p + a) == 0 ? b : next;
        case Opcode.WHEN -> next = r[a] != 0 ? b : next;
        case Opcode.JUMP -> next = b;
        case Opcode.LOAD -> r[a] = cells.get(p + b);
        case Opcode.CONSTANT -> r[a] = (long) c << Integer.SIZE | (b & 0xFFFF_FFFFL);
        case Opcode.COPY -> r[a] = r[b];
        case Opcode.COPY_IF -> r[a] = r[b] != 0 ? r[c] : r[a];
        case Opcode.ADD -> r[a] = (r[b] + r[c]) & mask;
        case Opcode.SUBTRACT -> r[a] = (r[b] - r[c]) & mask;
        case Opcode.ADD_CELL -> r[a] = (r[b] + cells.get(p + c)) & mask;
        case Opcode.ADD_CONSTANT -> r[a] = (r[b] + c) & mask;
        case Opcode.SCALE -> r[a] = (r[b] * c) & mask;
        case Opcode.OUTSIDE -> r[a] = isOutside(p, b, c);
        case Opcode.MARK -> marks[a] = p;
        case Opcode.SEEK -> p = marks[a];
        default -> {
          if (opcode < Opcode.OPERATE) {
            park(next, p);
            return;
          }
          r[a] = OPERATORS[opcode - Opcode.OPERATE].apply(r[b], r[c], size);
        }
      }
    }
  }

  private static int isOutside(int position, int first, int last) {
    return position < first || position > last ? 1 : 0;
  }

  /** Leaves the run before the instruction that was just fetched. */
  private void park(int next, int position) {
    frame.address = next - Opcode.WIDTH;
    pointer = position;
  }

  /** Runs the instruction that {@link #compute} left; returns null if the run goes on. */
  private @Nullable Stop interact() {
    Frame current = frame;
    Code code = current.code;
    int address = current.address;
    int opcode = code.instructions()[address];
    int a = code.instructions()[address + 1];
    Stop stop = null;
    switch (opcode) {
      case Opcode.SCAN -> {
        if (!scan((Statement.Scan) code.statements().get(a))) {
          return exhausted ? Stop.TAPE_EXHAUSTED : Stop.OUT_OF_STEPS;
        }
      }
      case Opcode.READ -> {
        if (!read(pointer + a, code.instructions()[address + 2] == 1)) {
          return Stop.NEEDS_INPUT;
        }
      }
      case Opcode.WRITE -> io.write((int) current.registers[a] & 0xFF);
      case Opcode.PRINT -> print((Statement.Print) code.statements().get(a));
      case Opcode.CALL -> {
        io.poll();
        frame = new Frame(interpreter.code(a), current);
      }
      case Opcode.RETURN -> {
        if (current.caller == null) {
          return Stop.FINISHED;
        }
        io.poll();
        frame = current.caller;
      }
      case Opcode.PAUSE, Opcode.PROBE -> {
        statement = code.statements().get(a);
        atLoopEnd = code.instructions()[address + 2] == 1;
        stop = opcode == Opcode.PAUSE ? Stop.PAUSED : Stop.PROBE;
      }
      case Opcode.EXHAUST -> {
        exhausted = true;
        return Stop.TAPE_EXHAUSTED;
      }
      case Opcode.HANG -> {
        statement = code.statements().get(a);
        fuel = 0;
        return Stop.HANG;
      }
      case Opcode.LOOP, Opcode.STEP -> {
        if (fuel <= 0) {
          return Stop.OUT_OF_STEPS;
        }
        fuel--;
      }
      default -> throw new AssertionError(opcode);
    }
    current.address += Opcode.WIDTH;
    return stop;
  }

  /** Returns whether the scan found its cell. */
  private boolean scan(Statement.Scan scan) {
    if (scan.add() == 0 && scan.run() == 1) {
      skipVisited(scan.offset(), scan.stride(), scan.until());
    }
    while (true) {
      long value = tape.get(pointer + scan.offset());
      int found = value == scan.until() ? matches + 1 : 0;
      if (found == scan.run()) {
        matches = 0;
        return true;
      }
      if (fuel <= 0 || !visit(pointer + scan.stride())) {
        return false;
      }
      fuel--;
      matches = found;
      if (scan.add() != 0) {
        tape.set(pointer + scan.offset(), value + scan.add());
      }
      pointer += scan.stride();
    }
  }

  /** Takes the strides of a scan that need no checks, with its state in locals. */
  private void skipVisited(int offset, int stride, long until) {
    Tape cells = tape;
    int low = lowest - stride;
    int high = highest - stride;
    int position = pointer;
    long left = fuel;
    while (cells.get(position + offset) != until
        && left > 0
        && position >= low
        && position <= high) {
      position += stride;
      left--;
    }
    pointer = position;
    fuel = left;
  }

  /** Returns whether the pointer may go to a position. */
  private boolean visit(int position) {
    if (position >= lowest && position <= highest) {
      return true;
    }
    exhausted = position < -pointerLimit || position > pointerLimit;
    if (!exhausted) {
      lowest = Math.min(lowest, position);
      highest = Math.max(highest, position);
    }
    return !exhausted;
  }

  private boolean read(int position, boolean peeks) {
    int value = input.next(peeks);
    if (value == Interpreter.Io.NOT_YET) {
      return false;
    }
    tape.set(position, (peeks ? Eof.ZERO : eof).afterRead(tape.get(position), value));
    return true;
  }

  private void print(Statement.Print print) {
    for (int i = 0; i < print.bytes().length(); i++) {
      io.write(print.bytes().charAt(i));
    }
  }

  /** The cells. */
  public Tape tape() {
    return tape;
  }

  /** The pointer's position. */
  public int pointer() {
    return pointer;
  }

  /** The lowest position that the pointer has had. */
  public int lowestPointer() {
    return lowest;
  }

  /** The highest position that the pointer has had. */
  public int highestPointer() {
    return highest;
  }

  /** The steps taken so far. */
  public long steps() {
    return allowed - fuel;
  }

  /** The statement at which the run has paused, probed or hung. */
  public Statement statement() {
    if (statement == null) {
      throw new IllegalStateException("the run has not paused, probed or hung");
    }
    return statement;
  }

  /** The innermost loop, scan or hang that the run is in, if any has a place in the source. */
  public @Nullable Statement loop() {
    for (Frame open = frame; open != null; open = open.caller) {
      // A caller has already moved on from its call.
      int address = open == frame ? open.address : open.address - Opcode.WIDTH;
      for (Code.Extent loop : open.code.loops()) {
        if (address >= loop.start() && address < loop.end() && !loop.statement().span().isEmpty()) {
          return loop.statement();
        }
      }
    }
    return null;
  }

  /** Whether the pause is at the closing bracket of {@link #statement}, not before it. */
  public boolean atLoopEnd() {
    return atLoopEnd;
  }

  /** A procedure that is running. Frames are on the heap, since calls can nest thousands deep. */
  private static final class Frame {
    private final Code code;
    private final long[] registers;
    private final @Nullable Frame caller;
    private int address;

    Frame(Code code, @Nullable Frame caller) {
      this.code = code;
      this.caller = caller;
      registers = new long[code.registers()];
    }
  }

  /** Why {@link #resume} returned. */
  public enum Stop {
    /** The program has ended. Final. */
    FINISHED,
    /** The pointer would leave the tape. Final. */
    TAPE_EXHAUSTED,
    /** The program has reached a {@link Statement.Hang}, which uses up all steps. Final. */
    HANG,
    /** The program needs another step. */
    OUT_OF_STEPS,
    /** A read was told {@link Interpreter.Io#NOT_YET}. */
    NEEDS_INPUT,
    /** The program has passed a {@link Statement.Probe}. */
    PROBE,
    /** The run stands before a statement: see {@link Interpreter.Pauses}. */
    PAUSED
  }
}
