package dev.bf.backend.elf.internal;

import static dev.bf.backend.elf.internal.x86.Instruction.ADD;
import static dev.bf.backend.elf.internal.x86.Instruction.CMP;
import static dev.bf.backend.elf.internal.x86.Instruction.MOV;
import static dev.bf.backend.elf.internal.x86.Instruction.SUB;
import static dev.bf.backend.elf.internal.x86.Instruction.TEST;
import static dev.bf.backend.elf.internal.x86.Register.R11;
import static dev.bf.backend.elf.internal.x86.Register.RAX;
import static dev.bf.backend.elf.internal.x86.Register.RCX;
import static dev.bf.backend.elf.internal.x86.Register.RDI;
import static dev.bf.backend.elf.internal.x86.Register.RDX;
import static dev.bf.backend.elf.internal.x86.Register.RSI;
import static dev.bf.backend.elf.internal.x86.Register.RSP;
import static dev.bf.backend.elf.internal.x86.Width.BYTE;
import static dev.bf.backend.elf.internal.x86.Width.DWORD;
import static dev.bf.backend.elf.internal.x86.Width.QWORD;

import dev.bf.backend.elf.internal.x86.Assembler;
import dev.bf.backend.elf.internal.x86.Bare;
import dev.bf.backend.elf.internal.x86.Condition;
import dev.bf.backend.elf.internal.x86.Label;
import dev.bf.backend.elf.internal.x86.Memory;
import dev.bf.backend.elf.internal.x86.Register;
import dev.bf.ir.Eof;
import dev.bf.ir.Failure;
import java.util.List;

/** The runtime's buffered input and output. Its routines keep all registers but rax and rdx. */
final class Streams {
  private static final int BUFFER_SIZE = 1 << 16;
  private static final int STDIN = 0;
  private static final int STDOUT = 1;
  private static final int STDERR = 2;
  private static final int EINTR = 4;
  private static final int EAGAIN = 11;
  private static final int ENOSPC = 28;
  private static final int EPIPE = 32;
  private static final int POLLIN = 1;
  private static final int POLLOUT = 4;
  private static final int TCGETS = 0x5401;
  private static final List<Register> SYSCALL_REGISTERS = List.of(RCX, RSI, RDI, R11);

  /** Writes al. */
  final Label write = new Label();

  /** Writes the edx bytes at eax, at least one. */
  final Label print = new Label();

  /** Takes a cell's value in eax, and gives its value after a read. */
  final Label read = new Label();

  /** Empties the output buffer. */
  final Label flush = new Label();

  /** Empties the output buffer, then sleeps for ever. */
  final Label hang = new Label();

  private final Assembler asm;
  private final Data data;
  private final Signals signals;
  private final Memory outputLength;
  private final Memory inputNext;
  private final Memory inputLength;
  private final Memory inputEnded;
  private final Memory output;
  private final Memory input;

  /** How much of the output buffer has been written. */
  private final Memory outputSent;

  /** Writes the rest of the output buffer, but leaves it as it is, for {@link #write} to go on. */
  private final Label send = new Label();

  Streams(Assembler asm, Data data, Signals signals) {
    this.asm = asm;
    this.data = data;
    this.signals = signals;
    output = data.variable(BUFFER_SIZE);
    input = data.variable(BUFFER_SIZE);
    outputLength = data.variable(Integer.BYTES);
    inputNext = data.variable(Integer.BYTES);
    inputLength = data.variable(Integer.BYTES);
    inputEnded = data.variable(1);
    outputSent = data.variable(Integer.BYTES);
  }

  /** Code that runs once, before any of the routines. A terminal gets its output on a timer. */
  void open() {
    Label notTerminal = new Label();
    Syscall.IOCTL.emit(asm, STDOUT, TCGETS, input.displacement());
    asm.emit(TEST, DWORD, RAX, RAX);
    asm.jumpIf(Condition.NOT_EQUAL, notTerminal);
    signals.tick(send);
    asm.bind(notTerminal);
  }

  /** Code that ends the program with a line on standard error. */
  void fail(Failure failure) {
    String line = failure.message() + "\n";
    Syscall.WRITE.emit(asm, STDERR, data.constant(line, 1), line.length());
    Syscall.EXIT_GROUP.emit(asm, failure.status());
  }

  void emitRoutines(Eof eof) {
    emitWrite();
    emitPrint();
    emitFlush();
    emitSend();
    emitRead(eof);
    asm.bind(hang);
    asm.call(flush);
    Syscall.PAUSE.emit(asm);
    asm.jump(hang);
  }

  private void emitWrite() {
    asm.bind(write);
    asm.load(DWORD, RDX, outputLength);
    asm.emit(MOV, BYTE, Memory.at(RDX, output.displacement()), RAX);
    asm.emit(ADD, DWORD, RDX, 1);
    asm.emit(MOV, DWORD, outputLength, RDX);
    asm.emit(CMP, DWORD, RDX, BUFFER_SIZE);
    asm.jumpIf(Condition.EQUAL, flush);
    asm.emit(Bare.RET);
  }

