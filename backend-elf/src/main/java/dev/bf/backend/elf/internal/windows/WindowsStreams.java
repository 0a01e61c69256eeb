package dev.bf.backend.elf.internal.windows;

import static dev.bf.backend.elf.internal.code.Condition.EQUAL;
import static dev.bf.backend.elf.internal.code.Condition.NOT_EQUAL;
import static dev.bf.backend.elf.internal.code.Immediate.number;
import static dev.bf.backend.elf.internal.code.Width.DWORD;
import static dev.bf.backend.elf.internal.code.Width.QWORD;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Data;
import dev.bf.backend.elf.internal.code.Immediate;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.NativeAssembler;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.flow.Context;
import dev.bf.backend.elf.internal.flow.Streams;
import dev.bf.backend.elf.internal.windows.Win64.Contents;
import dev.bf.ir.Failure;

/**
 * Moves the streams' bytes. The program fills the output buffer without a lock, since it stores
 * each byte before it counts it. Whichever thread sends from the buffer or empties it has the lock.
 */
final class WindowsStreams {
  private static final Immediate ZERO = number(0);
  private static final int STD_INPUT = -10;
  private static final int STD_OUTPUT = -11;
  private static final int STD_ERROR = -12;
  private static final Immediate ERROR_HANDLE_EOF = number(38);
  private static final Immediate ERROR_BROKEN_PIPE = number(109);
  private static final Immediate ERROR_DISK_FULL = number(112);
  private static final Immediate ERROR_NO_DATA = number(232);
  private static final Immediate ERROR_PIPE_NOT_CONNECTED = number(233);
  private static final Immediate ERROR_OPERATION_ABORTED = number(995);
  private static final int STATUS_CONTROL_C_EXIT = 0xC000_013A;
  private static final Immediate FOR_EVER = number(0xFFFF_FFFFL);
  private static final Immediate TICK_MILLIS = number(50);
  private static final Immediate RETRY_MILLIS = number(1);

  /** How long a program that was asked to stop waits for its output to be taken. */
  private static final Immediate GRACE_MILLIS = number(2000);

  private final NativeAssembler asm;
  private final Data data;
  private final Streams streams;
  private final Win64 system;
  private final Register value;
  private final Register scratch;

  /** Writes from {@link #unsent} on, and leaves the buffer as it is. */
  private final Label send = new Label();

  private final Label ticker = new Label();
  private final Label onStop = new Label();
  private final Label stopped = new Label();
  private final Address unsent;
  private final Address lock;
  private final Address stopping;
  private final Address ticking;
  private final Address inputHandle;
  private final Address outputHandle;

  WindowsStreams(Context context, Win64 system) {
    this.system = system;
    asm = context.asm;
    data = context.data;
    streams = context.streams;
    value = asm.roles.accumulator();
    scratch = asm.roles.scratch();
    unsent = data.variable(Long.BYTES);
    lock = data.variable(Long.BYTES);
    stopping = data.variable(Long.BYTES);
    ticking = data.variable(Long.BYTES);
    inputHandle = data.variable(Long.BYTES);
    outputHandle = data.variable(Long.BYTES);
  }

  /** Code that runs once, at the start. */
  void open() {
    emptyOutput();
    system.call(Kernel32.GET_STD_HANDLE, number(STD_INPUT));
    asm.store(QWORD, inputHandle, value);
    system.call(Kernel32.GET_STD_HANDLE, number(STD_OUTPUT));
    asm.store(QWORD, outputHandle, value);
    asm.address(value, onStop);
    system.call(Kernel32.SET_CTRL_HANDLER, value, number(1));
    // Not only for a console: terminals such as Git Bash's look like pipes.
    startThread(ticker);
    awaitTicker();
  }

  /** Under Wine, a process that exits while a thread is still starting may lose its status. */
  private void awaitTicker() {
    Label done = new Label();
    asm.jumpIf(value, EQUAL, ZERO, done);
    Label again = asm.here();
    system.call(Kernel32.SLEEP, ZERO);
    asm.jumpIf(ticking, EQUAL, ZERO, again);
    asm.bind(done);
  }

  /** Code that ends the program with a line on standard error. */
  void fail(Failure failure) {
    String line = failure.message() + "\n";
    Address written = data.variable(Integer.BYTES);
    system.call(Kernel32.GET_STD_HANDLE, number(STD_ERROR));
    system.call(
        Kernel32.WRITE_FILE, value, data.constant(line, 1), number(line.length()), written, ZERO);
    system.exit(failure.status());
  }

  void emitRoutines() {
    asm.bind(streams.flush);
    lockAndSend();
    emptyOutput();
    system.call(Kernel32.RELEASE_LOCK, lock);
    asm.ret();

    asm.bind(streams.hang);
    asm.call(streams.flush);
    system.call(Kernel32.SLEEP, FOR_EVER);
    asm.jump(streams.hang);

    asm.bind(ticker);
    asm.store(QWORD, ticking, number(1));
    system.call(Kernel32.SLEEP, TICK_MILLIS);
    lockAndSend();
    system.call(Kernel32.RELEASE_LOCK, lock);
    asm.jump(ticker);

    emitStopHandler();
    emitSend();
    emitRefill();
  }

