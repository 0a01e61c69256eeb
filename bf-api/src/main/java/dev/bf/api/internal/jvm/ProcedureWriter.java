package dev.bf.api.internal.jvm;

import static dev.bf.api.internal.jvm.Assembler.POINTER;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;

import dev.bf.ir.Statement;
import dev.bf.spi.Footprint;
import dev.bf.spi.Search;
import dev.bf.spi.Walk;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;

/** Writes a procedure as the body of a method. */
final class ProcedureWriter implements Statement.Visitor {
  /** A string constant holds 65,535 bytes, and a character below 256 takes up to two. */
  static final int PRINT_CHUNK = 32_767;

  final Assembler code;
  final Cells cells;
  final ExpressionWriter values;

  private ProcedureWriter(Assembler code) {
    this.code = code;
    cells = new Cells(code);
    values = new ExpressionWriter(code, cells);
  }

  static void write(List<Statement> procedure, Assembler code) {
    code.begin();
    new ProcedureWriter(code).visitAll(procedure);
    code.end();
  }

  @Override
  public void assign(Statement.Assign assign) {
    values.push(assign.value());
    cells.set(assign.offset());
  }

  @Override
  public void let(Statement.Let let) {
    values.push(let.value());
    code.store(ExpressionWriter.localOfTemporary(let.index()));
  }

  @Override
  public void move(Statement.Move move) {
    code.move(move.distance());
    cells.moved(move.distance());
  }

  @Override
  public void read(Statement.Read read) {
    code.beginCall();
    cells.get(read.offset());
    code.callState("read", "(I)I");
    code.wrap();
    cells.set(read.offset());
  }

  @Override
  public void write(Statement.Write write) {
    code.beginCall();
    values.push(write.value());
    code.callState("write", "(I)V");
  }

  @Override
  public void print(Statement.Print print) {
    String bytes = print.bytes();
    for (int start = 0; start < bytes.length(); start += PRINT_CHUNK) {
      code.beginCall();
      code.method()
          .visitLdcInsn(bytes.substring(start, Math.min(bytes.length(), start + PRINT_CHUNK)));
      code.callState("print", "(Ljava/lang/String;)V");
    }
  }

  /** The test stands both before the body and after it, so that each has its own profile. */
  @Override
  public void loop(Statement.Loop loop) {
    Label exit = new Label();
    code.countEntry(loop);
    Walks walks = Walks.of(loop);
    Walk walk = walks.whole();
    Search search = code.isProfiling() ? null : Search.of(loop);
    if (walk != null) {
      test(loop, true, IFEQ, exit);
      new WalkWriter(this, loop, walk).writeLoop();
      cells.forget();
    } else if (search != null && ScanWriter.goesByWords(search.stride(), code.size())) {
      test(loop, true, IFEQ, exit);
      ScanWriter.writeRun(loop.offset(), search, code);
      cells.forget();
    } else {
      repeat(loop, walks, exit);
    }
    code.place(exit);
  }

  private void repeat(Statement.Loop loop, Walks walks, Label exit) {
    Footprint footprint = cells.arePinned() ? null : Footprint.of(loop, Cells.LOCALS);
    boolean inLocals = cells.arePinned() || footprint != null;
    test(loop, inLocals, IFEQ, exit);
    int[] skipped = cells.snapshot();
    if (footprint != null) {
      cells.pin(footprint);
    }
    Label body = new Label();
    code.place(body);
    code.step(loop, true);
    Statement.If choice = walks.choice();
    if (choice == null) {
      visitAll(loop.body());
    } else {
      branch(choice, arm(loop, walks.then()), arm(loop, walks.otherwise()));
      visitAll(loop.body().subList(1, loop.body().size()));
    }
    test(loop, inLocals, IFNE, body);
    if (footprint != null) {
      cells.unpin(footprint);
    }
    cells.merge(skipped);
  }

  private @Nullable WalkWriter arm(Statement.Loop loop, @Nullable Walk walk) {
    return walk == null ? null : new WalkWriter(this, loop, walk);
  }

  private void test(Statement.Loop loop, boolean keepCells, int opcode, Label target) {
    if (keepCells) {
      cells.get(loop.offset());
    } else {
      cells.keepOnly(loop.offset());
    }
    code.jump(opcode, target);
  }

  @Override
  public void branch(Statement.If branch) {
    branch(branch, null, null);
  }

  private void branch(
      Statement.If branch, @Nullable WalkWriter thenWalk, @Nullable WalkWriter otherwiseWalk) {
    Label otherwise = new Label();
    Label end = new Label();
    values.jumpUnless(branch.condition(), otherwise);
    int[] before = cells.snapshot();
    path(branch.then(), thenWalk);
    if (!branch.otherwise().isEmpty()) {
      code.jump(GOTO, end);
    }
    int[] afterThen = cells.snapshot();
    cells.restore(before);
    code.place(otherwise);
    path(branch.otherwise(), otherwiseWalk);
    cells.merge(afterThen);
    code.place(end);
  }

  private void path(List<Statement> arm, @Nullable WalkWriter walk) {
    if (walk == null) {
      visitAll(arm);
    } else {
      walk.writeArm();
    }
  }

  @Override
  public void call(Statement.Call call) {
    code.beginCall();
    code.load(POINTER);
    ProgramLoader.call(code.method(), call.procedure());
    code.endCall();
    cells.forget();
  }

  @Override
  public void hang(Statement.Hang hang) {
    code.beginCall();
    code.callState("hang", "()V");
  }

  @Override
  public void scan(Statement.Scan scan) {
    new ScanWriter(scan, code).write();
    cells.forget();
  }

  @Override
  public void mark(Statement.Mark mark) {
    code.pushField("marks", "[I");
    code.push(mark.index());
    code.load(POINTER);
    code.emit(IASTORE);
  }

  @Override
  public void seek(Statement.Seek seek) {
    code.pushField("marks", "[I");
    code.push(seek.index());
    code.emit(IALOAD);
    code.store(POINTER);
    cells.forget();
  }

  @Override
  public void probe(Statement.Probe probe) {
    code.beginCall();
    code.load(POINTER);
    code.push(probe.span().start());
    code.push(probe.span().end());
    code.callState("probe", "(III)V");
  }

  @Override
  public void check(Statement.Check check) {
    code.checkTape(check.right());
  }
}
