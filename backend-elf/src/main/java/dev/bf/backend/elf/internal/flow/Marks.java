package dev.bf.backend.elf.internal.flow;

import dev.bf.backend.elf.internal.code.Data;
import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import dev.bf.ir.Verifier;
import java.util.function.Consumer;

/**
 * Where the marks are kept: the first few that the program uses in registers, the rest in memory.
 */
final class Marks implements Consumer<Statement> {
  private static final int IN_REGISTERS = 3;

  private final Operand[] homes = new Operand[Verifier.MAX_MARKS];
  private long used;
  private int registers;

  Marks(Program program, Data data, int general) {
    program.forEachStatement(this);
    for (long rest = used; rest != 0; rest &= rest - 1) {
      int index = Long.numberOfTrailingZeros(rest);
      if (Integer.bitCount(registers) < IN_REGISTERS) {
        Register last = Register.first(Integer.highestOneBit(general & ~registers));
        homes[index] = last;
        registers |= last.bit();
      } else {
        homes[index] = data.variable(Long.BYTES);
      }
    }
  }

  @Override
  public void accept(Statement statement) {
    if (statement instanceof Statement.Mark mark) {
      used |= 1L << mark.index();
    } else if (statement instanceof Statement.Seek seek) {
      used |= 1L << seek.index();
    }
  }

  /** The registers that hold marks. */
  int registers() {
    return registers;
  }

  Operand home(int index) {
    return homes[index];
  }
}
