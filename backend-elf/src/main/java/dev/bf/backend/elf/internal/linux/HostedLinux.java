package dev.bf.backend.elf.internal.linux;

import static dev.bf.backend.elf.internal.code.Condition.EQUAL;
import static dev.bf.backend.elf.internal.code.Condition.NOT_EQUAL;
import static dev.bf.backend.elf.internal.code.Condition.NOT_GREATER;
import static dev.bf.backend.elf.internal.code.Immediate.number;
import static dev.bf.backend.elf.internal.code.Width.QWORD;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Immediate;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.NativeAssembler;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.flow.Context;
import dev.bf.backend.elf.internal.flow.Mapping;
import dev.bf.backend.elf.internal.flow.Platform;
import dev.bf.backend.elf.internal.flow.StepMeter;
import dev.bf.backend.elf.internal.flow.Streams;
import dev.bf.spi.HostedBackend;
import dev.bf.spi.HostedBackend.Ending;
import dev.bf.spi.HostedBackend.Finding;
import dev.bf.spi.HostedBackend.Setting;
import java.io.IOException;
import java.io.OutputStream;

/**
 * The runtime of a {@linkplain HostedBackend hosted} program on Linux. Time, faults and the host
 * all stop a run by a signal, so the program stops itself by one too, and one handler reports.
 */
final class HostedLinux implements Platform {
  private static final Immediate STDIN = number(0);
  private static final Immediate STDOUT = number(1);
  private static final Immediate STDERR = number(2);
  private static final Immediate ZERO = number(0);
  private static final Immediate PR_SET_PDEATHSIG = number(1);
  private static final Immediate PR_SET_THP_DISABLE = number(41);
  private static final Immediate SIGKILL = number(9);
  private static final Immediate ITIMER_PROF = number(2);
  private static final Immediate CLOCK_PROCESS_CPUTIME_ID = number(2);

  private final Context context;
  private final NativeAssembler asm;
  private final Streams streams;
  private final StepMeter meter;
  private final Kernel kernel;
  private final Signals signals;
  private final Register value;
  private final Register scratch;

  /** These two move as many bytes as the scratch register says, at the accumulator's address. */
  private final Label send = new Label();

  private final Label receive = new Label();
  private final Label exit = new Label();

  private final Address findings;

  /** The word at the start of a message. */
  private final Address length;

  /** Not zero while a message is half sent, so that the handler must leave the output alone. */
  private final Address sending;

  private final Address reported;

  HostedLinux(Context context, StepMeter meter, Kernel kernel) {
    this.context = context;
    this.kernel = kernel;
    asm = context.asm;
    streams = context.streams;
    this.meter = meter;
    signals = new Signals(asm, context.data, kernel);
    value = asm.roles.accumulator();
    scratch = asm.roles.scratch();
    findings = context.data.variable(Finding.BYTES);
    length = context.data.variable(Long.BYTES);
    sending = context.data.variable(Long.BYTES);
    reported = context.data.variable(Long.BYTES);
  }

  @Override
  public void write(Label entry, OutputStream out) throws IOException {
    ElfFile.write(kernel.machine(), asm.code, entry, context.data, out);
  }

  @Override
  public void emitStart(Label program, Mapping mapping) {
    Label onFault = new Label();
    Label onCpu = new Label();
    Label onStop = new Label();
    Label elsewhere = new Label();
    LinuxTape tape = new LinuxTape(context, kernel, mapping);
    // Had the host died already, the request for settings would fail.
    kernel.call(Syscall.PRCTL, PR_SET_PDEATHSIG, SIGKILL);
    // A huge page would blur the stretch of tape that was used.
    kernel.call(Syscall.PRCTL, PR_SET_THP_DISABLE, number(1), ZERO, ZERO, ZERO);
    streams.emptyOutput();
    meter.emitStart();
    tape.map(exit);
    signals.installForHost(onFault, onCpu, onStop);
    asm.call(streams.refill);
    meter.obey(streams.input);
    startCpuTimer(streams.input);
    asm.call(program);
    end(Ending.FINISHED);

    asm.bind(elsewhere);
    signals.crash();
    asm.bind(onFault);
    // It may be one of the arguments.
    asm.push(scratch);
    tape.jumpIfElsewhere(elsewhere);
    asm.pop(scratch);
    note(Ending.OUT_OF_TAPE);
    asm.jump(onStop);
    asm.bind(onCpu);
    note(Ending.OUT_OF_CPU);
    asm.bind(onStop);
    emitReport(tape);
  }

