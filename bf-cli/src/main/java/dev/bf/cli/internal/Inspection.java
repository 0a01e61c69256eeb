package dev.bf.cli.internal;

import dev.bf.api.Brainfuck;
import dev.bf.ir.IrText;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.ir.Source;
import dev.bf.lower.Lowering;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options that look inside the pipeline. */
final class Inspection {
  /** What {@code --dump-ir} holds without a value. */
  static final String RESULT = "";

  private static final String PARSED = "parse";
  private static final String EACH_PASS = "all";

  /** A dump can be gigabytes long, so it is written this many characters at a time. */
  private static final int CHUNK = 1 << 16;

  @Option(
      names = "--dump-ir",
      arity = "0..1",
      paramLabel = "PASS",
      preprocessor = AttachedValueOnly.class,
      description =
          "Print the optimised IR, lowered for any --target, and stop; or the IR after one pass, after 'parse', or after"
              + " 'all' in turn.")
  @Nullable String dump;

  @Option(names = "--time-passes", description = "Show each pass's time on standard error.")
  boolean time;

  /** The listener that {@code --time-passes} asks for. */
  PassListener timer(PrintStream err) {
    if (!time) {
      return PassListener.NONE;
    }
    return (pass, result, nanos) ->
        err.printf(Locale.ROOT, "%-20s %9.2f ms%n", pass, nanos / 1_000_000.0);
  }

  /** Refuses a pass that the compiler will not run. */
  void checkDump(Brainfuck compiler, @Nullable String target) {
    List<String> passes = new ArrayList<>(compiler.passNames());
    if (target != null) {
      passes.addAll(Lowering.passNames());
    }
    if (dump != null
        && !Set.of(RESULT, PARSED, EACH_PASS).contains(dump)
        && !passes.contains(dump)) {
      List<String> names = passes.stream().distinct().toList();
      throw CommandException.usage(
          "no pass called '"
              + dump
              + "' runs; --dump-ir takes parse, all"
              + (names.isEmpty() ? "" : ", " + String.join(", ", names)));
    }
  }

  /** Writes the IR that was asked for. Where that is several programs, a comment heads each. */
  void dump(
      Brainfuck compiler, Source source, @Nullable String target, OutputStream out, PrintStream err)
      throws IOException {
    try {
      printChosen(compiler, source, target, out, err);
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }

  private void printChosen(
      Brainfuck compiler,
      Source source,
      @Nullable String target,
      OutputStream out,
      PrintStream err) {
    if (PARSED.equals(dump)) {
      print("", compiler.parse(source), source, out);
    } else if (RESULT.equals(dump)) {
      print("", finish(compiler, source, target), source, out);
    } else {
      List<String> passes = compiler.passNames();
      boolean several = EACH_PASS.equals(dump) || passes.indexOf(dump) != passes.lastIndexOf(dump);
      List<String> shown = new ArrayList<>();
      PassListener timer = timer(err);
      PassListener printer =
          (pass, result, nanos) -> {
            timer.passFinished(pass, result, nanos);
            if (EACH_PASS.equals(dump) || pass.equals(dump)) {
              shown.add(pass);
              print(several ? "; after " + pass + "\n" : "", result, source, out);
            }
          };
      finish(compiler.toBuilder().listener(printer).build(), source, target);
      if (shown.isEmpty() && !EACH_PASS.equals(dump)) {
        throw CommandException.usage("the " + target + " target does not run '" + dump + "'");
      }
    }
  }

  private static Program finish(Brainfuck compiler, Source source, @Nullable String target) {
    return target == null ? compiler.optimize(source) : compiler.lower(source, target);
  }

  private static void print(String heading, Program program, Source source, OutputStream out) {
    StringBuilder text = new StringBuilder(heading);
    IrText.print(
        program,
        source,
        line -> {
          if (text.append(line).length() >= CHUNK) {
            drain(text, out);
          }
        });
    drain(text, out);
  }

  private static void drain(StringBuilder text, OutputStream out) {
    try {
      out.write(text.toString().getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    text.setLength(0);
  }

  /** Keeps {@code --dump-ir FILE} from taking the file for a pass. */
  static final class AttachedValueOnly implements IParameterPreprocessor {
    @Override
    @SuppressWarnings("JdkObsolete") // picocli's choice of type.
    public boolean preprocess(
        Stack<String> args, CommandSpec command, ArgSpec option, Map<String, Object> info) {
      if (" ".equals(info.get("separator"))) {
        args.push(RESULT);
      }
      return false;
    }
  }
}
