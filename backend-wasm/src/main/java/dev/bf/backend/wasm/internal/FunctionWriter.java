package dev.bf.backend.wasm.internal;

import dev.bf.ir.Statement;
import java.util.List;
import java.util.Map;

/** Writes the statements of one function, which takes the pointer and returns it. */
final class FunctionWriter implements Statement.Visitor {
  final Translation translation;
  final Code code;
  final Pointer pointer;
  final Cells cells;
  final Values values;
  final LoopWriter loops;

  private final Memory memory;
  private final Wasi wasi;
  private final ScanWriter scans;

  /**
   * @param temporaries the parameters after the pointer
   * @param depth how many loops the callers have open
   * @param stray a bound for the pointer that the callers pass
   */
  FunctionWriter(Translation translation, List<Integer> temporaries, int depth, Stray stray) {
    this.translation = translation;
    memory = translation.memory;
    wasi = translation.wasi;
    code = new Code(1 + temporaries.size());
    pointer = new Pointer(translation, code, stray);
    cells = new Cells(code, memory);
    values = new Values(code, cells, memory.size(), temporaries);
    scans = new ScanWriter(translation, code, pointer);
    loops = new LoopWriter(this, scans, depth);
  }

  static Code procedure(Translation translation, List<Statement> body, int depth) {
    FunctionWriter writer = new FunctionWriter(translation, List.of(), depth, Pointer.HANDED_OVER);
    writer.visitAll(body);
    return writer.pointer.finish();
  }

  @Override
  public void assign(Statement.Assign assign) {
    values.assign(assign.offset(), assign.value());
  }

  @Override
  public void let(Statement.Let let) {
    values.exact(let.value()).set(values.local(let.index()));
  }

  @Override
  public void move(Statement.Move move) {
    move(move.distance());
  }

  void move(int distance) {
    pointer.move(distance);
    cells.shift(distance);
  }

  @Override
  public void read(Statement.Read read) {
    cells.beginStore(read.offset());
    values.cell(read.offset());
    callFunction(wasi.read);
    cells.endStore(read.offset(), true);
  }

  @Override
  public void write(Statement.Write write) {
    values.loose(write.value());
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
    loops.write(loop);
  }

  @Override
  public void branch(Statement.If branch) {
    choose(branch, () -> visitAll(branch.then()), () -> visitAll(branch.otherwise()));
  }

  /** Writes an if, with actions that write its arms. */
  void choose(Statement.If branch, Runnable then, Runnable otherwise) {
    values.exact(branch.condition()).then();
    Map<Integer, Cells.Copy> otherCopies = cells.fork();
    Stray before = pointer.stray();
    then.run();
    Stray afterThen = pointer.stray();
    pointer.assume(before);
    if (!branch.otherwise().isEmpty()) {
      code.op(Op.ELSE);
      otherCopies = cells.switchTo(otherCopies);
      otherwise.run();
    }
    code.end();
    cells.join(otherCopies);
    pointer.assume(pointer.stray().or(afterThen));
  }

  @Override
  public void scan(Statement.Scan scan) {
    scans.write(scan);
    cells.forgetCopies();
  }

  @Override
  public void call(Statement.Call call) {
    pointer.handOver();
    code.get(Pointer.LOCAL);
    callFunction(translation.callee(call, loops.depth())).set(Pointer.LOCAL);
    pointer.assume(Stray.NONE);
  }

  private Code callFunction(int function) {
    cells.forgetCopies();
    return code.call(function);
  }

  @Override
  public void hang(Statement.Hang hang) {
    code.call(wasi.hang);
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
    cells.forgetCopies();
  }
}
