package dev.bf.testkit.fuzz;

import dev.bf.ir.Encoding;
import dev.bf.ir.Machine;
import dev.bf.ir.TapeKind;

/**
 * A program with all that decides what it does.
 *
 * @param code Brainfuck with balanced brackets
 * @param machine the machine that it runs on
 * @param input the input's bytes, one character each
 * @param stepLimit how many commands the {@link ReferenceInterpreter} may run
 */
public record Trial(String code, Machine machine, String input, int stepLimit) {
  /** This trial with another program. */
  public Trial withCode(String other) {
    return new Trial(other, machine, input, stepLimit);
  }

  /** This trial with another input. */
  public Trial withInput(String other) {
    return new Trial(code, machine, other, stepLimit);
  }

  /** A shell command that repeats the trial. */
  @Override
  public String toString() {
    StringBuilder octal = new StringBuilder();
    input.chars().forEach(value -> octal.append('\\').append(Integer.toOctalString(value)));
    String others =
        (machine.tape() == TapeKind.ENDLESS
                ? ""
                : " --tape=%s --tape-size=%d".formatted(machine.tape().label(), machine.tapeSize()))
            + (machine.io() == Encoding.BYTES ? "" : " --io=utf-8");
    return "printf '%s' | bf --cell-size=%d --eof=%s%s -e '%s'"
        .formatted(octal, machine.cellSize().bits(), machine.eof().label(), others, code);
  }
}
