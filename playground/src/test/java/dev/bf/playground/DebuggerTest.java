package dev.bf.playground;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The debugger's Java side, which needs no browser. */
class DebuggerTest {
  private final StringBuilder output = new StringBuilder();
  private int nextInput = 'a';

  @Test
  void showsEachMomentAsItFirstWasWhereverItWanders() {
    Debugger run = debug("+++[>,.[->+>+<<]>.<<-]>>[.-]");
    List<String> moments = new ArrayList<>(List.of(moment(run)));
    Random random = new Random(1);
    int now = 0;
    for (int turn = 0; turn < 20_000; turn++) {
      if (random.nextInt(5) < 2) {
        assertEquals(now > 0, run.canGoBack());
        run.back();
        now = Math.max(0, now - 1);
      } else if (run.advance(0).equals("running")) {
        run.advance(1);
        if (++now == moments.size()) {
          moments.add(moment(run));
        }
      }
      assertEquals(moments.get(now), moment(run));
    }
    assertTrue(moments.size() > 1000);
  }

  @Test
  void leavesTheInnermostLoopFromEachOfItsCommands() {
    for (int steps = 4; steps < 8; steps++) {
      Debugger run = debug("+[++[-]+-]>");
      run.advance(steps);
      run.pauseAfterLoop(true);
      assertEquals("paused", run.advance(100));
      assertEquals(7, run.from());
    }
  }

  @Test
  void forgetsOnlyTheOldestMoments() {
    History history = new History(4);
    for (int moment = 0; moment < 10; moment++) {
      history.add(moment, 0, moment);
    }
    while (history.canGoBack()) {
      history.move(-1);
    }
    assertEquals(6, history.place());
    assertEquals(6, history.cell(0, position -> 9));
  }

  private String moment(Debugger run) {
    List<String> cells = IntStream.range(-8, 8).mapToObj(run::cell).toList();
    return run.from() + " " + run.pointer() + " " + cells + output;
  }

  private Debugger debug(String source) {
    return new Debugger(
        new Source("a.bf", source),
        Machine.DEFAULT,
        new Debugger.Console() {
          @Override
          public int read() {
            return nextInput++ & 0xFF;
          }

          @Override
          public void write(int value) {
            output.append((char) value);
          }

          @Override
          public void unwrite() {
            output.setLength(output.length() - 1);
          }
        });
  }
}
