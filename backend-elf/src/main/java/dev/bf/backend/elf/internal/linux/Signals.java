package dev.bf.backend.elf.internal.linux;

import static dev.bf.backend.elf.internal.code.Condition.EQUAL;
import static dev.bf.backend.elf.internal.code.Condition.NOT_EQUAL;
import static dev.bf.backend.elf.internal.code.Immediate.number;
import static dev.bf.backend.elf.internal.code.Width.QWORD;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Data;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.NativeAssembler;
import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.backend.elf.internal.code.Register;

/**
 * The runtime's signal handling. A signal that asks the program to stop is put off until the output
 * is written, and then takes its usual course.
 */
final class Signals {
  private static final int SIGHUP = 1;
  private static final int SIGINT = 2;
  private static final int SIGQUIT = 3;
  private static final int SIGSEGV = 11;
  private static final int SIGPIPE = 13;
  private static final int SIGALRM = 14;
  private static final int SIGTERM = 15;
  private static final int SIGXFSZ = 25;
  private static final int SIGPROF = 27;
  private static final int SIG_DFL = 0;
  private static final int SIG_IGN = 1;
  private static final int SIG_UNBLOCK = 1;
  private static final int SA_SIGINFO = 4;
  private static final int SA_RESTORER = 0x0400_0000;
  private static final int SA_RESTART = 0x1000_0000;
  private static final int SA_NODEFER = 0x4000_0000;
  private static final int ITIMER_REAL = 0;
  private static final int ACTION_BYTES = 32;

  /** How long a program that was asked to stop waits for its output to be taken. */
  private static final int GRACE_SECONDS = 2;

  private static final int TICK_MICROSECONDS = 50_000;

  private final NativeAssembler asm;
  private final Data data;
  private final Kernel kernel;
  private final Register value;
  private final Register scratch;
  private final Label die = new Label();
  private final Label restorer = new Label();

  /** The signal to die by, or zero. */
  private final Address caught;

  private final Address deferring;

  /** A {@code sigaction}: the handler, the flags, the restorer, and a mask that blocks nothing. */
  private final Address action;

  Signals(NativeAssembler asm, Data data, Kernel kernel) {
    this.asm = asm;
    this.data = data;
    this.kernel = kernel;
    value = asm.roles.accumulator();
    scratch = asm.roles.scratch();
    caught = data.variable(Long.BYTES);
    deferring = data.variable(Long.BYTES);
    action = data.variable(ACTION_BYTES);
  }

  /** Begins code that a handler must not enter again, as it could not tell what was written. */
  void defer() {
    asm.store(QWORD, deferring, number(1));
  }

  /** Ends such code, and the program too if a signal has come. */
  void resume() {
    asm.store(QWORD, deferring, number(0));
    dieIfCaught();
  }

  void dieIfCaught() {
    asm.jumpIf(caught, NOT_EQUAL, number(0), die);
  }

  void emitRoutines() {
    asm.bind(restorer);
    kernel.call(Syscall.RT_SIGRETURN);
    asm.bind(die);
    asm.load(QWORD, scratch, caught);
    setAction(scratch, number(SIG_DFL));
    kernel.call(Syscall.GETPID);
    asm.load(QWORD, scratch, caught);
    kernel.call(Syscall.KILL, value, scratch);
    // The first process of a container survives that.
    asm.load(QWORD, value, caught);
    kernel.call(Syscall.EXIT_GROUP, Address.at(value, 128));
  }

  /** Ends the program as a fault does that nothing handles. */
  void crash() {
    asm.store(QWORD, caught, number(SIGSEGV));
    asm.jump(die);
  }

  /** Code that runs once, at the start. */
  void install(Label onFault, Label onStop) {
    catchFaults(onFault, SA_NODEFER, 1 << (SIGALRM - 1));
    Address inherited = data.variable(ACTION_BYTES);
    for (int signal : new int[] {SIGHUP, SIGINT, SIGTERM}) {
      Label ignored = new Label();
      kernel.call(Syscall.RT_SIGACTION, number(signal), number(0), inherited, number(Long.BYTES));
      asm.jumpIf(inherited, EQUAL, number(SIG_IGN), ignored);
      handle(signal, onStop);
      asm.bind(ignored);
    }
    // Passing a limit on file size is then a failed write like any other.
    setAction(number(SIGXFSZ), number(SIG_IGN));
  }

  /** The same for a hosted program, which leaves a terminal's signals to its host. */
  void installForHost(Label onFault, Label onCpu, Label onStop) {
    catchFaults(onFault, SA_RESTART, 1 << (SIGPROF - 1) | 1 << (SIGTERM - 1));
    handle(SIGPROF, onCpu);
    handle(SIGTERM, onStop);
    for (int signal : new int[] {SIGHUP, SIGINT, SIGQUIT}) {
      setAction(number(signal), number(SIG_IGN));
    }
  }

  /** Also sets the flags of all handlers, and unblocks a set of other signals. */
  private void catchFaults(Label onFault, int flags, int others) {
    asm.store(QWORD, action.plus(Long.BYTES), number(SA_SIGINFO | SA_RESTORER | flags));
    asm.address(value, restorer);
    asm.store(QWORD, action.plus(2 * Long.BYTES), value);
    handle(SIGSEGV, onFault);
    Address needed = data.constant(1 << (SIGSEGV - 1) | others);
    kernel.call(Syscall.RT_SIGPROCMASK, number(SIG_UNBLOCK), needed, number(0), number(Long.BYTES));
  }

  /** Code that asks this program to stop. */
  void raiseStop() {
    kernel.call(Syscall.GETPID);
    kernel.call(Syscall.KILL, value, number(SIGTERM));
  }

  /** Emits the handler of requests to stop, given a routine that flushes and {@link #resume}s. */
  void emitStopHandler(Label flush) {
    Label back = new Label();
    asm.jumpIf(caught, NOT_EQUAL, number(0), back);
    asm.store(QWORD, caught, kernel.argument(0));
    // The reader may have had the same signal.
    setAction(number(SIGPIPE), number(SIG_IGN));
    // This also ends any ticks.
    setTimer(GRACE_SECONDS, 0);
    handle(SIGALRM, die);
    asm.jumpIf(deferring, EQUAL, number(0), flush);
    asm.bind(back);
    asm.ret();
  }

  /** Code that has a routine called twenty times a second, except while signals are deferred. */
  void tick(Label routine) {
    Label back = new Label();
    Label start = new Label();
    asm.jump(start);
    Label onTick = asm.here();
    asm.jumpIf(deferring, NOT_EQUAL, number(0), back);
    defer();
    asm.call(routine);
    resume();
    asm.bind(back);
    asm.ret();
    asm.bind(start);
    handle(SIGALRM, onTick);
    setTimer(0, TICK_MICROSECONDS);
  }

  /** Raises SIGALRM after a time, and again each time that it has passed. */
  private void setTimer(int seconds, int microseconds) {
    String time =
        Data.littleEndian(seconds, Long.BYTES) + Data.littleEndian(microseconds, Long.BYTES);
    kernel.call(
        Syscall.SETITIMER, number(ITIMER_REAL), data.constant(time + time, Long.BYTES), number(0));
  }

  private void handle(int signal, Label handler) {
    asm.address(value, handler);
    setAction(number(signal), value);
  }

  private void setAction(Operand signal, Operand handler) {
    asm.store(QWORD, action, handler);
    kernel.call(Syscall.RT_SIGACTION, signal, action, number(0), number(Long.BYTES));
  }
}
