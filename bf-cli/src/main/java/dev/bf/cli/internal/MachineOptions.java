package dev.bf.cli.internal;

import dev.bf.ir.CellSize;
import dev.bf.ir.Eof;
import dev.bf.ir.Machine;
import picocli.CommandLine.Option;

/** The options that describe the machine. */
final class MachineOptions {
  @Option(
      names = "--cell-size",
      paramLabel = "BITS",
      description = "8 (the default), 16, 32 or 64. Cells wrap.")
  CellSize cellSize = Machine.DEFAULT.cellSize();

  @Option(
      names = "--eof",
      paramLabel = "MODE",
      description = "The cell at the end of input: unchanged (the default), zero or minus-one.")
  Eof eof = Machine.DEFAULT.eof();

  @Option(
      names = "--tape-size",
      paramLabel = "N",
      description = "Cells guaranteed on each side of the start; 2^26 by default.")
  long tapeSize = Machine.DEFAULT.tapeSize();

  static CellSize cellSize(String bits) {
    try {
      return CellSize.ofBits(Integer.parseInt(bits));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("expected 8, 16, 32 or 64, not " + bits, e);
    }
  }

  Machine machine() {
    if (tapeSize < 1 || tapeSize > Machine.MAX_TAPE_SIZE) {
      throw CommandException.usage("--tape-size must be from 1 to " + Machine.MAX_TAPE_SIZE);
    }
    return new Machine(cellSize, eof, (int) tapeSize);
  }
}
