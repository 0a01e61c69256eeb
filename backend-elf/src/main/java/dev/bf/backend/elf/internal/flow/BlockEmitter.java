package dev.bf.backend.elf.internal.flow;

import static dev.bf.backend.elf.internal.code.Width.QWORD;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Condition;
import dev.bf.backend.elf.internal.code.Immediate;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.NativeAssembler;
import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.ir.Expression;
import dev.bf.ir.Lowered;
import dev.bf.ir.Statement;
import dev.bf.lower.CellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The code of one block. Control flow is its own; arithmetic and scans are the processor's. */
final class BlockEmitter implements Statement.Visitor {
  private static final int LOOP_ALIGNMENT = 16;

  /** A way out of a loop, and what the registers hold there. */
  private record Exit(Label label, int lag, int owed, CellCache.State state) {}

  private final NativeGenerator generator;
  private final Context context;
  private final Processor processor;
  private final NativeAssembler asm;
  private final CellCache cells;
  private final Allocator allocator;
  private final BlockPlan block;

  /** The leaves so far, if the block is a loop's body. */
  private final List<Exit> leaves = new ArrayList<>(0);

  /** What the if around the block has just found not to be zero; no statement has run since. */
  private @Nullable Expression notZero;

  /** The steps of the leaves so far. A quiet round counts them together, as it ends. */
  private int owed;

  private int next;
  private int lets;
  private int inner;

  BlockEmitter(NativeGenerator generator, BlockPlan block, @Nullable Expression notZero) {
    this.generator = generator;
    this.block = block;
    this.notZero = notZero;
    context = generator.context;
    processor = generator.processor;
    asm = context.asm;
    cells = context.cells;
    allocator = context.allocator;
  }

  void emit() {
    int scope = context.temporaries.enter();
    while (next < block.statements.size()) {
      Statement statement = block.statements.get(next++);
      asm.code.map.enter(statement);
      statement.accept(this);
      asm.code.map.leave();
      notZero = null;
    }
    context.temporaries.leave(scope);
  }

  /** The cells that are read after the current statement. */
  private long wanted() {
    return block.wanted[next];
  }

  private LiveValue evaluate(Expression expression, long wanted, @Nullable Register assigned) {
    context.demand.begin(expression, wanted, assigned);
    return processor.evaluate(expression);
  }

  /** Begins a test, which {@link #jumpIf} ends. */
  private Condition test(Expression expression, long wanted) {
    if (expression instanceof Expression.Outside) {
      return Condition.ABOVE;
    }
    context.demand.begin(expression, wanted, null);
    return processor.test(expression);
  }

  private void jumpIf(Expression tested, Condition condition, Label target) {
    if (tested instanceof Expression.Outside outside) {
      Register distance = asm.roles.accumulator();
      long width = (long) (outside.last() - outside.first()) * context.width.bytes();
      asm.address(distance, cells.address(-outside.first()));
      asm.subtract(distance, Objects.requireNonNull(generator.origin));
      asm.jumpIf(distance, condition, Immediate.number(width), target);
    } else {
      asm.jumpIf(condition, target);
    }
  }

  private void callWith(Expression argument, long wanted, Label routine) {
    context.demand.begin(argument, wanted, null);
    asm.load(context.width, asm.roles.accumulator(), processor.operand(argument));
    asm.call(routine);
  }

  @Override
  public void assign(Statement.Assign assign) {
    next += processor.assign(block.statements, next - 1, wanted()) - 1;
  }

  @Override
  public void let(Statement.Let let) {
    LiveValue value = evaluate(let.value(), wanted(), null);
    value.uses += block.uses[lets++];
    allocator.release(value);
    context.temporaries.define(let.index(), value);
  }

  @Override
  public void move(Statement.Move move) {
    cells.move(move.distance());
    cells.limitLag();
  }

  @Override
  public void read(Statement.Read read) {
    callWith(
        new Expression.Cell(read.offset()),
        0,
        read.peeks() ? context.streams.peek : context.streams.read);
    cells.forget(read.offset());
    asm.store(context.width, cells.address(read.offset()), asm.roles.accumulator());
  }

  @Override
  public void write(Statement.Write write) {
    callWith(write.value(), wanted(), context.streams.write);
  }

  @Override
  public void print(Statement.Print print) {
    if (!print.bytes().isEmpty()) {
      asm.address(asm.roles.accumulator(), context.data.constant(print.bytes(), 1));
      asm.constant(asm.roles.scratch(), print.bytes().length());
      asm.call(context.streams.print);
    }
  }