  private void lockAndSend() {
    system.call(Kernel32.ACQUIRE_LOCK, lock);
    asm.call(send);
  }

  private void emptyOutput() {
    streams.emptyOutput();
    asm.store(QWORD, unsent, value);
  }

  private void startThread(Label routine) {
    asm.address(value, routine);
    system.call(Kernel32.CREATE_THREAD, ZERO, ZERO, value, ZERO, ZERO, ZERO);
  }

  /** Sends the output so far, if it is taken in time, and ends the program. */
  private void emitStopHandler() {
    // It keeps the lock, so that nothing follows what it sent.
    Label lastSender = asm.here();
    lockAndSend();
    asm.ret();
    asm.bind(onStop);
    asm.store(QWORD, stopping, number(1));
    startThread(lastSender);
    system.call(Kernel32.WAIT_FOR_OBJECT, value, GRACE_MILLIS);
    asm.bind(stopped);
    system.exit(STATUS_CONTROL_C_EXIT);
  }

  private void emitSend() {
    Address end = data.variable(Long.BYTES);
    Address written = data.variable(Integer.BYTES);
    Label done = new Label();
    Label failed = new Label();
    Label more = new Label();
    asm.bind(send);
    // What the program adds from now on must wait, or a thread could chase it byte by byte.
    asm.load(QWORD, value, streams.outputNext);
    asm.store(QWORD, end, value);
    asm.jump(more);
    Label later = pauseBefore(more);
    asm.load(QWORD, scratch, end);
    asm.subtract(scratch, unsent);
    asm.jumpIf(scratch, EQUAL, ZERO, done);
    system.call(
        Kernel32.WRITE_FILE,
        new Contents(outputHandle),
        new Contents(unsent),
        scratch,
        written,
        ZERO);
    asm.jumpIf(value, EQUAL, ZERO, failed);
    asm.load(DWORD, value, written);
    asm.jumpIf(value, EQUAL, ZERO, later);
    asm.load(QWORD, scratch, unsent);
    asm.address(value, Address.sum(value, scratch, 1));
    asm.store(QWORD, unsent, value);
    asm.jump(more);
    asm.bind(done);
    asm.ret();

    Label closed = new Label();
    Label full = new Label();
    asm.bind(failed);
    // The reader may have had the same Ctrl+C.
    asm.jumpIf(stopping, NOT_EQUAL, ZERO, stopped);
    system.call(Kernel32.GET_LAST_ERROR);
    asm.jumpIf(value, EQUAL, ERROR_BROKEN_PIPE, closed);
    asm.jumpIf(value, EQUAL, ERROR_NO_DATA, closed);
    asm.jumpIf(value, EQUAL, ERROR_PIPE_NOT_CONNECTED, closed);
    asm.jumpIf(value, EQUAL, ERROR_DISK_FULL, full);
    fail(Failure.CANNOT_WRITE);
    asm.bind(full);
    fail(Failure.CANNOT_WRITE.because("No space left on device"));
    asm.bind(closed);
    system.exit(Failure.CLOSED_PIPE_STATUS);
  }

  private void emitRefill() {
    Address count = data.variable(Long.BYTES);
    Label done = new Label();
    Label later = pauseBefore(streams.refill);
    system.call(Kernel32.SET_LAST_ERROR, ZERO);
    system.call(
        Kernel32.READ_FILE,
        new Contents(inputHandle),
        streams.input,
        number(Streams.BUFFER_SIZE),
        count,
        ZERO);
    asm.jumpIf(count, NOT_EQUAL, ZERO, done);
    asm.push(value);
    system.call(Kernel32.GET_LAST_ERROR);
    asm.pop(scratch);
    // At Ctrl+C a read from a console succeeds with no bytes, which is not the end of the input.
    asm.jumpIf(value, EQUAL, ERROR_OPERATION_ABORTED, later);
    asm.jumpIf(scratch, NOT_EQUAL, ZERO, done);
    asm.jumpIf(value, EQUAL, ERROR_NO_DATA, later);
    asm.jumpIf(value, EQUAL, ERROR_BROKEN_PIPE, done);
    asm.jumpIf(value, EQUAL, ERROR_HANDLE_EOF, done);
    fail(Failure.CANNOT_READ);
    asm.bind(done);
    asm.load(QWORD, value, count);
    asm.ret();
  }

  /** Binds a label, and gives the way to try again from there when a pipe is not ready. */
  private Label pauseBefore(Label attempt) {
    Label later = asm.here();
    system.call(Kernel32.SLEEP, RETRY_MILLIS);
    asm.bind(attempt);
    return later;
  }
}
