package dev.bf.jvm;

import static dev.bf.jvm.JvmAssembler.POINTER;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.L2I;

import dev.bf.ir.Expression;
import dev.bf.ir.Lowered;
import dev.bf.ir.Statement;
import dev.bf.jvm.JvmAssembler.Variable;
import dev.bf.lower.CellCopies;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;

/** Writes a procedure as the body of a method. */
final class ProcedureWriter implements Statement.Visitor {
  /** A string constant holds 65,535 bytes, and a character below 256 takes up to two. */
  static final int PRINT_CHUNK = 32_767;

  private static final int COPIES = 16;

  private final JvmAssembler code;
  private final CellCopies copies = new CellCopies(COPIES);
  private final ExpressionWriter values;
  private @Nullable OpenLoop innermost;

  private ProcedureWriter(JvmAssembler code) {
    this.code = code;
    values = new ExpressionWriter(code, copies);
  }

  static void write(List<Statement> procedure, JvmAssembler code) {
    code.begin();
    new ProcedureWriter(code).visitAll(procedure);
    code.end();
  }

  @Override
  public void assign(Statement.Assign assign) {
    values.push(assign.value());
    values.store(assign.offset());
  }

  @Override
  public void let(Statement.Let let) {
    values.push(let.value());
    code.access(ISTORE, Variable.TEMPORARY, let.index());
  }

  @Override
  public void keep(Lowered.Keep keep) {
    values.push(keep.value());
    code.access(ISTORE, Variable.LOCAL, keep.index());
  }

  @Override
  public void move(Statement.Move move) {
    code.move(move.distance());
    copies.moved(move.distance());
  }

  @Override
  public void read(Statement.Read read) {
    String routine = read.peeks() ? "peek" : "read";
    code.beginCall();
    values.push(new Expression.Cell(read.offset()));
    if (code.isLong()) {
      code.callState(routine, "(J)J");
    } else {
      code.emit(I2L);
      code.callState(routine, "(J)J");
      code.emit(L2I);
    }
    code.wrap();
    values.store(read.offset());
  }

  @Override
  public void write(Statement.Write write) {
    code.beginCall();
    values.push(write.value());
    if (code.isLong()) {
      code.emit(L2I);
    }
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

  @Override
  public void loop(Statement.Loop loop) {
    until(Lowered.Until.of(loop));
  }

  /** The tests stand both before the body and after it, so that each has its own profile. */
  @Override
  public void until(Lowered.Until loop) {
    OpenLoop outer = innermost;
    OpenLoop open = new OpenLoop(loop);
    innermost = open;
    Label body = new Label();
    int line = code.enter(loop);
    code.countEntry(loop);
    open.test(true, open.exit);
    open.noteExit();
    code.place(body);
    code.step(loop, true);
    visitAll(loop.body());
    open.test(false, body);
    copies.join(open.noteExit());
    code.place(open.exit);
    code.resume(line);
    innermost = outer;
  }

  /** The limit on steps is looked at once a round. */
  @Override
  public void leave(Lowered.Leave leave) {
    OpenLoop open = Objects.requireNonNull(innermost);
    open.leaveIfAny(leave.exits());
    code.step(open.loop, false);
  }

  @Override
  public void branch(Statement.If branch) {
    Label otherwise = new Label();
    Label end = new Label();
    values.jump(branch.condition(), false, otherwise);
    CellCopies before = copies.fork();
    visitAll(branch.then());
    if (!branch.otherwise().isEmpty()) {
      code.jump(GOTO, end);
    }
    CellCopies afterThen = copies.fork();
    copies.switchTo(before);
    code.place(otherwise);
    visitAll(branch.otherwise());
    copies.join(afterThen);
    code.place(end);
  }

  @Override
  public void call(Statement.Call call) {
    code.beginCall();
    code.load(POINTER);
    ProgramLoader.call(code.method(), call.procedure());
    code.endCall();
    copies.forget();
  }

  @Override
  public void hang(Statement.Hang hang) {
    int line = code.enter(hang);
    code.beginCall();
    code.callState("hang", "()V");
    code.resume(line);
  }

  @Override
  public void exhaust(Statement.Exhaust exhaust) {
    code.beginCall();
    code.callState("exhaust", "()V");
  }

  @Override
  public void scan(Statement.Scan scan) {
    int line = code.enter(scan);
    new JvmScanWriter(scan, code).write();
    code.resume(line);
    copies.forget();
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
    copies.forget();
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
    if (innermost != null && innermost.loop.resumable()) {
      // The loop around it grows the tape, so this one holds no call.
      code.jumpOnTape(check.right(), false, innermost.exit);
      innermost.noteExit();
    } else {
      code.checkTape(check.right());
    }
  }

  /** A loop that is being written. */
  private final class OpenLoop {
    final Lowered.Until loop;
    final Label exit = new Label();

    /** The copies that all ways out have. */
    private @Nullable CellCopies atExit;

    OpenLoop(Lowered.Until loop) {
      this.loop = loop;
    }

    /**
     * Tests the exits before a round, and jumps if the last holds, or else if it does not. The
     * round starts with a copy of the cell that this one tests, and of no other.
     */
    void test(boolean when, Label target) {
      int last = loop.exits().size() - 1;
      leaveIfAny(loop.exits().subList(0, last));
      Expression condition = loop.exits().get(last);
      if (condition.negated() instanceof Expression.Cell cell) {
        values.keepOnly(cell);
        values.jump(condition, when, target);
      } else {
        values.jump(condition, when, target);
        copies.forget();
      }
    }

    void leaveIfAny(List<Expression> conditions) {
      for (Expression condition : conditions) {
        values.jump(condition, true, exit);
        noteExit();
      }
    }

    CellCopies noteExit() {
      atExit = atExit == null ? copies.fork() : atExit;
      atExit.join(copies);
      return atExit;
    }
  }
}