  private void emitPrint() {
    asm.bind(print);
    save();
    asm.load(DWORD, RSI, RAX);
    asm.load(DWORD, RCX, RDX);
    Label next = asm.here();
    asm.load(BYTE, RAX, Memory.at(RSI, 0));
    asm.call(write);
    asm.emit(ADD, DWORD, RSI, 1);
    asm.emit(SUB, DWORD, RCX, 1);
    asm.jumpIf(Condition.NOT_EQUAL, next);
    restore();
    asm.emit(Bare.RET);
  }

  private void emitFlush() {
    asm.bind(flush);
    signals.defer();
    asm.call(send);
    asm.emit(MOV, DWORD, outputSent, 0);
    asm.emit(MOV, DWORD, outputLength, 0);
    signals.resume();
    asm.emit(Bare.RET);
  }

  private void emitSend() {
    Label done = new Label();
    Label failed = new Label();
    asm.bind(send);
    save();
    Label next = asm.here();
    asm.constant(RSI, output.displacement());
    asm.emit(ADD, DWORD, RSI, outputSent);
    asm.load(DWORD, RDX, outputLength);
    asm.emit(SUB, DWORD, RDX, outputSent);
    asm.jumpIf(Condition.EQUAL, done);
    Syscall.WRITE.emit(asm, STDOUT);
    asm.emit(TEST, DWORD, RAX, RAX);
    asm.jumpIf(Condition.NOT_GREATER, failed);
    asm.emit(ADD, DWORD, outputSent, RAX);
    asm.jump(next);
    asm.bind(done);
    restore();
    asm.emit(Bare.RET);

    Label closed = new Label();
    Label full = new Label();
    asm.bind(failed);
    retryIfTransient(STDOUT, POLLOUT, next);
    signals.dieIfCaught();
    jumpOnError(EPIPE, closed);
    jumpOnError(ENOSPC, full);
    fail(Failure.CANNOT_WRITE);
    asm.bind(full);
    fail(Failure.CANNOT_WRITE.because("No space left on device"));
    asm.bind(closed);
    Syscall.EXIT_GROUP.emit(asm, Failure.CLOSED_PIPE_STATUS);
  }

  private void emitRead(Eof eof) {
    Label refill = new Label();
    Label ended = new Label();
    Label failed = new Label();
    asm.bind(read);
    asm.load(DWORD, RDX, inputNext);
    asm.emit(CMP, DWORD, RDX, inputLength);
    asm.jumpIf(Condition.EQUAL, refill);
    asm.load(BYTE, RAX, Memory.at(RDX, input.displacement()));
    asm.emit(ADD, DWORD, RDX, 1);
    asm.emit(MOV, DWORD, inputNext, RDX);
    asm.emit(Bare.RET);

    // The end is final, even where another read would get more, as on a terminal.
    asm.bind(refill);
    asm.emit(CMP, BYTE, inputEnded, 0);
    asm.jumpIf(Condition.NOT_EQUAL, ended);
    asm.push(RAX);
    save();
    asm.call(flush);
    Label again = asm.here();
    Syscall.READ.emit(asm, STDIN, input.displacement(), BUFFER_SIZE);
    asm.emit(TEST, DWORD, RAX, RAX);
    asm.jumpIf(Condition.SIGN, failed);
    asm.emit(MOV, DWORD, inputLength, RAX);
    asm.emit(MOV, DWORD, inputNext, 0);
    restore();
    asm.pop(RAX);
    asm.jumpIf(Condition.NOT_EQUAL, read);
    asm.emit(MOV, BYTE, inputEnded, 1);
    asm.bind(ended);
    if (eof != Eof.UNCHANGED) {
      asm.emit(MOV, DWORD, RAX, eof == Eof.ZERO ? 0 : -1);
    }
    asm.emit(Bare.RET);

    asm.bind(failed);
    retryIfTransient(STDIN, POLLIN, again);
    fail(Failure.CANNOT_READ);
  }

  /** Retries after a signal, or once a non-blocking descriptor is ready; else falls through. */
  private void retryIfTransient(int descriptor, long event, Label retry) {
    Label lasting = new Label();
    jumpOnError(EINTR, retry);
    asm.emit(CMP, DWORD, RAX, -EAGAIN);
    asm.jumpIf(Condition.NOT_EQUAL, lasting);
    asm.push(RSI);
    asm.constant(RAX, event << Integer.SIZE | descriptor);
    asm.push(RAX);
    asm.load(QWORD, RDI, RSP);
    asm.constant(RSI, 1);
    asm.emit(MOV, DWORD, RDX, -1);
    Syscall.POLL.emit(asm);
    asm.pop(RAX);
    asm.pop(RSI);
    asm.jump(retry);
    asm.bind(lasting);
  }

  private void jumpOnError(int error, Label target) {
    asm.emit(CMP, DWORD, RAX, -error);
    asm.jumpIf(Condition.EQUAL, target);
  }

  private void save() {
    for (Register register : SYSCALL_REGISTERS) {
      asm.push(register);
    }
  }

  private void restore() {
    for (int i = SYSCALL_REGISTERS.size() - 1; i >= 0; i--) {
      asm.pop(SYSCALL_REGISTERS.get(i));
    }
  }
}
