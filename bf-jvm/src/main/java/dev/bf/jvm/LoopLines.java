package dev.bf.jvm;

import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * Numbers a method's loops as its lines. A stack trace then tells which loop a run was in, at no
 * cost while it runs.
 */
final class LoopLines {
  /** The line of code that is in no loop. */
  static final int OUTSIDE = 1;

  private final List<Statement> loops = new ArrayList<>();

  /** A line for a loop. */
  int add(Statement loop) {
    loops.add(loop);
    return OUTSIDE + loops.size();
  }

  @Nullable Statement loopAt(int line) {
    return line > OUTSIDE ? loops.get(line - OUTSIDE - 1) : null;
  }

  /** Gives the code from here on a line. */
  static void mark(MethodVisitor method, int line) {
    Label here = new Label();
    method.visitLabel(here);
    method.visitLineNumber(line, here);
  }
}
