package dev.bf.backend.elf.internal.x86;

import static dev.bf.backend.elf.internal.x86.X86Registers.RAX;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.backend.elf.internal.code.Condition;
import dev.bf.backend.elf.internal.code.Label;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CodeTest {
  private record Jump(String mnemonic, int label) {}

  private final X86Assembler asm = new X86Assembler();

  @ParameterizedTest
  @CsvSource({"127, 2", "128, 6"})
  void aForwardJumpIsShortIfItReaches(int distance, int length) throws IOException {
    Label target = new Label();
    asm.jumpIf(Condition.EQUAL, target);
    filler(distance);
    asm.bind(target);
    assertEquals(length, Disassembly.of(asm).get(0).length());
  }

  /** Label N is bound before {@code mov eax, N}, which shows where a jump really lands. */
  @Test
  void everyJumpLandsOnItsLabel() throws IOException {
    Random random = new Random(1);
    List<Label> labels = new ArrayList<>();
    for (int i = 0; i < 3000; i++) {
      labels.add(new Label());
    }
    List<Jump> jumps = new ArrayList<>();
    int furthest = 0;
    for (int i = 0; i < labels.size(); i++) {
      if (i % 7 == 0) {
        asm.aligned(16 << i % 3);
      }
      asm.bind(labels.get(i));
      asm.constant(RAX, i);
      filler(random.nextInt(12));
      int target = Math.min(Math.abs(i + random.nextInt(31) - 22), labels.size() - 1);
      jumps.add(new Jump(jump(random, labels.get(target)), target));
      furthest = Math.max(furthest, target);
      if (furthest <= i) {
        asm.code.seal();
      }
    }

    List<Disassembly.Line> lines = Disassembly.of(asm);
    List<Long> addresses = new ArrayList<>();
    for (Disassembly.Line line : lines) {
      if (line.text().equals("mov eax," + addresses.size())) {
        assertTrue(addresses.size() % 7 != 0 || line.address() % (16 << addresses.size() % 3) == 0);
        addresses.add(line.address());
      }
    }
    Iterator<Jump> expected = jumps.iterator();
    for (Disassembly.Line line : lines) {
      if (!line.text().matches("(mov eax|push rax|nop|xchg ax,ax).*")) {
        Jump jump = expected.next();
        assertEquals(jump.mnemonic() + " " + addresses.get(jump.label()), line.text());
      }
    }
    assertFalse(expected.hasNext());
  }

  private String jump(Random random, Label target) {
    Condition[] conditions = Condition.values();
    int kind = random.nextInt(conditions.length + 2) - 2;
    if (kind == -2) {
      asm.call(target);
      return "call";
    } else if (kind == -1) {
      asm.jump(target);
      return "jmp";
    }
    asm.jumpIf(conditions[kind], target);
    return "j" + AssemblerTest.SUFFIXES.get(conditions[kind]);
  }

  private void filler(int bytes) {
    for (int i = 0; i < bytes; i++) {
      asm.push(RAX);
    }
  }
}
