package dev.bf.testkit.fuzz;

import dev.bf.ir.Machine;
import dev.bf.testkit.fuzz.Generator.Sample;
import java.util.List;

/**
 * Joins programs into one, so that a slow toolchain starts once for all of them. After each, a loop
 * that the input steers writes out the tape and clears it for the next.
 */
final class Batch {
  /** For each cell: write its low byte, subtract that, and write a zero if anything is left. */
  private static final String SHOW_AND_CLEAR = "<+[->.<,[->-<]>[.,],]";

  private final StringBuilder code = new StringBuilder();
  private final StringBuilder input = new StringBuilder();
  private int position;

  private Batch() {}

  /** One trial from samples that end. Only the last of them may meet the end of input. */
  static Trial of(List<Sample> samples) {
    Batch batch = new Batch();
    long steps = 0;
    for (Sample sample : samples) {
      batch.code.append(sample.trial().code());
      batch.input.append(sample.trial().input());
      if (!sample.expected().sawEof()) {
        batch.showAndClear(sample.expected());
      }
      steps += sample.trial().stepLimit();
    }
    steps += batch.code.length() + 2000L * batch.input.length();
    Machine machine = samples.get(0).trial().machine().withTapeSize(4 * Generator.TAPE_SIZE);
    return new Trial(
        batch.code.toString(),
        machine,
        batch.input.toString(),
        (int) Math.min(steps, Integer.MAX_VALUE));
  }

  private void showAndClear(Outcome outcome) {
    int lowest = outcome.cells().isEmpty() ? 0 : Math.min(0, outcome.cells().firstKey());
    int highest = outcome.cells().isEmpty() ? 0 : Math.max(0, outcome.cells().lastKey());
    // Towards the middle of the tape, so that no number of programs drifts off it.
    boolean rightwards = position <= 0;
    int first = rightwards ? lowest : highest;
    int distance = first - outcome.pointer();
    code.append((distance > 0 ? ">" : "<").repeat(Math.abs(distance)));
    code.append(rightwards ? SHOW_AND_CLEAR : Mutations.mirror(SHOW_AND_CLEAR));
    for (int done = 0; done <= highest - lowest; done++) {
      long value = outcome.cells().getOrDefault(rightwards ? first + done : first - done, 0L);
      input.append((char) (value & 0xff));
      input.append(value >>> Byte.SIZE != 0 ? "\0" : "");
      input.append(done < highest - lowest ? '\1' : '\0');
    }
    position += rightwards ? highest : lowest;
  }
}
