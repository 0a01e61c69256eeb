package dev.bf.backend.elf.internal;

import static dev.bf.backend.elf.internal.x86.Instruction.ADD;
import static dev.bf.backend.elf.internal.x86.Instruction.CMP;
import static dev.bf.backend.elf.internal.x86.Instruction.MOV;
import static dev.bf.backend.elf.internal.x86.Register.R10;
import static dev.bf.backend.elf.internal.x86.Register.RAX;
import static dev.bf.backend.elf.internal.x86.Register.RBP;
import static dev.bf.backend.elf.internal.x86.Register.RDI;
import static dev.bf.backend.elf.internal.x86.Register.RDX;
import static dev.bf.backend.elf.internal.x86.Register.RSI;
import static dev.bf.backend.elf.internal.x86.Register.RSP;
import static dev.bf.backend.elf.internal.x86.Width.BYTE;
import static dev.bf.backend.elf.internal.x86.Width.DWORD;
import static dev.bf.backend.elf.internal.x86.Width.QWORD;

import dev.bf.backend.elf.internal.x86.Assembler;
import dev.bf.backend.elf.internal.x86.Condition;
import dev.bf.backend.elf.internal.x86.Label;
import dev.bf.backend.elf.internal.x86.Memory;

/**
 * The runtime's signal handling. A signal that asks the program to stop is put off until the output
 * is written, and then takes its usual course.
 */
final class Signals {
  private static final int SIGHUP = 1;
  private static final int SIGINT = 2;
  private static final int SIGSEGV = 11;
  private static final int SIGPIPE = 13;
  private static final int SIGALRM = 14;
  private static final int SIGTERM = 15;
  private static final int SIGXFSZ = 25;
  private static final int SIG_DFL = 0;
  private static final int SIG_IGN = 1;
  private static final int SIG_UNBLOCK = 1;
  private static final int SA_SIGINFO = 4;
  private static final int SA_RESTORER = 0x0400_0000;
  private static final int SA_NODEFER = 0x4000_0000;
  private static final int ACTION_BYTES = 32;

  /** How long a program that was asked to stop waits for its output to be taken. */
  private static final int GRACE_SECONDS = 2;

  private static final int ITIMER_REAL = 0;
  private static final int TICK_MICROSECONDS = 50_000;

  private final Assembler asm;
  private final Label die = new Label();

  /** The signal to die by, or zero. */
  private final Memory caught;

  private final Memory deferring;

  Signals(Assembler asm, Data data) {
    this.asm = asm;
    caught = data.variable(Integer.BYTES);
    deferring = data.variable(1);
  }

  /** Begins code that a handler must not enter again, as it could not tell what was written. */
  void defer() {
    asm.emit(MOV, BYTE, deferring, 1);
  }

  /** Ends such code, and the program too if a signal has come. */
  void resume() {
    asm.emit(MOV, BYTE, deferring, 0);
    dieIfCaught();
  }

  void dieIfCaught() {
    asm.emit(CMP, DWORD, caught, 0);
    asm.jumpIf(Condition.NOT_EQUAL, die);
  }

  void emitRoutines() {
    asm.bind(die);
    asm.constant(RBP, SIG_DFL);
    asm.load(DWORD, RDI, caught);
    setAction();
    Syscall.GETPID.emit(asm);
    asm.load(DWORD, RDI, RAX);
    asm.load(DWORD, RSI, caught);
    Syscall.KILL.emit(asm);
    // The first process of a container survives that.
    asm.load(DWORD, RDI, caught);
    asm.emit(ADD, DWORD, RDI, 128);
    Syscall.EXIT_GROUP.emit(asm);
  }

