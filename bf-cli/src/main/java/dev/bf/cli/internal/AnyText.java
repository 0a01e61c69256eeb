package dev.bf.cli.internal;

import java.util.Stack;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Takes the next argument as it is: code such as {@code --} looks like an option. */
final class AnyText implements IParameterConsumer {
  @Override
  @SuppressWarnings("JdkObsolete") // picocli's choice of type.
  public void consumeParameters(Stack<String> args, ArgSpec option, CommandSpec command) {
    if (args.isEmpty() || option.getValue() != null) {
      String name = ((OptionSpec) option).longestName();
      throw new ParameterException(
          command.commandLine(), name + " takes one " + option.paramLabel() + ", once");
    }
    option.setValue(args.pop());
  }
}
