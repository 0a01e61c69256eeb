package dev.bf.jvm;

import dev.bf.ir.CellSize;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Scans of 8-bit cells, eight bytes at a time. The <em>lanes</em> of a word have a one in each byte
 * that the stride visits; they repeat every three words.
 */
final class WordScans {
  private static final int MAX_STRIDE = 4;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101_0101_0101_0101L;
  private static final long TOP_BITS = ONES << 7;
  private static final int PERIOD = 3;
  private static final int BLOCK_BYTES = 2 * PERIOD * Long.BYTES;
  private static final long[] LANES = new long[PERIOD * (MAX_STRIDE + 1)];

  static {
    for (int stride = 1; stride <= MAX_STRIDE; stride++) {
      for (int lane = 0; lane < PERIOD * Long.BYTES; lane += stride) {
        LANES[PERIOD * stride + lane / Long.BYTES] |= 1L << (lane % Long.BYTES * Byte.SIZE);
      }
    }
  }

  private WordScans() {}

  /** The widest stride that goes by words; none does if cells are wider than bytes. */
  static int maxStride(CellSize size) {
    return size == CellSize.BITS_8 ? MAX_STRIDE : 0;
  }

  /**
   * The first index along a stride that holds a value, or one that is past the bound.
   *
   * <p>It is unrolled so that HotSpot merges the bounds checks. Both directions are in one method
   * so that it is too long to be inlined, which would slow the compiling of every caller.
   */
  static int find(byte[] tape, int start, int bound, int stride, int until) {
    long pattern = until * ONES;
    long first = LANES[PERIOD * Math.abs(stride)];
    long second = LANES[PERIOD * Math.abs(stride) + 1];
    long third = LANES[PERIOD * Math.abs(stride) + 2];
    long zeros;
    int index = start;
    for (; stride > 0 && index <= bound; index += BLOCK_BYTES) {
      if ((zeros = zeros(upward(tape, index) ^ pattern, first)) != 0) {
        return index + lowestByte(zeros);
      }
      if ((zeros = zeros(upward(tape, index + 8) ^ pattern, second)) != 0) {
        return index + 8 + lowestByte(zeros);
      }
      if ((zeros = zeros(upward(tape, index + 16) ^ pattern, third)) != 0) {
        return index + 16 + lowestByte(zeros);
      }
      if ((zeros = zeros(upward(tape, index + 24) ^ pattern, first)) != 0) {
        return index + 24 + lowestByte(zeros);
      }
      if ((zeros = zeros(upward(tape, index + 32) ^ pattern, second)) != 0) {
        return index + 32 + lowestByte(zeros);
      }
      if ((zeros = zeros(upward(tape, index + 40) ^ pattern, third)) != 0) {
        return index + 40 + lowestByte(zeros);
      }
    }
    for (; stride < 0 && index >= bound; index -= BLOCK_BYTES) {
      if ((zeros = zeros(downward(tape, index) ^ pattern, first)) != 0) {
        return index - lowestByte(zeros);
      }
      if ((zeros = zeros(downward(tape, index - 8) ^ pattern, second)) != 0) {
        return index - 8 - lowestByte(zeros);
      }
      if ((zeros = zeros(downward(tape, index - 16) ^ pattern, third)) != 0) {
        return index - 16 - lowestByte(zeros);
      }
      if ((zeros = zeros(downward(tape, index - 24) ^ pattern, first)) != 0) {
        return index - 24 - lowestByte(zeros);
      }
      if ((zeros = zeros(downward(tape, index - 32) ^ pattern, second)) != 0) {
        return index - 32 - lowestByte(zeros);
      }
      if ((zeros = zeros(downward(tape, index - 40) ^ pattern, third)) != 0) {
        return index - 40 - lowestByte(zeros);
      }
    }
    return index;
  }

  /** The first index along a stride at which both that byte and the next are zero. */
  static int findPair(byte[] tape, int start, int stride) {
    long first = LANES[PERIOD * Math.abs(stride)];
    long second = LANES[PERIOD * Math.abs(stride) + 1];
    long third = LANES[PERIOD * Math.abs(stride) + 2];
    int advance = Integer.signum(stride) * PERIOD * Long.BYTES;
    int toLowest = stride > 0 ? 0 : advance - stride;
    int low = start + toLowest;
    while ((zeros(upward(tape, low) | upward(tape, low + stride), first)
            | zeros(upward(tape, low + 8) | upward(tape, low + stride + 8), second)
            | zeros(upward(tape, low + 16) | upward(tape, low + stride + 16), third))
        == 0) {
      low += advance;
    }
    int index = low - toLowest;
    while ((tape[index] | tape[index + stride]) != 0) {
      index += stride;
    }
    return index;
  }

  /** Adds to a number of cells that lie a stride apart. */
  static void add(byte[] tape, int start, int count, int stride, int amount) {
    int distance = Math.abs(stride);
    int index = stride > 0 ? start : start + (count - 1) * stride;
    int end = index + count * distance;
    long amounts = LANES[PERIOD * distance] * amount;
    int advance = Long.bitCount(LANES[PERIOD * distance]) * distance;
    for (; end - index >= advance; index += advance) {
      long word = upward(tape, index);
      long sums = (word & ~TOP_BITS) + (amounts & ~TOP_BITS);
      WORDS.set(tape, index, sums ^ ((word ^ amounts) & TOP_BITS));
    }
    for (; index < end; index += distance) {
      tape[index] = (byte) (tape[index] + amount);
    }
  }

  private static long upward(byte[] tape, int index) {
    return (long) WORDS.get(tape, index);
  }

  private static long downward(byte[] tape, int index) {
    return Long.reverseBytes(upward(tape, index - 7));
  }

  /** Zero if no lane is zero. Otherwise its lowest set bit is in the lowest such lane. */
  private static long zeros(long word, long lanes) {
    return (word - lanes) & ~word & TOP_BITS;
  }

  private static int lowestByte(long word) {
    return Long.numberOfTrailingZeros(word) >>> 3;
  }
}
