package dev.bf.backend.elf.internal;

import static dev.bf.backend.elf.internal.x86.Instruction.LEA;
import static dev.bf.backend.elf.internal.x86.Instruction.MOV;
import static dev.bf.backend.elf.internal.x86.Register.RAX;
import static dev.bf.backend.elf.internal.x86.Register.RDX;
import static dev.bf.backend.elf.internal.x86.Width.QWORD;

import dev.bf.backend.elf.internal.x86.Assembler;
import dev.bf.backend.elf.internal.x86.Bare;
import dev.bf.backend.elf.internal.x86.Condition;
import dev.bf.backend.elf.internal.x86.Label;
import dev.bf.backend.elf.internal.x86.Memory;
import dev.bf.backend.elf.internal.x86.Operand;
import dev.bf.backend.elf.internal.x86.Register;
import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import dev.bf.spi.Search;
import dev.bf.spi.Walk;
import java.util.List;

/** The code of statements. Control flow is its own; the rest it hands out. */
final class BlockEmitter {
  private static final int LOOP_ALIGNMENT = 16;

  private final Context context;
  private final Streams streams;
  private final ScanEmitter scans;
  private final List<Label> procedures;
  private final Assembler asm;
  private final Tape tape;
  private final Allocator allocator;
  private final Selector selector;
  private final Stores stores;

  BlockEmitter(Context context, Streams streams, ScanEmitter scans, List<Label> procedures) {
    this.context = context;
    this.streams = streams;
    this.scans = scans;
    this.procedures = procedures;
    asm = context.asm;
    tape = context.tape;
    allocator = context.allocator;
    selector = new Selector(context);
    stores = new Stores(context, selector);
  }

  void procedure(Block body) {
    tape.relocate(0);
    block(body);
    tape.settle(0);
    asm.emit(Bare.RET);
  }

  void block(Block block) {
    int scope = context.temporaries.enter();
    int lets = 0;
    int inner = 0;
    int next = 0;
    while (next < block.statements.size()) {
      Statement statement = block.statements.get(next++);
      long wanted = block.wanted[next];
      if (statement instanceof Statement.Assign assign) {
        if (assign.value() instanceof Expression.Constant) {
          next += stores.constants(block.statements, next - 1) - 1;
        } else {
          stores.assign(assign.offset(), assign.value(), wanted);
        }
      } else if (statement instanceof Statement.Let let) {
        let(let, block.uses[lets++], wanted);
      } else if (statement instanceof Statement.Move move) {
        tape.move(move.distance());
        tape.limitLag();
      } else if (statement instanceof Statement.Loop loop) {
        loop(loop, block.inner[inner++]);
      } else if (statement instanceof Statement.If branch) {
        branch(branch.condition(), block.inner[inner], block.inner[inner + 1], wanted);
        inner += 2;
      } else {
        other(statement, wanted);
      }
    }
    context.temporaries.leave(scope);
  }

  private void let(Statement.Let let, int uses, long wanted) {
    context.demand.begin(let.value(), wanted, null);
    Value value = selector.evaluate(let.value());
    value.uses += uses;
    allocator.release(value);
    context.temporaries.define(let.index(), value);
  }

  /** Sets the flags, and returns the condition under which an expression is not zero. */
  Condition test(Expression expression, long wanted) {
    context.demand.begin(expression, wanted, null);
    return selector.test(expression);
  }

  private void toAccumulator(Expression expression, long wanted) {
    context.demand.begin(expression, wanted, null);
    asm.load(context.width, RAX, selector.operand(expression));
  }

