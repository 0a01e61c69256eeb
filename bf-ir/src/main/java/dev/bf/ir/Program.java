package dev.bf.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * A whole program. It starts in procedure 0, on a tape of zeros.
 *
 * <p>Each procedure nests at most {@link #MAX_DEPTH} blocks deep, so a walk of one may recurse. A
 * chain of calls can be thousands long, so a walk must not recurse into calls.
 *
 * @param machine the machine that gives the statements their meaning
 * @param procedures the body of each procedure; a call always goes to a higher index
 * @param loops the kinds of the source's loops, once they are classified
 */
public record Program(Machine machine, List<List<Statement>> procedures, List<LoopNote> loops) {
  /** How deep the blocks of one procedure may nest. */
  public static final int MAX_DEPTH = 200;

  /** Only a huge source has more, or a very deep one. */
  private static final int MANY_PROCEDURES = 256;

  /** Copies the lists. */
  public Program {
    List<List<Statement>> copies = new ArrayList<>();
    for (List<Statement> procedure : procedures) {
      copies.add(List.copyOf(procedure));
    }
    procedures = List.copyOf(copies);
    loops = List.copyOf(loops);
  }

  /** A program whose loops are not classified. */
  public Program(Machine machine, List<List<Statement>> procedures) {
    this(machine, procedures, List.of());
  }

  /** This program with other procedures. */
  public Program withProcedures(List<List<Statement>> bodies) {
    return new Program(machine, bodies, loops);
  }

  /**
   * This program with each procedure rewritten, in order. Equal ones after the first may share one
   * result.
   */
  public Program mapProcedures(UnaryOperator<List<Statement>> rewrite) {
    return mapProcedures(rewrite, rewrite);
  }

  /** The same, with one rewrite for procedure 0 and another for those that are called. */
  public Program mapProcedures(
      UnaryOperator<List<Statement>> main, UnaryOperator<List<Statement>> called) {
    Sharing sharing = procedures.size() > MANY_PROCEDURES ? new Sharing() : null;
    List<List<Statement>> rewritten = new ArrayList<>();
    rewritten.add(main.apply(procedures.get(0)));
    for (List<Statement> body : procedures.subList(1, procedures.size())) {
      Pass.stopIfInterrupted();
      rewritten.add(sharing == null ? called.apply(body) : sharing.rewriteOnce(body, called));
    }
    return withProcedures(rewritten);
  }

  /** Whether it needs {@link Feature#PEEK}. */
  public boolean peeks() {
    boolean[] found = {false};
    if (machine.io() == Encoding.UTF_8) {
      forEachStatement(
          statement -> found[0] |= statement instanceof Statement.Read read && read.peeks());
    }
    return found[0];
  }

  /** Shows the action every statement, each before those inside it. */
  public void forEachStatement(Consumer<Statement> action) {
    forEach(procedures, action);
  }

  private static void forEach(List<List<Statement>> blocks, Consumer<Statement> action) {
    // By index: the native start would keep an iterator for each statement.
    for (int which = 0; which < blocks.size(); which++) {
      List<Statement> block = blocks.get(which);
      for (int index = 0; index < block.size(); index++) {
        Statement statement = block.get(index);
        action.accept(statement);
        forEach(statement.blocks(), action);
      }
    }
  }
}
