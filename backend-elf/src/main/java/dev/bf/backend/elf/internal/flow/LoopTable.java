package dev.bf.backend.elf.internal.flow;

import static dev.bf.backend.elf.internal.code.Condition.EQUAL;
import static dev.bf.backend.elf.internal.code.Condition.NOT_ABOVE;
import static dev.bf.backend.elf.internal.code.Condition.NOT_EQUAL;
import static dev.bf.backend.elf.internal.code.Immediate.number;
import static dev.bf.backend.elf.internal.code.Width.DWORD;
import static dev.bf.backend.elf.internal.code.Width.QWORD;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Data;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.NativeAssembler;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.ir.Span;
import dev.bf.spi.HostedBackend.Finding;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells which loop a stopped run was in, at no cost while it runs. A table has each loop's stretch
 * of code, and the first return address on the stack that lies in one gives the answer.
 */
final class LoopTable {
  /** What follows the two ends of the code in an entry. Each is 32 bits. */
  private static final List<Finding> COLUMNS =
      List.of(Finding.LOOP_START, Finding.LOOP_END, Finding.SCAN_STRIDE);

  private static final int ENTRY_BYTES = (2 + COLUMNS.size()) * Integer.BYTES;

  private record Entry(Label start, Label end, Span span, int stride) {}

  private final NativeAssembler asm;
  private final Data data;
  private final List<Entry> open = new ArrayList<>();

  /** Inner loops come before those around them. */
  private final List<Entry> entries = new ArrayList<>();

  /** Holds the table's address. Its own address marks the bottom of the stack. */
  private final Address first;

  private final Address site;
  private final Label codeStart;

  /** It must be made before any code is. */
  LoopTable(NativeAssembler asm, Data data) {
    this.asm = asm;
    this.data = data;
    first = data.variable(Long.BYTES);
    site = data.variable(Long.BYTES);
    codeStart = asm.here();
  }

  void open(Span span, int stride) {
    open.add(new Entry(asm.here(), new Label(), span, stride));
  }

  void close() {
    Entry entry = open.remove(open.size() - 1);
    asm.bind(entry.end);
    if (!entry.span.isEmpty() || entry.stride != 0) {
      entries.add(entry);
    }
  }

  /** Code that names the instruction to look up first, in place of the interrupted one. */
  void noteSite(Label instruction) {
    asm.address(asm.roles.accumulator(), instruction);
    asm.store(QWORD, site, asm.roles.accumulator());
  }

  void emitStart() {
    StringBuilder table = new StringBuilder();
    for (Entry entry : entries) {
      int[] words = {
        entry.start.offset(), entry.end.offset(), entry.span.start(), entry.span.end(), entry.stride
      };
      for (int word : words) {
        table.append(Data.littleEndian(word, Integer.BYTES));
      }
    }
    Register address = asm.roles.accumulator();
    asm.address(address, data.constant(table.toString(), Integer.BYTES));
    asm.store(QWORD, first, address);
    asm.address(address, first);
    asm.push(address);
  }

  /** The search, with the arguments of {@link StepMeter#report}. */
  void locate(Address findings) {
    Register place = asm.roles.accumulator();
    Register stack = asm.roles.scratch();
    Register entry = asm.roles.general(0);
    Register end = asm.roles.general(1);
    Register word = asm.roles.general(2);
    Label outwards = new Label();
    Label found = new Label();
    Label done = new Label();
    Label known = new Label();
    asm.jumpIf(site, EQUAL, number(0), known);
    asm.load(QWORD, place, site);
    asm.bind(known);
    // As a return address does, this lies just past the start of its instruction.
    asm.address(place, Address.at(place, 1));
    Label search = asm.here();
    asm.address(word, codeStart);
    asm.subtract(place, word);
    asm.load(QWORD, entry, first);
    asm.address(end, Address.at(entry, (entries.size() - 1) * ENTRY_BYTES));
    asm.address(entry, Address.at(entry, -ENTRY_BYTES));
    Label next = asm.here();
    asm.jumpIf(entry, EQUAL, end, outwards);
    asm.address(entry, Address.at(entry, ENTRY_BYTES));
    asm.load(DWORD, word, Address.at(entry, 0));
    asm.jumpIf(place, NOT_ABOVE, word, next);
    asm.load(DWORD, word, Address.at(entry, Integer.BYTES));
    asm.jumpIf(place, NOT_ABOVE, word, found);
    asm.jump(next);

    asm.bind(outwards);
    asm.load(QWORD, place, Address.at(stack, 0));
    asm.address(stack, Address.at(stack, Long.BYTES));
    asm.address(word, first);
    asm.jumpIf(place, NOT_EQUAL, word, search);
    asm.jump(done);

    asm.bind(found);
    for (int i = 0; i < COLUMNS.size(); i++) {
      asm.load(DWORD, word, Address.at(entry, (2 + i) * Integer.BYTES));
      asm.store(QWORD, findings.plus(COLUMNS.get(i).position()), word);
    }
    asm.bind(done);
  }
}
