package dev.bf.api.internal.jvm;

import static org.objectweb.asm.Opcodes.GOTO;

import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import dev.bf.spi.Carries;
import dev.bf.spi.Walk;
import java.util.List;
import org.objectweb.asm.Label;

/** Writes a walk that has been entered. It is unrolled, and looks at the limits once a round. */
final class WalkWriter {
  private final ProcedureWriter statements;
  private final Assembler code;
  private final Cells cells;
  private final Statement.Loop loop;
  private final Walk walk;
  private final Carries carries;
  private final List<Expression> exitTests;
  private final Label exit = new Label();

  WalkWriter(ProcedureWriter statements, Statement.Loop loop, Walk walk) {
    this.statements = statements;
    this.loop = loop;
    this.walk = walk;
    code = statements.code;
    cells = statements.cells;
    carries = new Carries(walk, Cells.STAND_INS, code.size());
    exitTests = carries.exitTests();
  }

  /** Writes a whole loop. */
  void writeLoop() {
    loadStandIns();
    if (carries.hasConstants()) {
      code.step(loop, false);
      iterate(carries.iteration(true));
    }
    code.jump(GOTO, round());
    leave();
  }

  /** Writes an arm, whose first step the loop has taken. At a margin it leaves the rest to that. */
  void writeArm() {
    loadStandIns();
    iterate(carries.iteration(true));
    code.jumpIfWithinTape(walk.stride() > 0, round());
    leave();
  }

  private void loadStandIns() {
    for (Carries.Carry carry : carries.all()) {
      if (carry.value() instanceof Expression.Cell standIn) {
        cells.get(carry.offset());
        cells.standIn(standIn.offset());
      }
    }
  }

  /** Writes a round, and returns where it starts. */
  private Label round() {
    Label start = new Label();
    cells.forget();
    code.place(start);
    code.checkSteps();
    List<Statement> iteration = carries.iteration(false);
    for (int copy = 0; copy < walk.unrolling(); copy++) {
      code.step(loop, false);
      iterate(iteration);
    }
    return start;
  }

  private void leave() {
    code.place(exit);
    cells.forget();
    statements.visitAll(carries.storesAfterLoop());
    cells.dropStandIns();
  }

  private void iterate(List<Statement> iteration) {
    statements.visitAll(iteration);
    code.move(walk.stride());
    cells.moved(walk.stride());
    for (Expression test : exitTests) {
      statements.values.jumpIf(test, exit);
    }
  }
}
