package dev.bf.cli.internal;

import dev.bf.ir.Dialect;
import dev.bf.ir.Source;
import dev.bf.lab.text.Converter;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bf convert}. */
@Command(
    name = "convert",
    sortOptions = false,
    description = "Spell a program in another dialect, without its comments.")
final class ConvertCommand implements Action {
  @Parameters(paramLabel = "FILE", description = "The source; - is standard input.")
  String file = "";

  @Option(
      names = "--to",
      required = true,
      paramLabel = "DIALECT",
      description = "brainfuck, whitefuck, yawf or ook.")
  Dialect to = Dialect.BRAINFUCK;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description = "Write here, not to standard output.")
  String output = SourceOptions.STANDARD_STREAM;

  @Mixin SourceOptions sources = new SourceOptions();

  @Override
  public int run(StandardStreams io) throws IOException {
    Source source = sources.read(file, io);
    Output.write(output, file, false, io, out -> Converter.convert(source, to, out));
    return ExitStatus.SUCCESS;
  }
}