  private void startCpuTimer(Address settings) {
    // An itimerval: no interval, and then the time.
    Address timer = context.data.variable(4 * Long.BYTES);
    asm.load(QWORD, value, settings.plus(Setting.CPU_SECONDS.position()));
    asm.store(QWORD, timer.plus(2 * Long.BYTES), value);
    asm.load(QWORD, value, settings.plus(Setting.CPU_MICROSECONDS.position()));
    asm.store(QWORD, timer.plus(3 * Long.BYTES), value);
    kernel.call(Syscall.SETITIMER, ITIMER_PROF, timer, ZERO);
  }

  /** The findings go first, since the host may be in no state to take the output. */
  private void emitReport(LinuxTape tape) {
    Label back = new Label();
    asm.jumpIf(reported, NOT_EQUAL, ZERO, back);
    asm.store(QWORD, reported, number(1));
    kernel.loadInterrupted(value, scratch);
    meter.report(findings);
    kernel.call(Syscall.CLOCK_GETTIME, CLOCK_PROCESS_CPUTIME_ID, finding(Finding.CPU_SECONDS));
    tape.measure(finding(Finding.LOWEST_BYTE), finding(Finding.HIGHEST_BYTE));
    kernel.call(Syscall.WRITE, STDERR, findings, number(Finding.BYTES));
    asm.jumpIf(sending, EQUAL, ZERO, streams.flush);
    asm.bind(back);
    asm.ret();
  }

  private Address finding(Finding finding) {
    return findings.plus(finding.position());
  }

  private void note(Ending ending) {
    asm.store(QWORD, finding(Finding.ENDING), number(ending.ordinal()));
  }

  /** Code that ends the run: the signal comes before the call that raises it returns. */
  private void end(Ending ending) {
    note(ending);
    signals.raiseStop();
  }

  @Override
  public void emitRoutines() {
    signals.emitRoutines();
    emitTransfer(send, Syscall.WRITE, STDOUT);
    emitTransfer(receive, Syscall.READ, STDIN);
    emitFlush();
    emitRefill();
    asm.bind(streams.hang);
    end(Ending.HANG);
    asm.bind(streams.exhaust);
    end(Ending.OUT_OF_TAPE);
    asm.bind(meter.outOfSteps);
    end(Ending.OUT_OF_STEPS);
    asm.bind(meter.outOfOutput);
    end(Ending.OUT_OF_OUTPUT);
    asm.bind(exit);
    kernel.call(Syscall.EXIT_GROUP, ZERO);
  }

  private void emitFlush() {
    Label sent = new Label();
    asm.bind(streams.flush);
    asm.store(QWORD, sending, number(1));
    asm.load(QWORD, scratch, streams.outputNext);
    asm.address(value, streams.output);
    asm.subtract(scratch, value);
    asm.jumpIf(EQUAL, sent);
    asm.store(QWORD, length, scratch);
    transferLength(send);
    transferBytes(send, streams.output);
    streams.emptyOutput();
    asm.bind(sent);
    asm.store(QWORD, sending, ZERO);
    asm.jumpIf(reported, NOT_EQUAL, ZERO, exit);
    asm.ret();
  }

  /** No output is pending here, so a handler that interrupts it sends nothing. */
  private void emitRefill() {
    asm.bind(streams.refill);
    meter.checkSteps();
    asm.store(QWORD, length, ZERO);
    transferLength(send);
    transferLength(receive);
    transferBytes(receive, streams.input);
    asm.load(QWORD, value, length);
    asm.ret();
  }

  private void transferLength(Label routine) {
    asm.address(value, length);
    asm.constant(scratch, Long.BYTES);
    asm.call(routine);
  }

  private void transferBytes(Label routine, Address bytes) {
    asm.address(value, bytes);
    asm.load(QWORD, scratch, length);
    asm.call(routine);
  }

  /** An interrupted call is restarted, so one that fails means that the host has gone. */
  private void emitTransfer(Label routine, Syscall call, Immediate descriptor) {
    Address next = context.data.variable(Long.BYTES);
    Address end = context.data.variable(Long.BYTES);
    Label done = new Label();
    asm.bind(routine);
    asm.address(scratch, Address.sum(value, scratch, 1));
    asm.store(QWORD, end, scratch);
    Label more = asm.here();
    asm.store(QWORD, next, value);
    asm.load(QWORD, scratch, end);
    asm.subtract(scratch, value);
    asm.jumpIf(EQUAL, done);
    kernel.call(call, descriptor, value, scratch);
    asm.jumpIf(value, NOT_GREATER, ZERO, exit);
    asm.load(QWORD, scratch, next);
    asm.address(value, Address.sum(value, scratch, 1));
    asm.jump(more);
    asm.bind(done);
    asm.ret();
  }
}
