package dev.bf.ir;

import java.util.Arrays;

/**
 * The cells of one run, at their true width. Positions count from the starting cell. Storage starts
 * small and grows towards the cells that are written.
 */
public abstract sealed class Tape {
  private static final int FIRST_CELLS = 512;

  private final int limit;
  int origin;
  int length;

  private Tape(int limit) {
    this.limit = limit;
  }

  /** A tape of zeros whose storage may grow to {@code limit} cells on each side of the start. */
  public static Tape of(CellSize size, int limit) {
    return switch (size) {
      case BITS_8 -> new Bytes(limit);
      case BITS_16 -> new Shorts(limit);
      case BITS_32 -> new Ints(limit);
      case BITS_64 -> new Longs(limit);
    };
  }

  /** What a cell holds, {@linkplain CellSize#wrap wrapped}. Any position may be asked for. */
  public abstract long get(int position);

  /** Stores the low bits of a value. */
  abstract void set(int position, long value);

  /** The lowest position that has storage. All cells below it are zero. */
  public int first() {
    return -origin;
  }

  /** The highest position that has storage. All cells above it are zero. */
  public int last() {
    return length - origin - 1;
  }

  /** How many cells reach over two positions, both included, and over all that are not zero. */
  public long stretch(int from, int to) {
    int low = first();
    while (low + FIRST_CELLS <= Math.min(from, last()) && isBlank(low)) {
      low += FIRST_CELLS;
    }
    while (low < from && get(low) == 0) {
      low++;
    }
    int high = last();
    while (high - FIRST_CELLS >= Math.max(to, first()) && isBlank(high - FIRST_CELLS + 1)) {
      high -= FIRST_CELLS;
    }
    while (high > to && get(high) == 0) {
      high--;
    }
    return Math.max(high, to) + 1L - Math.min(low, from);
  }

  /** Whether a block of cells is all zeros: the first is, and each equals the next. */
  private boolean isBlank(int position) {
    int from = position + origin;
    int to = from + FIRST_CELLS - 1;
    if (get(position) != 0) {
      return false;
    } else if (array() instanceof byte[] cells) {
      return Arrays.equals(cells, from, to, cells, from + 1, to + 1);
    } else if (array() instanceof short[] cells) {
      return Arrays.equals(cells, from, to, cells, from + 1, to + 1);
    } else if (array() instanceof int[] cells) {
      return Arrays.equals(cells, from, to, cells, from + 1, to + 1);
    }
    long[] cells = (long[]) array();
    return Arrays.equals(cells, from, to, cells, from + 1, to + 1);
  }

  /**
   * The storage, for an engine that indexes it directly: a {@code byte[]}, {@code short[]}, {@code
   * int[]} or {@code long[]} that starts at {@link #first}. It is replaced when the tape grows.
   */
  public abstract Object array();

  /**
   * Gives storage to the cells from one position to another, both included.
   *
   * @throws IndexOutOfBoundsException if they pass the tape's limit
   */
  public void reserve(int from, int to) {
    if (from < -limit || to > limit) {
      throw new IndexOutOfBoundsException("the cells " + from + " to " + to + " are off the tape");
    }
    if (from >= first() && to <= last()) {
      return;
    }
    long spare = Math.max(length, FIRST_CELLS);
    int low = from < first() ? (int) Math.max(-limit, from - spare) : first();
    int high = to > last() ? (int) Math.min(limit, to + spare) : last();
    Object old = array();
    System.arraycopy(old, 0, allocate(high - low + 1), first() - low, length);
    origin = -low;
    length = high - low + 1;
  }

  /** Replaces the storage with zeros, and returns it. */
  abstract Object allocate(int cells);

  private static final class Bytes extends Tape {
    private byte[] cells = {};

    Bytes(int limit) {
      super(limit);
    }

    @Override
    public long get(int position) {
      int index = position + origin;
      return index >= 0 && index < cells.length ? cells[index] & 0xFF : 0;
    }

    @Override
    void set(int position, long value) {
      if (position + origin < 0 || position + origin >= cells.length) {
        reserve(position, position);
      }
      cells[position + origin] = (byte) value;
    }

    @Override
    public Object array() {
      return cells;
    }

    @Override
    Object allocate(int count) {
      cells = new byte[count];
      return cells;
    }
  }

  private static final class Shorts extends Tape {
    private short[] cells = {};

    Shorts(int limit) {
      super(limit);
    }

    @Override
    public long get(int position) {
      int index = position + origin;
      return index >= 0 && index < cells.length ? cells[index] & 0xFFFF : 0;
    }

    @Override
    void set(int position, long value) {
      if (position + origin < 0 || position + origin >= cells.length) {
        reserve(position, position);
      }
      cells[position + origin] = (short) value;
    }

    @Override
    public Object array() {
      return cells;
    }

    @Override
    Object allocate(int count) {
      cells = new short[count];
      return cells;
    }
  }

  private static final class Ints extends Tape {
    private int[] cells = {};

    Ints(int limit) {
      super(limit);
    }

    @Override
    public long get(int position) {
      int index = position + origin;
      return index >= 0 && index < cells.length ? cells[index] & 0xFFFF_FFFFL : 0;
    }

    @Override
    void set(int position, long value) {
      if (position + origin < 0 || position + origin >= cells.length) {
        reserve(position, position);
      }
      cells[position + origin] = (int) value;
    }

    @Override
    public Object array() {
      return cells;
    }

    @Override
    Object allocate(int count) {
      cells = new int[count];
      return cells;
    }
  }

  private static final class Longs extends Tape {
    private long[] cells = {};

    Longs(int limit) {
      super(limit);
    }

    @Override
    public long get(int position) {
      int index = position + origin;
      return index >= 0 && index < cells.length ? cells[index] : 0;
    }

    @Override
    void set(int position, long value) {
      if (position + origin < 0 || position + origin >= cells.length) {
        reserve(position, position);
      }
      cells[position + origin] = value;
    }

    @Override
    public Object array() {
      return cells;
    }

    @Override
    Object allocate(int count) {
      cells = new long[count];
      return cells;
    }
  }
}
