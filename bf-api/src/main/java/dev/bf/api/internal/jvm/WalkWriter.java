package dev.bf.api.internal.jvm;

import static org.objectweb.asm.Opcodes.GOTO;

import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import dev.bf.spi.Carries;
import dev.bf.spi.Walk;
import java.util.List;
import org.objectweb.asm.Label;

/**
 * Writes a walk that has been entered. It is unrolled, and looks at the limits once a round. A loop
 * that needs a tape check is no walk, so the pointer is safe.
 */
final class WalkWriter {
  private final ProcedureWriter statements;
  private final Assembler code;
  private final Cells cells;
  private final Statement.Loop loop;
  private final Walk walk;
  private final Carries carries;
  private final Label exit = new Label();

  WalkWriter(ProcedureWriter statements, Statement.Loop loop, Walk walk) {
    this.statements = statements;
    this.loop = loop;
    this.walk = walk;
    code = statements.code;
    cells = statements.cells;
    carries = new Carries(walk, Cells.STAND_INS, code.size());
  }

  void write() {
    for (Carries.Carry carry : carries.all()) {
      if (carry.value() instanceof Expression.Cell standIn) {
        cells.get(carry.offset());
        cells.standIn(standIn.offset());
      }
    }
    if (carries.hasConstants()) {
      iterate(carries.iteration(true));
    }
    Label round = new Label();
    cells.forget();
    code.place(round);
    code.checkSteps();
    for (int i = walk.unrolling(); i > 0; i--) {
      iterate(carries.iteration(false));
    }
    code.jump(GOTO, round);
    code.place(exit);
    cells.forget();
    statements.visitAll(carries.storesAfterLoop());
    cells.dropStandIns();
  }

  private void iterate(List<Statement> iteration) {
    code.step(loop, false);
    statements.visitAll(iteration);
    code.move(walk.stride());
    cells.moved(walk.stride());
    for (Expression test : carries.exitTests()) {
      statements.values.jumpIf(test, exit);
    }
  }
}