  @Override
  public void hang(Statement.Hang hang) {
    context.meter.enter(hang.span());
    asm.call(context.streams.hang);
    context.meter.leave();
  }

  @Override
  public void exhaust(Statement.Exhaust exhaust) {
    asm.jump(context.meter.towards(context.streams.exhaust));
  }

  @Override
  public void call(Statement.Call call) {
    allocator.spillAll();
    cells.settle(0);
    asm.call(generator.procedures.get(call.procedure()));
    cells.relocate(0);
  }

  @Override
  public void scan(Statement.Scan scan) {
    context.meter.enter(scan.span());
    processor.scan(scan);
    context.meter.leave();
    context.meter.count(scan.run() - 1);
    cells.relocate(cells.lag());
    cells.move((scan.run() - 1) * scan.stride());
    if (Demand.has(wanted(), scan.offset())) {
      // Unlike a load, a constant need not wait for the store that put it there.
      Register found = allocator.allocate();
      asm.constant(found, scan.until());
      cells.remember(scan.offset(), found);
    }
  }

  @Override
  public void sweep(Lowered.Sweep sweep) {
    inner++;
    if (!context.isCramped()) {
      context.meter.beginLongScan(sweep.span(), sweep.stride());
      processor.sweep(sweep);
      context.meter.endLongScan(sweep.stride());
      cells.relocate(cells.lag());
    }
  }

  @Override
  public void mark(Statement.Mark mark) {
    Operand home = context.marks.home(mark.index());
    asm.address(home instanceof Register own ? own : asm.roles.accumulator(), cells.address(0));
    if (home instanceof Address address) {
      asm.store(QWORD, address, asm.roles.accumulator());
    }
  }

  @Override
  public void seek(Statement.Seek seek) {
    asm.load(QWORD, asm.roles.pointer(), context.marks.home(seek.index()));
    cells.relocate(0);
  }

  @Override
  public void with(Lowered.With scope) {
    BlockPlan body = block.inner[inner++];
    int local = scope.first();
    for (Expression first : scope.values()) {
      LiveValue value = evaluate(first, body.wanted[0], null);
      allocator.settle(local, value);
      allocator.keep(local, value);
      context.flags.kept(value, local);
      notZero = isKnownNotZero(first) ? new Expression.Local(local) : notZero;
      local++;
    }
    new BlockEmitter(generator, body, notZero).emit();
    while (local > scope.first()) {
      allocator.drop(--local);
    }
    context.temporaries.releaseBorrowed(body, allocator);
  }

  @Override
  public void keep(Lowered.Keep keep) {
    Register pin = allocator.home(keep.index()) instanceof Register home ? home : null;
    LiveValue value = null;
    if (pin != null && keep.value() instanceof Expression.Constant constant) {
      allocator.vacate(pin);
      asm.constant(pin, constant.value());
    } else {
      value = evaluate(keep.value(), wanted(), pin);
      allocator.keep(keep.index(), value);
    }
    context.flags.kept(value, keep.index());
  }

  private int lockValues(boolean calls) {
    if (calls) {
      allocator.spillAll();
    }
    return allocator.lock();
  }

  /** Emits the block as an arm or a round, which ends with the lag that the other paths have. */
  private void emitPath(int lag) {
    emit();
    allocator.endPath();
    cells.settle(lag);
  }

  @Override
  public void branch(Statement.If branch) {
    BlockPlan then = block.inner[inner++];
    BlockPlan otherwise = block.inner[inner++];
    if (branch.condition() instanceof Expression.Outside
        && branch.otherwise().isEmpty()
        && branch.then().size() == 1
        && branch.then().get(0) instanceof Statement.Exhaust) {
      Label stop = context.meter.towards(context.streams.exhaust);
      jumpIf(branch.condition(), test(branch.condition(), 0), stop);
      return;
    }
    Condition condition = test(branch.condition(), wanted() | then.wanted[0] | otherwise.wanted[0]);
    int locks = lockValues(then.hasCalls || otherwise.hasCalls);
    boolean swap = then.statements.isEmpty();
    int lag = cells.lag();
    CellCache.State other = cells.save();
    Label join = new Label();
    jumpIf(branch.condition(), swap ? condition : condition.negate(), join);
    new BlockEmitter(generator, swap ? otherwise : then, swap ? null : branch.condition())
        .emitPath(lag);
    if (!swap && !otherwise.statements.isEmpty()) {
      Label secondArm = join;
      CellCache.State afterFirst = cells.save();
      join = new Label();
      asm.jump(join);
      asm.bind(secondArm);
      cells.restore(other);
      new BlockEmitter(generator, otherwise, null).emitPath(lag);
      other = afterFirst;
    }
    cells.follow(other, wanted(), allocator.free());
    asm.bind(join);
    cells.meet(other);
    allocator.unlock(locks);
    context.temporaries.releaseBorrowed(then, allocator);
    context.temporaries.releaseBorrowed(otherwise, allocator);
  }

