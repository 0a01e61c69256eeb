package dev.bf.backend.wasm.internal;

import dev.bf.ir.Eof;
import dev.bf.ir.Failure;
import dev.bf.ir.Machine;

/** The runtime that every module carries: buffered input and output, and the ways to stop. */
final class Wasi {
  // The low addresses hold the arguments and results of system calls.
  private static final int IOVEC = 0;
  private static final int COUNT = 8;
  private static final int FDSTAT = 16;
  private static final int FDSTAT_RIGHTS = FDSTAT + 8;
  private static final int SUBSCRIPTION = 64;
  private static final int SUBSCRIPTION_CLOCK = SUBSCRIPTION + 16;
  private static final int SUBSCRIPTION_TIMEOUT = SUBSCRIPTION + 24;
  private static final int EVENT = 128;
  private static final int BUFFER_SIZE = 1 << 16;
  private static final int INPUT = 256;
  private static final int OUTPUT = INPUT + BUFFER_SIZE;
  static final int BUFFERS_END = OUTPUT + BUFFER_SIZE;

  private static final int STDIN = 0;
  private static final int STDOUT = 1;
  private static final int STDERR = 2;
  private static final int EAGAIN = 6;
  private static final int EINTR = 27;
  private static final int EPIPE = 64;
  private static final int MONOTONIC_CLOCK = 1;
  private static final int CHARACTER_DEVICE = 2;
  private static final int RIGHTS_TO_SEEK_AND_TELL = 1 << 2 | 1 << 5;
  private static final int RETRY_NANOS = 1_000_000;
  private static final int ROUNDS_PER_EMPTY_WRITE = 4096;

  /** {@code put(byte)}. */
  final int put;

  /** {@code print(address, length)}, for a length above zero. */
  final int print;

  /** {@code read()}, which returns a byte. At the end it returns -1, unless the mode says zero. */
  final int read;

  /** {@code hang()}. */
  final int hang;

  /** {@code exhausted()}. */
  final int exhausted;

  /** {@code noMemory()}. */
  final int noMemory;

  private final WasmModule module;
  private final Buffering buffering;
  private final int fdRead;
  private final int fdWrite;
  private final int fdStat;
  private final int poll;
  private final int exit;
  private final int sleep;
  private final int flush;
  private final int outputLength;
  private final int emptyWrite;
  private final int roundsToEmptyWrite;

  /** How many bytes are gathered for one write. A terminal gets each at once. */
  private final int outputLimit;

  // The globals of the input: how much of its buffer is taken, and whether it has ended.
  private int position;
  private int ended;

  private int peek = -1;

  Wasi(WasmModule module, Machine machine, Buffering buffering) {
    this.module = module;
    this.buffering = buffering;
    fdRead = module.importWasi("fd_read", 4, 1);
    fdWrite = module.importWasi("fd_write", 4, 1);
    fdStat = module.importWasi("fd_fdstat_get", 2, 1);
    poll = module.importWasi("poll_oneoff", 4, 1);
    exit = module.importWasi("proc_exit", 1, 0);
    outputLength = module.global(0);
    outputLimit = module.global(buffering == Buffering.ON ? BUFFER_SIZE : 1);
    sleep = module.add(1, 0, sleep());
    flush = module.add(0, 0, flush());
    put = module.add(1, 0, put());
    roundsToEmptyWrite = module.global(ROUNDS_PER_EMPTY_WRITE);
    emptyWrite = module.add(0, 0, emptyWrite());
    print = module.add(2, 0, print());
    read = module.add(0, 1, read(machine));
    hang = module.add(0, 0, hang());
    exhausted = module.add(0, 0, fail(new WasmCode(0).call(flush), Failure.tapeExhausted(machine)));
    noMemory = module.add(0, 0, fail(new WasmCode(0).call(flush), Failure.NO_MEMORY));
  }

  /** Makes the module's entry point, which calls a function on a fresh tape. */
  void start(int main, WasmMemory memory) {
    WasmCode code = new WasmCode(0);
    code.constant(STDOUT).constant(FDSTAT).call(fdStat).op(Op.DROP);
    code.constant(FDSTAT).access(Op.LOAD8_U, 0).constant(CHARACTER_DEVICE).op(Op.EQ);
    code.constant(FDSTAT_RIGHTS).access(Op.LOAD, 0).constant(RIGHTS_TO_SEEK_AND_TELL).op(Op.AND);
    code.op(Op.EQZ).op(Op.AND).then().constant(1).setGlobal(outputLimit).end();
    memory.prepare(code).call(main).op(Op.DROP).call(flush);
    module.setEntryPoint(module.add(0, 0, code));
  }

  /**
   * Counts rounds of a loop towards the next empty write, if the host wants those. Scans and walks
   * need not count, since they soon reach the end of the tape.
   */
  void countRounds(WasmCode code, int rounds) {
    if (buffering == Buffering.HOST) {
      code.global(roundsToEmptyWrite).plus(-rounds).setGlobal(roundsToEmptyWrite);
      // Below zero, the count is a large unsigned number.
      code.global(roundsToEmptyWrite).constant(ROUNDS_PER_EMPTY_WRITE).op(Op.LT_U);
      code.then().op(Op.ELSE).call(emptyWrite).end();
    }
  }

