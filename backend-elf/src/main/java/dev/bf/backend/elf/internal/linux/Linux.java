package dev.bf.backend.elf.internal.linux;

import static dev.bf.backend.elf.internal.code.Condition.EQUAL;
import static dev.bf.backend.elf.internal.code.Condition.LESS;
import static dev.bf.backend.elf.internal.code.Condition.NOT_EQUAL;
import static dev.bf.backend.elf.internal.code.Condition.NOT_GREATER;
import static dev.bf.backend.elf.internal.code.Immediate.number;
import static dev.bf.backend.elf.internal.code.Width.QWORD;

import dev.bf.backend.elf.internal.aarch64.A64Assembler;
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
import dev.bf.backend.elf.internal.x86.X86Assembler;
import dev.bf.ir.Failure;
import dev.bf.ir.TapeKind;
import java.io.IOException;
import java.io.OutputStream;

/** The runtime on Linux: it maps the tape, catches overruns, and moves the streams' bytes. */
public final class Linux implements Platform {
  private static final Immediate STDIN = number(0);
  private static final Immediate STDOUT = number(1);
  private static final Immediate STDERR = number(2);
  private static final Immediate NULL = number(0);
  private static final Immediate TCGETS = number(0x5401);
  private static final int EINTR = 4;
  private static final int EAGAIN = 11;
  private static final int ENOSPC = 28;
  private static final int EPIPE = 32;
  private static final int POLLIN = 1;
  private static final int POLLOUT = 4;

  private final Context context;
  private final NativeAssembler asm;
  private final Streams streams;
  private final Kernel kernel;
  private final Signals signals;
  private final Register value;
  private final Register scratch;

  /** Writes from {@link #unsent} on, but leaves the buffer as it is for an interrupted writer. */
  private final Label send = new Label();

  private final Address unsent;

  private Linux(Context context, Kernel kernel) {
    this.context = context;
    this.kernel = kernel;
    asm = context.asm;
    streams = context.streams;
    signals = new Signals(asm, context.data, kernel);
    value = asm.roles.accumulator();
    scratch = asm.roles.scratch();
    unsent = context.data.variable(Long.BYTES);
  }

  public static Platform onX86(Context context, X86Assembler asm) {
    return of(context, new X86Kernel(asm));
  }

  public static Platform onAarch64(Context context, A64Assembler asm) {
    return of(context, new A64Kernel(asm));
  }

  /** A program that counts its steps has a host, and so another runtime. */
  private static Platform of(Context context, Kernel kernel) {
    return context.meter instanceof StepMeter meter
        ? new HostedLinux(context, meter, kernel)
        : new Linux(context, kernel);
  }

  @Override
  public void write(Label entry, OutputStream out) throws IOException {
    ElfFile.write(kernel.machine(), asm.code, entry, context.data, out);
  }

  @Override
  public void emitStart(Label program, Mapping mapping) {
    Label onFault = new Label();
    Label onStop = new Label();
    Label noMemory = new Label();
    Label elsewhere = new Label();
    LinuxTape tape = new LinuxTape(context, kernel, mapping);
    emptyOutput();
    signals.install(onFault, onStop);
    tickOnTerminal();
    tape.map(noMemory);
    asm.call(program);
    asm.call(streams.flush);
    kernel.call(Syscall.EXIT_GROUP, number(0));
    asm.bind(noMemory);
    fail(Failure.NO_MEMORY);

    asm.bind(onFault);
    tape.jumpIfElsewhere(elsewhere);
    asm.call(streams.flush);
    fail(Failure.tapeExhausted(context.machine));
    asm.bind(elsewhere);
    signals.crash();
    asm.bind(onStop);
    signals.emitStopHandler(streams.flush);
  }

  private void tickOnTerminal() {
    Label notTerminal = new Label();
    kernel.call(Syscall.IOCTL, STDOUT, TCGETS, streams.input);
    asm.jumpIf(value, NOT_EQUAL, number(0), notTerminal);
    signals.tick(send);
    asm.bind(notTerminal);
  }

  private void emptyOutput() {
    streams.emptyOutput();
    asm.store(QWORD, unsent, value);
  }

  /** Code that ends the program with a line on standard error. */
  private void fail(Failure failure) {
    String line = failure.message() + "\n";
    kernel.call(Syscall.WRITE, STDERR, context.data.constant(line, 1), number(line.length()));
    kernel.call(Syscall.EXIT_GROUP, number(failure.status()));
  }

  @Override
  public void emitRoutines() {
    signals.emitRoutines();
    asm.bind(streams.flush);
    signals.defer();
    asm.call(send);
    emptyOutput();
    signals.resume();
    asm.ret();
    emitSend();

    Label failed = new Label();
    asm.bind(streams.refill);
    kernel.call(Syscall.READ, STDIN, streams.input, number(Streams.BUFFER_SIZE));
    asm.jumpIf(value, LESS, number(0), failed);
    asm.ret();
    asm.bind(failed);
    retryIfTransient(STDIN, POLLIN, streams.refill);
    fail(Failure.CANNOT_READ);

    asm.bind(streams.hang);
    asm.call(streams.flush);
    kernel.call(Syscall.PPOLL, NULL, number(0), NULL, NULL);
    asm.jump(streams.hang);

    if (context.machine.tape() != TapeKind.ENDLESS) {
      asm.bind(streams.exhaust);
      asm.call(streams.flush);
      fail(Failure.tapeExhausted(context.machine));
    }
  }

  private void emitSend() {
    Label done = new Label();
    Label failed = new Label();
    asm.bind(send);
    asm.load(QWORD, value, unsent);
    asm.load(QWORD, scratch, streams.outputNext);
    asm.jumpIf(value, EQUAL, scratch, done);
    asm.subtract(scratch, value);
    kernel.call(Syscall.WRITE, STDOUT, value, scratch);
    asm.jumpIf(value, NOT_GREATER, number(0), failed);
    asm.load(QWORD, scratch, unsent);
    asm.address(value, Address.sum(value, scratch, 1));
    asm.store(QWORD, unsent, value);
    asm.jump(send);
    asm.bind(done);
    asm.ret();

    Label closed = new Label();
    Label full = new Label();
    asm.bind(failed);
    retryIfTransient(STDOUT, POLLOUT, send);
    signals.dieIfCaught();
    asm.jumpIf(value, EQUAL, number(-EPIPE), closed);
    asm.jumpIf(value, EQUAL, number(-ENOSPC), full);
    fail(Failure.CANNOT_WRITE);
    asm.bind(full);
    fail(Failure.CANNOT_WRITE.because("No space left on device"));
    asm.bind(closed);
    kernel.call(Syscall.EXIT_GROUP, number(Failure.CLOSED_PIPE_STATUS));
  }

  /** Retries after a signal, or once a non-blocking descriptor is ready; else falls through. */
  private void retryIfTransient(Immediate descriptor, long event, Label retry) {
    Address request = context.data.variable(Long.BYTES);
    Label lasting = new Label();
    asm.jumpIf(value, EQUAL, number(-EINTR), retry);
    asm.jumpIf(value, NOT_EQUAL, number(-EAGAIN), lasting);
    asm.constant(value, event << Integer.SIZE | descriptor.value());
    asm.store(QWORD, request, value);
    kernel.call(Syscall.PPOLL, request, number(1), NULL, NULL);
    asm.jump(retry);
    asm.bind(lasting);
  }
}
