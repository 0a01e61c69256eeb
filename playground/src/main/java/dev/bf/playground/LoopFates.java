package dev.bf.playground;

import dev.bf.ir.IrText;
import dev.bf.ir.LoopKind;
import dev.bf.ir.LoopNote;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.opt.Level;
import dev.bf.opt.Optimizer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What full optimisation makes of each loop of a source. */
final class LoopFates {
  private final Translation translation;
  private final Program optimised;
  private final List<Span> loops = new ArrayList<>();

  LoopFates(Translation asked) {
    translation = new Translation(asked.source(), asked.machine(), Level.O2);
    optimised =
        Optimizer.at(translation.level())
            .keepingLoopsApart()
            .optimize(translation.parse(), Translation.WASM.accepts(), PassListener.NONE);
    translation
        .parse()
        .forEachStatement(
            statement -> {
              if (statement instanceof Statement.Loop) {
                loops.add(statement.span());
              }
            });
  }

  boolean isFor(Translation other) {
    return other.machine().equals(translation.machine())
        && other.source().dialect() == translation.source().dialect()
        && other.source().text().equals(translation.source().text());
  }

  /** The innermost loop around a place, if there is one. */
  @Nullable Span loopAt(int place) {
    Span found = null;
    for (Span loop : loops) {
      if (loop.start() <= place && place < loop.end() && (found == null || holds(found, loop))) {
        found = loop;
      }
    }
    return found;
  }

  LoopKind kind(Span loop) {
    for (LoopNote note : optimised.loops()) {
      if (note.span().equals(loop)) {
        return note.kind();
      }
    }
    return LoopKind.GENERAL;
  }

  /** The IR that came from a loop, alone or merged with its neighbours. It may be empty. */
  String code(Span loop) {
    List<Statement> found = new ArrayList<>();
    optimised.procedures().forEach(procedure -> collect(procedure, loop, found));
    if (found.isEmpty()) {
      return "";
    }
    String text = IrText.print(new Program(optimised.machine(), List.of(found)));
    String body = text.substring(text.indexOf('{') + 1, text.lastIndexOf("\n}"));
    return body.replace("\n  ", "\n").substring(1);
  }

  private static void collect(List<Statement> block, Span loop, List<Statement> found) {
    for (Statement statement : block) {
      Span span = statement.span();
      boolean overlaps = span.start() < loop.end() && loop.start() < span.end();
      if (overlaps && (holds(loop, span) || statement.blocks().isEmpty())) {
        found.add(statement);
      } else {
        statement.blocks().forEach(inner -> collect(inner, loop, found));
      }
    }
  }

  private static boolean holds(Span outer, Span inner) {
    return outer.start() <= inner.start() && inner.end() <= outer.end();
  }
}
