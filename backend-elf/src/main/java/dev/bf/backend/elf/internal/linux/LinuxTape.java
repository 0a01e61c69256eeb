package dev.bf.backend.elf.internal.linux;

import static dev.bf.backend.elf.internal.code.Condition.EQUAL;
import static dev.bf.backend.elf.internal.code.Condition.LESS;
import static dev.bf.backend.elf.internal.code.Condition.NOT_BELOW;
import static dev.bf.backend.elf.internal.code.Condition.NOT_EQUAL;
import static dev.bf.backend.elf.internal.code.Immediate.number;
import static dev.bf.backend.elf.internal.code.Width.BYTE;
import static dev.bf.backend.elf.internal.code.Width.QWORD;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Data;
import dev.bf.backend.elf.internal.code.Immediate;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.NativeAssembler;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.flow.Context;
import dev.bf.backend.elf.internal.flow.Mapping;

/** The tape as an anonymous mapping between two guards. */
final class LinuxTape {
  private static final Immediate NULL = number(0);
  private static final Immediate PROT_NONE = number(0);
  private static final Immediate PROT_READ_WRITE = number(3);
  private static final Immediate MAP_PRIVATE_ANONYMOUS_NORESERVE = number(0x4022);
  private static final int SI_ADDR = 16;
  private static final int PAGE = 4096;

  private final NativeAssembler asm;
  private final Data data;
  private final Kernel kernel;
  private final Mapping mapping;
  private final Register value;
  private final Register scratch;
  private final Address base;
  private final long size;

  /** Half a page in, so that a small program's cells lie in one page. */
  private final long origin;

  LinuxTape(Context context, Kernel kernel, Mapping mapping) {
    this.kernel = kernel;
    this.mapping = mapping;
    asm = context.asm;
    data = context.data;
    value = asm.roles.accumulator();
    scratch = asm.roles.scratch();
    base = data.variable(Long.BYTES);
    size = 2 * (mapping.usable() + mapping.guard());
    origin = size / 2 + PAGE / 2;
  }

  /** Code that maps the tape, and sets the pointer. */
  void map(Label noMemory) {
    kernel.call(
        Syscall.MMAP,
        NULL,
        number(size),
        PROT_NONE,
        MAP_PRIVATE_ANONYMOUS_NORESERVE,
        number(-1),
        NULL);
    asm.jumpIf(value, LESS, number(0), noMemory);
    asm.store(QWORD, base, value);
    addToValue(asm.roles.pointer(), origin);
    addToValue(scratch, mapping.guard());
    kernel.call(Syscall.MPROTECT, scratch, number(2 * mapping.usable()), PROT_READ_WRITE);
    asm.jumpIf(value, LESS, number(0), noMemory);
  }

  private void addToValue(Register sum, long bytes) {
    asm.constant(sum, bytes);
    asm.address(sum, Address.sum(value, sum, 1));
  }

  /** Code for a fault's handler, which jumps unless the fault was in a guard. */
  void jumpIfElsewhere(Label elsewhere) {
    asm.load(QWORD, scratch, Address.at(kernel.argument(1), SI_ADDR));
    asm.subtract(scratch, base);
    asm.jumpIf(scratch, NOT_BELOW, number(size), elsewhere);
  }

  /**
   * Code that stores how far the tape was used each way, in bytes from the starting cell. The
   * kernel knows which pages were touched. It keeps the pointer and the last general registers.
   */
  void measure(Address lowest, Address highest) {
    int pages = (int) (2 * mapping.usable() / PAGE);
    Address touched = data.variable(pages);
    asm.load(QWORD, value, base);
    addToValue(scratch, mapping.guard());
    kernel.call(Syscall.MINCORE, scratch, number(2 * mapping.usable()), touched);
    findEdge(touched, mapping.guard(), size / 2, 1, lowest);
    findEdge(touched.plus(pages - 1), size - mapping.guard() - 1, size / 2 + PAGE - 1, -1, highest);
  }

  /** Goes inwards to a page that was touched, and through it to a byte that is not zero. */
  private void findEdge(Address firstFlag, long from, long middlePage, int step, Address result) {
    Register at = asm.roles.general(0);
    Register end = asm.roles.general(1);
    Register start = asm.roles.general(2);
    Label inPage = new Label();
    Label found = new Label();
    asm.load(QWORD, value, base);
    addToValue(at, from);
    addToValue(end, middlePage);
    addToValue(start, origin);
    asm.address(scratch, firstFlag);
    Label nextPage = asm.here();
    jumpUnlessZero(scratch, inPage);
    asm.jumpIf(at, EQUAL, end, inPage);
    asm.address(scratch, Address.at(scratch, step));
    asm.address(at, Address.at(at, step * PAGE));
    asm.jump(nextPage);

    asm.bind(inPage);
    asm.address(end, Address.at(at, step * (PAGE - 1)));
    Label nextByte = asm.here();
    jumpUnlessZero(at, found);
    asm.address(at, Address.at(at, step));
    asm.jumpIf(at, EQUAL, start, found);
    asm.jumpIf(at, NOT_EQUAL, end, nextByte);
    asm.bind(found);
    asm.subtract(at, start);
    asm.store(QWORD, result, at);
  }

  private void jumpUnlessZero(Register address, Label target) {
    asm.load(BYTE, value, Address.at(address, 0));
    asm.jumpIf(value, NOT_EQUAL, number(0), target);
  }
}
