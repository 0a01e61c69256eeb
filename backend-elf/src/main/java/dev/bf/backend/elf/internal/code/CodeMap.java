package dev.bf.backend.elf.internal.code;

import dev.bf.ir.Source;
import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which source each stretch of code is for. It only looks on, so the code is the same without it.
 */
public final class CodeMap {
  /** In place of an index into the source. */
  public static final int NOWHERE = -1;

  /**
   * The code from a label to the next stretch.
   *
   * @param loop where the innermost loop around it starts in the source
   * @param index where in the source it is
   */
  public record Stretch(Label start, String routine, int loop, int index) {}

  /** Successive stretches, and where they lie in the code. */
  public record Part(Stretch first, int offset, int size) {}

  /** Where the code is that follows the blocks of a statement. */
  private record Closing(int loop, int index) {}

  private static final Closing OUTSIDE = new Closing(NOWHERE, NOWHERE);

  private final MachineCode code;
  private final List<Stretch> stretches = new ArrayList<>();
  private final List<Closing> open = new ArrayList<>(List.of(OUTSIDE));
  private @Nullable Source source;
  private String routine = "";

  CodeMap(MachineCode code) {
    this.code = code;
  }

  /** Turns the map on, before any code is emitted. */
  public void follow(Source text) {
    source = text;
  }

  /** The source, or null if the map is off. */
  public @Nullable Source source() {
    return source;
  }

  /** The sealed code in order, in the longest parts whose stretches have equal keys. */
  public List<Part> parts(Function<Stretch, Object> key) {
    List<Part> parts = new ArrayList<>();
    int next = 0;
    while (next < stretches.size()) {
      Stretch first = stretches.get(next++);
      Object shared = key.apply(first);
      while (next < stretches.size() && shared.equals(key.apply(stretches.get(next)))) {
        next++;
      }
      int start = first.start.offset();
      int end = next < stretches.size() ? stretches.get(next).start.offset() : (int) code.size();
      if (end > start) {
        parts.add(new Part(first, start, end - start));
      }
    }
    return parts;
  }

  /** Names the code that follows. */
  public void routine(String name) {
    if (source != null) {
      routine = name;
      begin(NOWHERE, NOWHERE);
    }
  }

  /** The code until the matching {@link #leave} is a statement's. */
  public void enter(Statement statement) {
    if (source == null) {
      return;
    }
    Closing outer = open.get(open.size() - 1);
    if (statement.span().isEmpty()) {
      open.add(outer);
    } else {
      boolean loops = statement.repeats() || statement instanceof Statement.Scan;
      int loop = loops ? statement.span().start() : outer.loop;
      open.add(new Closing(loop, statement.span().end() - 1));
      begin(loop, statement.span().start());
    }
  }

  public void leave() {
    if (source != null) {
      open.remove(open.size() - 1);
      Closing outer = open.get(open.size() - 1);
      begin(outer.loop, outer.index);
    }
  }

  private void begin(int loop, int index) {
    int last = stretches.size() - 1;
    Label start;
    if (last >= 0 && code.isAt(stretches.get(last).start)) {
      start = stretches.remove(last).start;
    } else {
      start = new Label();
      code.bind(start);
    }
    stretches.add(new Stretch(start, routine, loop, index));
  }
}
