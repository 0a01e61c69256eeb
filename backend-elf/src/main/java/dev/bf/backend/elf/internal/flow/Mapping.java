package dev.bf.backend.elf.internal.flow;

import static dev.bf.ir.Verifier.MAX_DISTANCE;

import dev.bf.ir.Machine;
import dev.bf.ir.TapeKind;
import dev.bf.spi.BackendException;
import java.util.ArrayList;
import java.util.List;

/**
 * The sizes, in bytes, of the tape's usable part and of the inaccessible guard, on each side.
 *
 * <p>Every loop iteration touches the tape, so between two accesses the pointer travels no further
 * than all moves of the program together. A guard that wide cannot be jumped over, and costs only
 * address space.
 */
public record Mapping(long usable, long guard) {
  /**
   * How many cells from the pointer any cell may be loaded, even if the program never goes there.
   */
  public static final int NEAR = 1024;

  /** Room, in bytes, for such loads and for vectors, and a multiple of the page size. */
  private static final int SLACK = 1 << 16;

  private static final long MAX_TRAVEL = 1L << 40;

  /** How far one procedure reaches and travels. */
  static final class Extent {
    final List<Integer> callees = new ArrayList<>();
    private int reach;
    private long travel;

    void touch(int offset) {
      reach = Math.max(reach, magnitude(offset));
    }

    void move(int distance) {
      travel += magnitude(distance);
    }

    private static int magnitude(int distance) {
      if (distance < -MAX_DISTANCE || distance > MAX_DISTANCE) {
        throw new BackendException("one step is longer than " + MAX_DISTANCE + " cells");
      }
      return Math.abs(distance);
    }
  }

  static Mapping of(Machine machine, List<Extent> procedures) {
    long[] travel = new long[procedures.size()];
    long reach = 0;
    for (int i = procedures.size() - 1; i >= 0; i--) {
      Extent extent = procedures.get(i);
      reach = Math.max(reach, extent.reach);
      travel[i] = extent.travel;
      for (int callee : extent.callees) {
        travel[i] = Math.min(travel[i] + travel[callee], MAX_TRAVEL);
      }
    }
    int cell = machine.cellSize().bytes();
    // The pointer never leaves a ring, though its moves around one are long.
    long stray = machine.tape() == TapeKind.RING ? 0 : travel[0];
    return new Mapping(
        padded((machine.extent() + 2 * reach) * cell), padded((stray + 2 * reach) * cell));
  }

  private static long padded(long bytes) {
    return (bytes / SLACK + 2) * SLACK;
  }
}
