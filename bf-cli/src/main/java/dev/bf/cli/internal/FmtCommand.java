package dev.bf.cli.internal;

import dev.bf.api.OutputFile;
import dev.bf.ir.Dialect;
import dev.bf.ir.Source;
import dev.bf.ir.parse.CommandReader;
import dev.bf.ir.parse.Damage;
import dev.bf.lab.text.SourceTools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bf fmt}. */
@Command(
    name = "fmt",
    sortOptions = false,
    description = "Indent programs by loop depth, and keep their comments.")
final class FmtCommand implements Action {
  @Parameters(
      paramLabel = "PATH",
      arity = "1..*",
      description = "A source, or a folder of them; - is standard input.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = {"-w", "--write"},
      description = "Replace the files, instead of writing to standard output.")
  boolean write;

  @Option(names = "--check", description = "Only name the files that would change, and exit 1.")
  boolean check;

  @Option(names = "--minify", description = "Leave only the commands.")
  boolean minify;

  @Option(names = "--bang", description = "Leave the input that follows a ! as it is.")
  boolean bang;

  @Mixin SourceOptions sources = new SourceOptions();

  @Override
  public int run(StandardStreams io) throws IOException, InterruptedException {
    if (write && check) {
      throw CommandException.usage("give --write or --check, not both");
    }
    if (write && paths.contains(SourceOptions.STANDARD_STREAM)) {
      throw CommandException.usage("--write cannot replace standard input");
    }
    return SourceFiles.forEach(SourceFiles.find(paths), io, file -> format(file, io));
  }

  private int format(String file, StandardStreams io) throws IOException {
    String name = SourceOptions.nameOf(file);
    byte[] saved = InputOption.readAll(file, io);
    byte[] formatted = sources.reader().edit(name, saved, source -> format(source, io));
    boolean changed = !Arrays.equals(saved, formatted);
    if (check && changed) {
      io.println(name);
      return ExitStatus.FAILURE;
    }
    if (write && changed) {
      OutputFile.write(Path.of(file), false, out -> out.write(formatted));
    } else if (!write && !check) {
      io.out().write(formatted);
    }
    return ExitStatus.SUCCESS;
  }

  private String format(Source whole, StandardStreams io) {
    int bangIndex = bang ? CommandReader.indexOfBang(whole) : -1;
    int end = bangIndex < 0 ? whole.text().length() : bangIndex;
    Source source = new Source(whole.name(), whole.text().substring(0, end), whole.dialect());
    Damage.requireText(source);
    SourceOptions.warn(source, io);
    if (!minify && !check && source.dialect() != Dialect.BRAINFUCK) {
      io.report(source.name() + " stays as it is: only Brainfuck is indented");
    }
    return (minify ? SourceTools.minify(source) : SourceTools.format(source))
        + whole.text().substring(end);
  }
}
