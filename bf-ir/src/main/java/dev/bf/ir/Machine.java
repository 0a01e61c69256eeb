package dev.bf.ir;

/**
 * The machine that a program runs on. The parser spells out the tape's ends and the encoding, so
 * the statements of a program mean the same whatever those two are.
 *
 * @param cellSize the width of each cell
 * @param eof what a read does at the end of input
 * @param tape what lies at the tape's ends
 * @param tapeSize how many cells the tape has, or guarantees on each side if it is endless
 * @param io how cells are read and written
 */
public record Machine(CellSize cellSize, Eof eof, TapeKind tape, int tapeSize, Encoding io) {
  /** The largest tape size. Both sides of it, with their margins, still fit one Java array. */
  public static final int MAX_TAPE_SIZE = 1 << 29;

  /** How far past the end of a bounded tape or a ring the pointer of a program may stand. */
  public static final int OVERHANG = 1024;

  /** Eight-bit cells, unchanged at the end of input, and 2^26 of them on each side. */
  public static final Machine DEFAULT =
      new Machine(CellSize.BITS_8, Eof.UNCHANGED, TapeKind.ENDLESS.defaultSize());

  /** Checks the tape size. */
  public Machine {
    if (tapeSize < 1 || tapeSize > tape.maxSize()) {
      throw new IllegalArgumentException("the tape size must be from 1 to " + tape.maxSize());
    }
  }

  /** A machine with an endless tape, which reads and writes bytes. */
  public Machine(CellSize cellSize, Eof eof, int tapeSize) {
    this(cellSize, eof, TapeKind.ENDLESS, tapeSize, Encoding.BYTES);
  }

  /** This machine with other cells. */
  public Machine withCellSize(CellSize size) {
    return new Machine(size, eof, tape, tapeSize, io);
  }

  /** This machine with another end-of-input mode. */
  public Machine withEof(Eof mode) {
    return new Machine(cellSize, mode, tape, tapeSize, io);
  }

  /** This machine with another size of its tape. */
  public Machine withTapeSize(int cells) {
    return withTape(tape, cells);
  }

  /** This machine with another tape. */
  public Machine withTape(TapeKind kind, int cells) {
    return new Machine(cellSize, eof, kind, cells, io);
  }

  /** This machine with another encoding. */
  public Machine withIo(Encoding encoding) {
    return new Machine(cellSize, eof, tape, tapeSize, encoding);
  }

  /** How many cells a target must provide on each side of the start. */
  public int extent() {
    return tape == TapeKind.ENDLESS ? tapeSize : tapeSize + OVERHANG;
  }
}
