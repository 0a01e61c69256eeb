package dev.bf.backend.wasm.internal;

import dev.bf.ir.CellSize;
import dev.bf.ir.Eof;
import dev.bf.ir.Expression;
import dev.bf.ir.Lowered;
import dev.bf.ir.Statement;
import dev.bf.lower.CellCopies;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the statements of one function, which takes the pointer and returns it. */
final class FunctionWriter implements Statement.Visitor {
  final WasmTranslation translation;
  final WasmCode code;
  final Pointer pointer;
  final Values values;

  /** How many loops are open, counting those of the callers. */
  int depth;

  private final WasmMemory memory;
  private final Wasi wasi;
  private final CellCopies copies;
  private @Nullable LoopWriter innermost;

  /** For a function whose callers pass a pointer that strays so far. */
  FunctionWriter(WasmTranslation translation, int depth, Stray stray) {
    this.translation = translation;
    this.depth = depth;
    memory = translation.memory;
    wasi = translation.wasi;
    code = new WasmCode(1);
    pointer = new Pointer(translation, code, stray);
    values = new Values(code, memory);
    copies = values.copies;
  }

  static WasmCode procedure(WasmTranslation translation, List<Statement> body, int depth) {
    FunctionWriter writer = new FunctionWriter(translation, depth, Pointer.HANDED_OVER);
    writer.visitAll(body);
    return writer.pointer.finish();
  }

  @Override
  public void assign(Statement.Assign assign) {
    code.get(Pointer.LOCAL);
    values.store(assign.offset(), assign.value().accept(values));
  }

  @Override
  public void let(Statement.Let let) {
    values.exact(let.value()).set(values.variable(let.index()));
  }

  @Override
  public void keep(Lowered.Keep keep) {
    values.exact(keep.value()).set(values.variable(Shape.FIRST_LOCAL + keep.index()));
  }

  @Override
  public void move(Statement.Move move) {
    pointer.move(move.distance());
    copies.moved(move.distance());
  }

  @Override
  public void read(Statement.Read read) {
    code.get(Pointer.LOCAL);
    callFunction(read.peeks() ? wasi.peek() : wasi.read)
        .tee(code.scratch(WasmType.I32))
        .toValue(memory.size());
    if (translation.eof == Eof.UNCHANGED && !read.peeks()) {
      values.cell(new Expression.Cell(read.offset()));
      code.get(code.scratch(WasmType.I32)).plus(1).op(Op.SELECT);
    }
    values.store(read.offset(), false);
  }

  @Override
  public void write(Statement.Write write) {
    write.value().accept(values);
    if (memory.size() == CellSize.BITS_64) {
      code.op(Op.WRAP_I64);
    }
    callFunction(wasi.put);
  }

  @Override
  public void print(Statement.Print print) {
    if (!print.bytes().isEmpty()) {
      code.constant(translation.module.address(print.bytes())).constant(print.bytes().length());
      callFunction(wasi.print);
    }
  }

  @Override
  public void loop(Statement.Loop loop) {
    new LoopWriter(this, Lowered.Until.of(loop), translation.shape(loop)).write();
  }

  @Override
  public void until(Lowered.Until loop) {
    new LoopWriter(this, loop, translation.shape(loop)).write();
  }

  void visitBody(LoopWriter loop, List<Statement> body) {
    LoopWriter outer = innermost;
    innermost = loop;
    depth++;
    visitAll(body);
    depth--;
    innermost = outer;
  }

  @Override
  public void leave(Lowered.Leave leave) {
    Objects.requireNonNull(innermost).leaveIfAny(leave.exits());
  }

  @Override
  public void branch(Statement.If branch) {
    values.test(branch.condition(), true).then();
    CellCopies otherwise = copies.fork();
    Stray before = pointer.stray();
    visitAll(branch.then());
    CellCopies then = copies.fork();
    Stray afterThen = pointer.stray();
    copies.switchTo(otherwise);
    pointer.assume(before);
    if (!branch.otherwise().isEmpty()) {
      code.op(Op.ELSE);
      visitAll(branch.otherwise());
    }
    code.end();
    copies.join(then);
    pointer.assume(pointer.stray().or(afterThen));
  }

  @Override
  public void scan(Statement.Scan scan) {
    new ScanWriter(translation, code, pointer).write(scan);
    copies.forget();
  }

  @Override
  public void call(Statement.Call call) {
    pointer.handOver();
    code.get(Pointer.LOCAL);
    callFunction(translation.callee(call, depth)).set(Pointer.LOCAL);
    pointer.assume(Stray.NONE);
  }

  /** V8 would spill the copies around a call. */
  private WasmCode callFunction(int function) {
    copies.forget();
    return code.call(function);
  }

  @Override
  public void hang(Statement.Hang hang) {
    code.call(wasi.hang);
  }

  @Override
  public void exhaust(Statement.Exhaust exhaust) {
    code.call(wasi.exhausted).op(Op.UNREACHABLE);
  }

  @Override
  public void mark(Statement.Mark mark) {
    pointer.handOver();
    code.constant(0).get(Pointer.LOCAL).access(Op.STORE, memory.mark(mark.index()));
  }

  @Override
  public void seek(Statement.Seek seek) {
    code.constant(0).access(Op.LOAD, memory.mark(seek.index())).set(Pointer.LOCAL);
    pointer.assume(Pointer.HANDED_OVER);
    copies.forget();
  }
}
