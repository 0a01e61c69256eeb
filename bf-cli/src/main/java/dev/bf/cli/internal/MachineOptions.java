package dev.bf.cli.internal;

import dev.bf.ir.CellSize;
import dev.bf.ir.Encoding;
import dev.bf.ir.Eof;
import dev.bf.ir.Machine;
import dev.bf.ir.TapeKind;
import org.jspecify.annotations.Nullable;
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
      names = "--tape",
      paramLabel = "KIND",
      description =
          "endless (the default); bounded, which stops a run that uses a cell off it; or ring.")
  TapeKind tape = Machine.DEFAULT.tape();

  @Option(
      names = "--tape-size",
      paramLabel = "N",
      description =
          "The cells of a bounded tape or a ring, 30,000 by default; or those guaranteed on each side of an endless one, 2^26.")
  @Nullable Long tapeSize;

  @Option(
      names = "--io",
      paramLabel = "MODE",
      description = "What . writes and , reads: bytes (the default), or utf-8 for code points.")
  Encoding io = Machine.DEFAULT.io();

  static CellSize cellSize(String bits) {
    try {
      return CellSize.ofBits(Integer.parseInt(bits));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("expected 8, 16, 32 or 64, not " + bits, e);
    }
  }

  Machine machine() {
    long cells = tapeSize != null ? tapeSize : tape.defaultSize();
    if (cells < 1 || cells > tape.maxSize()) {
      throw CommandException.usage("--tape-size must be from 1 to " + tape.maxSize());
    }
    return new Machine(cellSize, eof, tape, (int) cells, io);
  }
}
