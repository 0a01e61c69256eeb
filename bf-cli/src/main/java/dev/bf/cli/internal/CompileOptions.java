package dev.bf.cli.internal;

import dev.bf.api.Brainfuck;
import dev.bf.ir.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a compilation to a target, and the compilation itself. */
final class CompileOptions {
  @Option(
      names = "--target",
      paramLabel = "NAME",
      description = "Compile instead of running: c, java, js, elf, pe, wasm or a plugin's target.")
  @Nullable String target;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description =
          "Where to write; - is standard output. By default, FILE's stem with the target's"
              + " extension, in the current folder.")
  @Nullable String output;

  @Option(
      names = "-g",
      description = "Name the source's lines and loops for gdb and perf (elf, c).")
  boolean debugInfo;

  @Option(names = "-X", paramLabel = "NAME=VALUE", description = "Set an option of the backend.")
  Map<String, String> backendOptions = new LinkedHashMap<>();

  @Option(
      names = "--templates",
      paramLabel = "DIR",
      description = "Replace the target's templates with the NAME.mustache files in a folder.")
  @Nullable Path templates;

  @Mixin PluginOptions plugins = new PluginOptions();

  /** The compiler with the backend's settings. An unknown target is refused before any reading. */
  Brainfuck compiler(String name, Brainfuck.Builder builder, StandardStreams io)
      throws IOException {
    builder.debugInfo(debugInfo);
    backendOptions.forEach(builder::backendOption);
    if (templates != null) {
      builder.templates(templates);
    }
    Brainfuck compiler = plugins.load(builder, io);
    compiler.targets().get(name);
    return compiler;
  }

  /** Compiles a source that came from a FILE argument, or from none. */
  void compile(
      String name, Brainfuck compiler, Source source, @Nullable String file, StandardStreams io)
      throws IOException {
    String destination = output != null ? output : compiler.outputName(source, name);
    if (destination.equals(SourceOptions.STANDARD_STREAM)) {
      Output.write(destination, file, false, io, out -> compiler.compile(source, name, out));
    } else {
      Output.checkDistinct(file, destination);
      compiler.compile(source, name, Path.of(destination));
    }
  }
}