  @Override
  public void loop(Statement.Loop loop) {
    until(Lowered.Until.of(loop));
  }

  /** The exits are tested once before the loop, and then at its bottom. */
  @Override
  public void until(Lowered.Until loop) {
    BlockPlan body = block.inner[inner++];
    int locks = lockValues(body.hasCalls);
    int lag = cells.lag();
    int scope = context.temporaries.enter();
    List<Exit> exits = new ArrayList<>();
    CellWords tests = CellWords.of(loop.exits(), context.machine.cellSize());
    for (Expression exit : tests.others()) {
      if (!isKnownNotZero(exit.negated())) {
        exits.add(leaveIf(exit, 0));
      }
    }
    leaveIfOccupied(tests, exits);
    allocator.endPath();
    cells.forgetCopies();
    // A loop that moves tends to be short, and would not repay the no-ops.
    boolean tight = !body.hasLoops && !body.moves && !context.isCramped();
    Label head = tight ? asm.aligned(LOOP_ALIGNMENT) : asm.here();
    context.meter.enter(loop.span());
    context.meter.beginRound();
    BlockEmitter round = new BlockEmitter(generator, body, null);
    round.emitPath(lag);
    context.meter.count(round.owed);
    int last = tests.others().size() - (tests.words().isEmpty() ? 1 : 0);
    for (int i = 0; i < last; i++) {
      exits.add(leaveIf(loop.exits().get(i), 0));
    }
    if (tests.words().isEmpty()) {
      jumpIf(loop.exits().get(last), test(loop.exits().get(last), 0).negate(), head);
    } else {
      leaveIfOccupied(tests, exits);
      asm.jump(head);
    }
    allocator.endPath();
    context.meter.leave();
    ladder(round.leaves, lag);
    for (Exit exit : exits) {
      arrive(exit);
    }
    context.temporaries.leave(scope);
    allocator.unlock(locks);
    context.temporaries.releaseBorrowed(body, allocator);
  }

  @Override
  public void leave(Lowered.Leave leave) {
    for (Expression exit : leave.exits()) {
      if (!LeafSelector.isZero(exit)) {
        leaves.add(leaveIf(exit, wanted()));
      }
    }
    if (block.isQuiet) {
      owed++;
    } else {
      context.meter.count(1);
    }
  }

  private Exit leaveIf(Expression exit, long wanted) {
    Label label = new Label();
    jumpIf(exit, test(exit, wanted), label);
    return new Exit(label, cells.lag(), owed, cells.save());
  }

  private void leaveIfOccupied(CellWords tests, List<Exit> exits) {
    for (Map.Entry<Long, List<Integer>> words : tests.words().entrySet()) {
      Label label = new Label();
      asm.jumpIf(processor.testWords(words.getValue(), words.getKey()), label);
      exits.add(new Exit(label, cells.lag(), owed, cells.save()));
    }
  }

  private void arrive(Exit exit) {
    asm.bind(exit.label);
    cells.meet(exit.state);
  }

  /** The pointer's register moves once a round, so early exits make up the difference here. */
  private void ladder(List<Exit> rungs, int lag) {
    if (rungs.isEmpty()) {
      return;
    }
    Label end = new Label();
    asm.jump(end);
    for (int i = rungs.size() - 1; i >= 0; i--) {
      arrive(rungs.get(i));
      cells.advanceRegister(rungs.get(i).lag - (i == 0 ? lag : rungs.get(i - 1).lag));
      context.meter.count(rungs.get(i).owed - (i == 0 ? 0 : rungs.get(i - 1).owed));
    }
    asm.bind(end);
  }

  private boolean isKnownNotZero(@Nullable Expression expression) {
    return (expression instanceof Expression.Cell || expression instanceof Expression.Local)
        && expression.equals(notZero);
  }
}
