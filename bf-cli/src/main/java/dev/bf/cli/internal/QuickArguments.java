package dev.bf.cli.internal;

import dev.bf.ir.Encoding;
import dev.bf.ir.Eof;
import dev.bf.ir.TapeKind;
import org.jspecify.annotations.Nullable;

/**
 * Reads the commonest command lines, which picocli would take longer over than the compiler takes
 * over most programs. Anything else, and every mistake, is left to {@link Arguments}.
 */
final class QuickArguments {
  private QuickArguments() {}

  /** The same command as {@link Arguments#parse} would give, or null. */
  static @Nullable MainCommand parse(String... args) {
    MainCommand command = new MainCommand();
    int index = 0;
    try {
      while (index < args.length) {
        String argument = args[index++];
        boolean hasValue = index < args.length;
        if (argument.equals("-e") && hasValue && command.code == null) {
          command.code = args[index++];
        } else if (argument.equals("-o") && hasValue && isFile(args[index])) {
          command.compiling.output = args[index++];
        } else if (isFile(argument) && command.file == null) {
          command.file = argument;
        } else if (!setFlag(command, argument) && !setOption(command, argument)) {
          return null;
        }
      }
    } catch (IllegalArgumentException e) {
      return null;
    }
    return command;
  }

  /** No subcommand's name has a dot or a slash. */
  private static boolean isFile(String argument) {
    return !argument.startsWith("-") && (argument.contains(".") || argument.contains("/"));
  }

  private static boolean setFlag(MainCommand command, String argument) {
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

  private static boolean setOption(MainCommand command, String argument) {
    int split = argument.startsWith("-O") ? "-O".length() : argument.indexOf('=') + 1;
    String value = argument.substring(split);
    if (value.isEmpty() || !Character.isLetterOrDigit(value.charAt(0))) {
      return false;
    }
    switch (argument.substring(0, split)) {
      case "-O" -> command.pipeline.level = PipelineOptions.level(value);
      case "--cell-size=" -> command.machine.cellSize = MachineOptions.cellSize(value);
      case "--eof=" -> command.machine.eof = Eof.ofLabel(value);
      case "--tape=" -> command.machine.tape = TapeKind.ofLabel(value);
      case "--io=" -> command.machine.io = Encoding.ofLabel(value);
      case "--tape-size=" -> command.machine.tapeSize = Long.parseLong(value);
      case "--engine=" -> command.runner.engine = Runner.engine(value);
      case "--timeout=" -> command.runner.limits.seconds = Double.valueOf(value);
      case "--max-cpu=" -> command.runner.cpuSeconds = Double.valueOf(value);
      case "--stats=" -> command.runner.stats = value;
      case "--max-steps=" -> command.runner.limits.steps = Long.valueOf(value);
      case "--max-output=" -> command.runner.limits.bytes = Long.valueOf(value);
      case "--target=" -> command.compiling.target = value;
      default -> {
        return false;
      }
    }
    return true;
  }
}
