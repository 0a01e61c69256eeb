package dev.bf.backend.elf.internal;

import static dev.bf.backend.elf.internal.x86.Instruction.ADD;
import static dev.bf.backend.elf.internal.x86.Width.QWORD;

import dev.bf.backend.elf.internal.x86.Assembler;
import dev.bf.backend.elf.internal.x86.Label;
import dev.bf.backend.elf.internal.x86.Register;
import dev.bf.ir.Expression;
import dev.bf.spi.Carries;
import dev.bf.spi.Walk;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The code of a walk that has been entered. It is unrolled, and the pointer's register moves once a
 * round; an early exit makes up the difference on a ladder of additions.
 */
final class WalkEmitter {
  private final Context context;
  private final BlockEmitter blocks;
  private final Walk walk;
  private final Assembler asm;
  private final Tape tape;
  private final Carries carries;
  private final List<Expression> exitTests;
  private final Map<Integer, Register> standIns = new LinkedHashMap<>();

  WalkEmitter(Context context, BlockEmitter blocks, Walk walk) {
    this.context = context;
    this.blocks = blocks;
    this.walk = walk;
    asm = context.asm;
    tape = context.tape;
    carries = new Carries(walk, context.allocator.spare(), context.size);
    exitTests = carries.exitTests();
  }

  void emit() {
    int lag = tape.lag();
    Label exit = new Label();
    loadStandIns();
    if (carries.hasConstants()) {
      step(Survey.of(carries.iteration(true)));
      tape.settle(lag);
      leaveIfAny(exitTests, 0, exit);
    }
    Block iteration = Survey.of(carries.iteration(false));
    Label[] rungs = new Label[walk.unrolling() - 1];
    tape.forgetCopies();
    Label head = asm.here();
    for (int i = 0; i < rungs.length; i++) {
      rungs[i] = new Label();
      step(iteration);
      leaveIfAny(exitTests, iteration.wanted[0], rungs[i]);
    }
    step(iteration);
    tape.settle(lag);
    int last = exitTests.size() - 1;
    leaveIfAny(exitTests.subList(0, last), 0, exit);
    asm.jumpIf(blocks.test(exitTests.get(last), 0).negate(), head);
    ladder(rungs, exit);

    tape.forgetCopies();
    blocks.block(Survey.of(carries.storesAfterLoop()));
    for (Register register : standIns.values()) {
      tape.unpin(register, false);
    }
    tape.forgetCopies();
  }

  private void loadStandIns() {
    for (Carries.Carry carry : carries.all()) {
      if (carry.value() instanceof Expression.Cell standIn) {
        Register register = context.allocator.allocate();
        tape.fetch(carry.offset(), register);
        tape.standIn(standIn.offset(), register);
        standIns.put(standIn.offset(), register);
      }
    }
  }

  private void step(Block iteration) {
    blocks.block(iteration);
    tape.move(walk.stride());
    for (Map.Entry<Integer, Register> standIn : standIns.entrySet()) {
      tape.standIn(standIn.getKey(), standIn.getValue());
    }
  }

  private void leaveIfAny(List<Expression> tests, long wanted, Label target) {
    for (Expression test : tests) {
      asm.jumpIf(blocks.test(test, wanted), target);
    }
  }

  private void ladder(Label[] rungs, Label exit) {
    if (rungs.length > 0) {
      asm.jump(exit);
    }
    for (int i = rungs.length - 1; i >= 0; i--) {
      asm.bind(rungs[i]);
      asm.emit(ADD, QWORD, Tape.POINTER, walk.stride() * context.size.bytes());
    }
    asm.bind(exit);
  }
}
