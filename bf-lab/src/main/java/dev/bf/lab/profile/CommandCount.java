package dev.bf.lab.profile;

import dev.bf.api.LoopCount;
import dev.bf.ir.Command;
import dev.bf.ir.Source;
import dev.bf.ir.parse.CommandReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Works out how many commands a finished run executed, from the iterations of all its loops. */
final class CommandCount {
  private CommandCount() {}

  /** A command runs as often as the loop around it goes round. So does that loop's {@code ]}. */
  static long of(Source source, List<LoopCount> loops) {
    Map<Integer, Long> iterations = new HashMap<>();
    loops.forEach(loop -> iterations.merge(loop.span().start(), loop.iterations(), Long::sum));
    Deque<Long> outer = new ArrayDeque<>();
    long times = 1;
    long total = 0;
    CommandReader reader = new CommandReader(source);
    for (Command command = reader.next(); command != null; command = reader.next()) {
      total += times;
      if (command == Command.OPEN) {
        outer.push(times);
        times = iterations.getOrDefault(reader.start(), 0L);
      } else if (command == Command.CLOSE) {
        times = outer.pop();
      }
    }
    return total;
  }
}
