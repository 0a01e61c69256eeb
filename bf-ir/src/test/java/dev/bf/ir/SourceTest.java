package dev.bf.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class SourceTest {
  /** Counting each column from the start of this line would take 10^12 steps. */
  @Test
  void placesEveryCommandOfOneLongLineOfWideCharacters() {
    int commands = 1_000_000;
    String heading = "\uD83D\uDE00\n";
    Source source = new Source("a.bf", heading + "+\uD83D\uDE00".repeat(commands));
    for (int index = 0; index <= commands; index++) {
      assertEquals(
          new Source.Position(2, 2 * index + 1), source.position(heading.length() + 3 * index));
    }
  }
}
