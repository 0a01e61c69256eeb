package dev.bf.backend.elf.internal.flow;

import static dev.bf.backend.elf.internal.code.Condition.EQUAL;
import static dev.bf.backend.elf.internal.code.Condition.NOT_EQUAL;
import static dev.bf.backend.elf.internal.code.Immediate.number;
import static dev.bf.backend.elf.internal.code.Width.BYTE;
import static dev.bf.backend.elf.internal.code.Width.QWORD;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Data;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.NativeAssembler;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.ir.Encoding;
import dev.bf.ir.Eof;
import dev.bf.ir.Machine;

/** Buffered input and output. Its routines keep all registers but the accumulator and scratch. */
public final class Streams {
  public static final int BUFFER_SIZE = 1 << 16;

  /** The platform's: writes from {@link #output} to {@link #outputNext}, and resets the latter. */
  public final Label flush = new Label();

  /** The platform's: reads into {@link #input}, and gives the count, which is zero at the end. */
  public final Label refill = new Label();

  /** The platform's: flushes, then sleeps for ever. */
  public final Label hang = new Label();

  /**
   * The platform's, unless the tape is endless: flushes, then stops with {@code tape exhausted}.
   */
  public final Label exhaust = new Label();

  public final Address input;
  public final Address output;
  public final Address outputNext;

  /** Writes the accumulator's low byte. */
  final Label write = new Label();

  /** Writes the bytes at the accumulator. The scratch register has their number, at least one. */
  final Label print = new Label();

  /** Takes a cell's value, and gives its value after a read. */
  final Label read = new Label();

  /** Gives the next byte and leaves it, or gives zero at the end. It is there only for UTF-8. */
  final Label peek = new Label();

  private final NativeAssembler asm;
  private final Data data;
  private final Register value;
  private final Register cursor;

  Streams(NativeAssembler asm, Data data) {
    this.asm = asm;
    this.data = data;
    value = asm.roles.accumulator();
    cursor = asm.roles.scratch();
    output = data.variable(BUFFER_SIZE);
    input = data.variable(BUFFER_SIZE);
    outputNext = data.variable(Long.BYTES);
  }

  /** Code that empties the output buffer, and leaves its address in the accumulator. */
  public void emptyOutput() {
    asm.address(value, output);
    asm.store(QWORD, outputNext, value);
  }

  void emitRoutines(Machine machine, Meter meter) {
    asm.bind(write);
    meter.beginWrite(flush);
    asm.load(QWORD, cursor, outputNext);
    asm.store(BYTE, Address.at(cursor, 0), value);
    advance(outputNext);
    asm.address(value, output.plus(BUFFER_SIZE));
    asm.jumpIf(cursor, EQUAL, value, flush);
    asm.ret();
    emitPrint();
    emitRead(machine.eof(), machine.io() == Encoding.UTF_8);
  }

  private void advance(Address next) {
    asm.address(cursor, Address.at(cursor, 1));
    asm.store(QWORD, next, cursor);
  }

  private void emitPrint() {
    Register next = asm.roles.pointer();
    Register end = asm.roles.general(0);
    asm.bind(print);
    asm.push(next);
    asm.push(end);
    asm.load(QWORD, next, value);
    asm.address(end, Address.sum(value, cursor, 1));
    Label more = asm.here();
    asm.load(BYTE, value, Address.at(next, 0));
    asm.call(write);
    asm.address(next, Address.at(next, 1));
    asm.jumpIf(next, NOT_EQUAL, end, more);
    asm.pop(end);
    asm.pop(next);
    asm.ret();
  }

  private void emitRead(Eof eof, boolean peeks) {
    Address inputNext = data.variable(Long.BYTES);
    Address inputEnd = data.variable(Long.BYTES);
    Address hasEnded = data.variable(Long.BYTES);
    Label empty = new Label();
    Label ended = new Label();
    asm.bind(read);
    asm.load(QWORD, cursor, inputNext);
    asm.jumpIf(cursor, EQUAL, inputEnd, empty);
    asm.load(BYTE, value, Address.at(cursor, 0));
    advance(inputNext);
    asm.ret();

    // The end is final, even where another read would get more, as on a terminal.
    asm.bind(empty);
    asm.jumpIf(hasEnded, NOT_EQUAL, number(0), ended);
    asm.push(value);
    asm.call(flush);
    asm.call(refill);
    asm.address(cursor, input);
    asm.store(QWORD, inputNext, cursor);
    asm.address(value, Address.sum(cursor, value, 1));
    asm.store(QWORD, inputEnd, value);
    asm.pop(value);
    asm.jumpIf(cursor, NOT_EQUAL, inputEnd, read);
    asm.store(QWORD, hasEnded, number(1));
    asm.bind(ended);
    if (eof != Eof.UNCHANGED) {
      asm.constant(value, eof == Eof.ZERO ? 0 : -1);
    }
    asm.ret();
    if (peeks) {
      emitPeek(inputNext, hasEnded);
    }
  }

  private void emitPeek(Address inputNext, Address hasEnded) {
    Label ended = new Label();
    asm.bind(peek);
    asm.call(read);
    asm.jumpIf(hasEnded, NOT_EQUAL, number(0), ended);
    asm.load(QWORD, cursor, inputNext);
    asm.address(cursor, Address.at(cursor, -1));
    asm.store(QWORD, inputNext, cursor);
    asm.ret();
    asm.bind(ended);
    asm.constant(value, 0);
    asm.ret();
  }
}