  private void other(Statement statement, long wanted) {
    if (statement instanceof Statement.Scan scan) {
      scan(scan, wanted);
    } else if (statement instanceof Statement.Write write) {
      toAccumulator(write.value(), wanted);
      asm.call(streams.write);
    } else if (statement instanceof Statement.Read read) {
      toAccumulator(new Expression.Cell(read.offset()), 0);
      asm.call(streams.read);
      stores.accumulator(read.offset());
    } else if (statement instanceof Statement.Print print && !print.bytes().isEmpty()) {
      asm.constant(RAX, context.data.constant(print.bytes(), 1));
      asm.constant(RDX, print.bytes().length());
      asm.call(streams.print);
    } else if (statement instanceof Statement.Mark mark) {
      mark(context.marks.home(mark.index()));
    } else if (statement instanceof Statement.Seek seek) {
      asm.load(QWORD, Tape.POINTER, context.marks.home(seek.index()));
      tape.relocate(0);
    } else if (statement instanceof Statement.Call call) {
      allocator.spillAll();
      tape.settle(0);
      asm.call(procedures.get(call.procedure()));
      tape.relocate(0);
    } else if (statement instanceof Statement.Hang) {
      asm.call(streams.hang);
    }
  }

  private void scan(Statement.Scan scan, long wanted) {
    scans.emit(scan.offset(), Search.of(scan));
    if (Demand.has(wanted, scan.offset())) {
      // Unlike a load, a constant need not wait for the store that put it there.
      Register found = allocator.allocate();
      asm.constant(found, scan.until());
      tape.remember(scan.offset(), found);
    }
  }

  private void mark(Operand home) {
    asm.emit(LEA, QWORD, home instanceof Register ? home : RAX, tape.address(0));
    if (home instanceof Memory) {
      asm.emit(MOV, QWORD, home, RAX);
    }
  }

  private int lockValues(boolean calls) {
    if (calls) {
      allocator.spillAll();
    }
    return allocator.lock();
  }

  /** One arm or iteration, which ends with the lag that the other paths have. */
  private void path(Block block, int lag) {
    Walk walk = context.isCramped() ? null : block.walk;
    if (walk == null) {
      block(block);
    } else {
      new WalkEmitter(context, this, walk).emit();
    }
    allocator.endPath();
    tape.settle(lag);
  }

  private void branch(Expression test, Block then, Block otherwise, long wantedAfter) {
    Condition condition = test(test, wantedAfter | then.wanted[0] | otherwise.wanted[0]);
    int locks = lockValues(then.hasCalls || otherwise.hasCalls);
    boolean swap = then.statements.isEmpty();
    Block second = swap ? then : otherwise;
    int lag = tape.lag();
    Tape.State other = tape.save();
    Label join = new Label();
    asm.jumpIf(swap ? condition : condition.negate(), join);
    path(swap ? otherwise : then, lag);
    if (!second.statements.isEmpty()) {
      Label secondArm = join;
      Tape.State afterFirst = tape.save();
      join = new Label();
      asm.jump(join);
      asm.bind(secondArm);
      tape.restore(other);
      path(second, lag);
      other = afterFirst;
    }
    tape.follow(other, wantedAfter, allocator.free());
    asm.bind(join);
    tape.meet(other);
    allocator.unlock(locks);
    context.temporaries.releaseBorrowed(then, allocator);
    context.temporaries.releaseBorrowed(otherwise, allocator);
  }

  private void loop(Statement.Loop loop, Block body) {
    Label end = new Label();
    long wanted = body.isBalanced() ? body.wanted[0] : 0;
    Condition entered = test(new Expression.Cell(loop.offset()), wanted);
    int locks = lockValues(body.hasCalls);
    int lag = tape.lag();
    Tape.State skipped = tape.save();
    asm.jumpIf(entered.negate(), end);
    Search search = Search.of(loop);
    if (search != null && VectorScan.pays(search, context.size)) {
      scans.emit(loop.offset(), search);
      tape.move((search.run() - 1) * search.stride());
      tape.settle(lag);
    } else if (body.walk != null && !context.isCramped()) {
      path(body, lag);
    } else {
      repeat(loop.offset(), body);
    }
    asm.bind(end);
    tape.meet(skipped);
    allocator.unlock(locks);
    context.temporaries.releaseBorrowed(body, allocator);
  }

  private void repeat(int condition, Block body) {
    Pins pins = new Pins(tape, allocator, condition, body);
    tape.forgetCopies();
    Label head = body.hasLoops || context.isCramped() ? asm.here() : asm.aligned(LOOP_ALIGNMENT);
    path(body, tape.lag());
    asm.jumpIf(test(new Expression.Cell(condition), 0), head);
    pins.release();
  }
}