  private WasmCode emptyWrite() {
    WasmCode code = new WasmCode(0).constant(ROUNDS_PER_EMPTY_WRITE).setGlobal(roundsToEmptyWrite);
    describe(code, OUTPUT, 0);
    return invoke(code, fdWrite, STDOUT).op(Op.DROP);
  }

  private WasmCode sleep() {
    int nanos = 0;
    WasmCode code = new WasmCode(1);
    code.constant(SUBSCRIPTION_CLOCK).constant(MONOTONIC_CLOCK).access(Op.STORE, 0);
    code.constant(SUBSCRIPTION_TIMEOUT).get(nanos).access(Op.STORE, 0);
    return code.constant(SUBSCRIPTION)
        .constant(EVENT)
        .constant(1)
        .constant(COUNT)
        .call(poll)
        .op(Op.DROP);
  }

  private WasmCode hang() {
    WasmCode code = new WasmCode(0).call(flush);
    int forever = code.loop();
    return code.constant(Integer.MAX_VALUE).call(sleep).jump(forever).end();
  }

  private WasmCode flush() {
    WasmCode code = new WasmCode(0);
    int written = code.local(WasmType.I32);
    int more = code.loop();
    code.get(written).global(outputLength).op(Op.LT_U).then();
    code.constant(IOVEC).get(written).plus(OUTPUT).access(Op.STORE, 0);
    code.constant(IOVEC).global(outputLength).get(written).op(Op.SUB).access(Op.STORE, 4);
    transfer(code, fdWrite, STDOUT, Failure.CANNOT_WRITE);
    code.get(written).op(Op.ADD).set(written).jump(more).end().end();
    return code.constant(0).setGlobal(outputLength);
  }

  private WasmCode put() {
    int value = 0;
    WasmCode code = new WasmCode(1);
    code.global(outputLength).get(value).access(Op.STORE8, OUTPUT);
    code.global(outputLength).plus(1).setGlobal(outputLength);
    return code.global(outputLength).global(outputLimit).op(Op.EQ).then().call(flush).end();
  }

  private WasmCode print() {
    int address = 0;
    int length = 1;
    WasmCode code = new WasmCode(2);
    int more = code.loop();
    code.get(address).access(Op.LOAD8_U, 0).call(put).increase(address, 1);
    return code.get(length).plus(-1).tee(length).jumpIf(more).end();
  }

  private WasmCode read(Machine machine) {
    position = module.global(0);
    int length = module.global(0);
    ended = module.global(0);
    WasmCode code = new WasmCode(0);
    code.global(position).global(length).op(Op.EQ).global(ended).op(Op.EQZ).op(Op.AND).then();
    code.call(flush);
    describe(code, INPUT, BUFFER_SIZE);
    transfer(code, fdRead, STDIN, Failure.CANNOT_READ);
    code.setGlobal(length).constant(0).setGlobal(position);
    code.global(length).op(Op.EQZ).setGlobal(ended).end();

    code.global(ended).then().constant(machine.eof() == Eof.ZERO ? 0 : -1).op(Op.RETURN).end();
    code.global(position).access(Op.LOAD8_U, INPUT);
    return code.global(position).plus(1).setGlobal(position);
  }

  /** {@code peek()}, which returns the next byte and leaves it, or returns zero at the end. */
  int peek() {
    if (peek < 0) {
      WasmCode code = new WasmCode(0).call(read).op(Op.DROP);
      code.global(ended).then().constant(0).op(Op.RETURN).end();
      code.global(position).plus(-1).setGlobal(position);
      peek = module.add(0, 1, code.global(position).access(Op.LOAD8_U, INPUT));
    }
    return peek;
  }

  /** Reads or writes what the I/O vector describes, and leaves the count on the stack. */
  private void transfer(WasmCode code, int systemCall, int descriptor, Failure failure) {
    int error = code.local(WasmType.I32);
    int retry = code.loop();
    invoke(code, systemCall, descriptor).tee(error).then();
    code.get(error).constant(EAGAIN).op(Op.EQ).get(error).constant(EINTR).op(Op.EQ).op(Op.OR);
    code.then().constant(RETRY_NANOS).call(sleep).jump(retry).end();
    code.get(error).constant(EPIPE).op(Op.EQ).then();
    // Wasmtime traps on a status over 125. It is known by not telling what kind of file a pipe is.
    code.constant(FDSTAT).access(Op.LOAD8_U, 0).then();
    code.constant(Failure.CLOSED_PIPE_STATUS).call(exit).end();
    code.constant(failure.status()).call(exit).end();
    fail(code, failure).end().end();
    code.constant(COUNT).access(Op.LOAD, 0);
  }

  private WasmCode fail(WasmCode code, Failure failure) {
    String line = failure.message() + "\n";
    describe(code, module.address(line), line.length());
    invoke(code, fdWrite, STDERR).op(Op.DROP);
    return code.constant(failure.status()).call(exit).op(Op.UNREACHABLE);
  }

  private static void describe(WasmCode code, int address, int length) {
    code.constant(IOVEC).constant(address).access(Op.STORE, 0);
    code.constant(IOVEC).constant(length).access(Op.STORE, 4);
  }

  private static WasmCode invoke(WasmCode code, int systemCall, int descriptor) {
    return code.constant(descriptor).constant(IOVEC).constant(1).constant(COUNT).call(systemCall);
  }
}