  /**
   * Code that runs once, at the start.
   *
   * @param flush the routine that writes the output, between {@link #defer} and {@link #resume}
   * @param onFault emits code that gets a fault's {@code siginfo} in rsi, and falls through if the
   *     fault is none of its business
   */
  void install(Label flush, Runnable onFault) {
    Label faults = beginHandler();
    onFault.run();
    asm.emit(MOV, DWORD, caught, SIGSEGV);
    asm.jump(die);
    endHandler(faults);
    setAction(SIGSEGV);
    asm.constant(RAX, 1 << (SIGSEGV - 1) | 1 << (SIGALRM - 1));
    asm.push(RAX);
    asm.load(QWORD, RSI, RSP);
    asm.constant(RDX, 0);
    asm.constant(R10, Long.BYTES);
    Syscall.RT_SIGPROCMASK.emit(asm, SIG_UNBLOCK);

    Label stops = beginHandler();
    emitStopHandler(flush);
    endHandler(stops);
    setActionUnlessIgnored(SIGHUP);
    setActionUnlessIgnored(SIGINT);
    setActionUnlessIgnored(SIGTERM);

    // Passing a limit on file size is then a failed write like any other.
    ignore(SIGXFSZ);
  }

  private void emitStopHandler(Label flush) {
    Label back = new Label();
    asm.emit(CMP, DWORD, caught, 0);
    asm.jumpIf(Condition.NOT_EQUAL, back);
    asm.emit(MOV, DWORD, caught, RDI);
    // The reader may have had the same signal.
    ignore(SIGPIPE);
    // This also ends any ticks.
    Syscall.ALARM.emit(asm, GRACE_SECONDS);
    Label alarm = beginHandler();
    asm.jump(die);
    endHandler(alarm);
    setAction(SIGALRM);
    asm.emit(CMP, BYTE, deferring, 0);
    asm.jumpIf(Condition.EQUAL, flush);
    asm.bind(back);
    returnFromHandler();
  }

  /** Code that has a routine called twenty times a second, except while signals are deferred. */
  void tick(Label routine) {
    Label back = new Label();
    Label ticks = beginHandler();
    asm.emit(CMP, BYTE, deferring, 0);
    asm.jumpIf(Condition.NOT_EQUAL, back);
    defer();
    asm.call(routine);
    resume();
    asm.bind(back);
    returnFromHandler();
    endHandler(ticks);
    setAction(SIGALRM);
    // The first delay and the period, each as microseconds and seconds.
    asm.constant(RAX, TICK_MICROSECONDS);
    asm.constant(RDX, 0);
    for (int time = 0; time < 2; time++) {
      asm.push(RAX);
      asm.push(RDX);
    }
    asm.load(QWORD, RSI, RSP);
    Syscall.SETITIMER.emit(asm, ITIMER_REAL);
  }

  private void returnFromHandler() {
    // Drops the address of the restorer, and does its work.
    asm.pop(RAX);
    Syscall.RT_SIGRETURN.emit(asm);
  }

  /** Calls past the code that follows, which pushes that code's address. */
  private Label beginHandler() {
    Label end = new Label();
    asm.call(end);
    return end;
  }

  /** Leaves the handler's address in rbp. */
  private void endHandler(Label end) {
    asm.bind(end);
    asm.pop(RBP);
  }

  private void ignore(int signal) {
    asm.constant(RBP, SIG_IGN);
    setAction(signal);
  }

  private void setActionUnlessIgnored(int signal) {
    Label ignored = new Label();
    asm.emit(ADD, QWORD, RSP, -ACTION_BYTES);
    asm.load(QWORD, RDX, RSP);
    asm.constant(R10, Long.BYTES);
    Syscall.RT_SIGACTION.emit(asm, signal, 0);
    asm.emit(CMP, QWORD, Memory.at(RSP, 0), SIG_IGN);
    asm.jumpIf(Condition.EQUAL, ignored);
    setAction(signal);
    asm.bind(ignored);
    asm.emit(ADD, QWORD, RSP, ACTION_BYTES);
  }

  private void setAction(int signal) {
    asm.constant(RDI, signal);
    setAction();
  }

  /** Makes rbp the handler of the signal in edi. A handler blocks no signal. */
  private void setAction() {
    asm.constant(RDX, 0);
    asm.push(RDX);
    asm.push(RDX);
    asm.constant(RAX, SA_SIGINFO | SA_RESTORER | SA_NODEFER);
    asm.push(RAX);
    asm.push(RBP);
    asm.load(QWORD, RSI, RSP);
    asm.constant(R10, Long.BYTES);
    Syscall.RT_SIGACTION.emit(asm);
    asm.emit(ADD, QWORD, RSP, ACTION_BYTES);
  }
}
