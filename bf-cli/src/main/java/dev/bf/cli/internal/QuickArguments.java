package dev.bf.cli.internal;

import dev.bf.ir.Dialect;
import dev.bf.ir.Encoding;
import dev.bf.ir.Eof;
import dev.bf.ir.TapeKind;
import org.jspecify.annotations.Nullable;

/**
 * Reads the commonest command lines, which picocli would take longer over than the compiler takes
 * over most programs. Anything else, and every mistake, is left to {@link Arguments}.
 */
final class QuickArguments {
  private final MainCommand command = new MainCommand();
  private final boolean inJvm;

  private QuickArguments(boolean inJvm) {
    this.inJvm = inJvm;
  }

  /** The same command as {@link Arguments#parse} would give, or null. */
  static @Nullable MainCommand parse(String... args) {
    return new QuickArguments(true).read(args);
  }

  /** The same, but null for any option that a {@link NativeJob} would not honour. */
  static @Nullable MainCommand parseWithoutJvm(String... args) {
    return new QuickArguments(false).read(args);
  }

  private @Nullable MainCommand read(String[] args) {
    int index = 0;
    try {
      while (index < args.length) {
        String argument = args[index++];
        boolean hasValue = index < args.length;
        if (argument.equals("-e") && hasValue && command.code == null) {
          command.code = args[index++];
        } else if (argument.equals("-o") && hasValue && !args[index].startsWith("-")) {
          command.compiling.output = args[index++];
        } else if (isFile(argument) && command.file == null) {
          command.file = argument;
        } else if (!(inJvm && setFlag(argument))) {
          boolean spaced = hasValue && argument.startsWith("--") && !argument.contains("=");
          set(spaced ? argument + "=" + args[index++] : argument);
        }
      }
    } catch (IllegalArgumentException e) {
      return null;
    }
    return command;
  }

  /** No subcommand's name has a dot or a slash. */
  private static boolean isFile(String argument) {
    return argument.startsWith("-")
        ? argument.equals(SourceOptions.STANDARD_STREAM)
        : argument.contains(".") || argument.contains("/");
  }

  private void set(String option) {
    int split = option.startsWith("-O") ? "-O".length() : option.indexOf('=') + 1;
    String name = option.substring(0, split);
    String value = option.substring(split);
    boolean isPlain = !value.isEmpty() && Character.isLetterOrDigit(value.charAt(0));
    if (!isPlain || !(setOption(name, value) || (inJvm && setRunOption(name, value)))) {
      throw new IllegalArgumentException(option);
    }
  }

  /** The native start knows these too. An option of the machine needs no more than a line here. */
  private boolean setOption(String name, String value) {
    switch (name) {
      case "--cell-size=" -> command.machine.cellSize = MachineOptions.cellSize(value);
      case "--eof=" -> command.machine.eof = Eof.ofLabel(value);
      case "--tape=" -> command.machine.tape = TapeKind.ofLabel(value);
      case "--io=" -> command.machine.io = Encoding.ofLabel(value);
      case "--tape-size=" -> command.machine.tapeSize = Long.parseLong(value);
      case "-O" -> command.pipeline.level = PipelineOptions.level(value);
      case "--dialect=" -> command.sources.dialect = Dialect.ofLabel(value);
      case "--engine=" -> command.runner.engine = Runner.engine(value);
      case "--target=" -> command.compiling.target = value;
      default -> {
        return false;
      }
    }
    return true;
  }

  private boolean setRunOption(String name, String value) {
    switch (name) {
      case "--timeout=" -> command.runner.limits.seconds = Double.valueOf(value);
      case "--max-cpu=" -> command.runner.cpuSeconds = Double.valueOf(value);
      case "--stats=" -> command.runner.stats = value;
      case "--max-steps=" -> command.runner.limits.steps = Long.valueOf(value);
      case "--max-output=" -> command.runner.limits.bytes = Long.valueOf(value);
      default -> {
        return false;
      }
    }
    return true;
  }

  private boolean setFlag(String argument) {
    switch (argument) {
      case "--debug" -> command.runner.debug = true;
      case "--bang" -> command.runner.bang = true;
      case "--dump-ir" -> command.inspection.dump = Inspection.RESULT;
      default -> {
        return false;
      }
    }
    return true;
  }
}
