package dev.bf.backend.elf.internal;

import static dev.bf.backend.elf.internal.x86.Instruction.ADD;
import static dev.bf.backend.elf.internal.x86.Instruction.LEA;
import static dev.bf.backend.elf.internal.x86.Instruction.OR;
import static dev.bf.backend.elf.internal.x86.Instruction.SUB;
import static dev.bf.backend.elf.internal.x86.Register.RAX;
import static dev.bf.backend.elf.internal.x86.Width.QWORD;

import dev.bf.backend.elf.internal.x86.Assembler;
import dev.bf.backend.elf.internal.x86.Bare;
import dev.bf.backend.elf.internal.x86.Condition;
import dev.bf.backend.elf.internal.x86.Label;
import dev.bf.backend.elf.internal.x86.Memory;
import dev.bf.backend.elf.internal.x86.Simd;
import dev.bf.backend.elf.internal.x86.Width;
import dev.bf.spi.Search;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The code of scans. Each takes its first steps one cell at a time, since most scans are short and
 * a vector load would wait for the stores just made near the pointer. The rest is a call to a
 * routine that all scans of the same shape share.
 */
final class ScanEmitter {
  private static final int INLINE_STEPS = 5;
  private static final int UNROLLED_STEPS = 16;

  private static final int ROUTINE_ALIGNMENT = 64;

  private record Routine(Search search, Label label) {}

  private final Context context;
  private final Assembler asm;
  private final Width width;
  private final Processor processor;
  private final Map<List<Number>, Label> routines = new HashMap<>();
  private final List<Routine> due = new ArrayList<>();

  ScanEmitter(Context context, Processor processor) {
    this.context = context;
    this.processor = processor;
    asm = context.asm;
    width = context.width;
  }

  /** Moves the pointer until the cell at the offset is the one found. */
  void emit(int offset, Search search) {
    Label done = new Label();
    Memory cell = context.tape.address(offset);
    for (int i = 0; i < (context.isCramped() ? 1 : INLINE_STEPS); i++) {
      if (i > 0) {
        advance(search, 1);
      }
      step(search, cell, done);
    }
    asm.emit(LEA, QWORD, Tape.POINTER, ahead(cell, search, 1));
    asm.call(routine(search));
    if (cell.displacement() != 0) {
      asm.emit(SUB, QWORD, Tape.POINTER, cell.displacement());
    }
    asm.bind(done);
    context.tape.relocate(context.tape.lag());
  }

  private void step(Search search, Memory cell, Label found) {
    if (search.run() == 1) {
      context.compare(cell, (int) search.until());
    } else {
      asm.load(width, RAX, cell);
      for (int i = 1; i < search.run(); i++) {
        asm.emit(OR, width, RAX, ahead(cell, search, i));
      }
    }
    asm.jumpIf(Condition.EQUAL, found);
    if (search.add() != 0) {
      asm.emit(ADD, width, cell, (int) search.add());
    }
  }

  private Memory ahead(Memory cell, Search search, int steps) {
    return cell.plus(steps * search.stride() * width.bytes());
  }

  private void advance(Search search, int steps) {
    if (steps != 0) {
      asm.emit(ADD, QWORD, Tape.POINTER, steps * search.stride() * width.bytes());
    }
  }

  private Label routine(Search search) {
    Label label = routines.get(search.key());
    if (label == null) {
      label = new Label();
      routines.put(search.key(), label);
      due.add(new Routine(search, label));
    }
    return label;
  }

  /** Emits the routines that scans have called since the last time. */
  void emitRoutines() {
    for (Routine routine : due) {
      asm.aligned(ROUTINE_ALIGNMENT);
      asm.bind(routine.label());
      if (VectorScan.pays(routine.search(), context.size)) {
        vectors(routine.search());
      } else {
        cellByCell(routine.search());
      }
    }
    due.clear();
  }

  private void cellByCell(Search search) {
    Label[] exits = new Label[Math.abs(search.stride()) > Mapping.NEAR ? 1 : UNROLLED_STEPS];
    Label next = asm.here();
    for (int i = 0; i < exits.length; i++) {
      exits[i] = new Label();
      step(search, ahead(Memory.at(Tape.POINTER, 0), search, i), exits[i]);
    }
    advance(search, exits.length);
    asm.jump(next);
    for (int i = 0; i < exits.length; i++) {
      asm.bind(exits[i]);
      advance(search, i);
      asm.emit(Bare.RET);
    }
  }

  private void vectors(Search search) {
    if (processor.mayHaveAvx2()) {
      Label narrow = new Label();
      processor.jumpUnlessAvx2(narrow);
      new VectorScan(context, Simd.AVX2, search).emit();
      asm.bind(narrow);
    }
    new VectorScan(context, Simd.SSE2, search).emit();
  }
}
