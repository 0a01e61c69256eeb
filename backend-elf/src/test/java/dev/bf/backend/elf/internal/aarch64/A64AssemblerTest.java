package dev.bf.backend.elf.internal.aarch64;

import static dev.bf.backend.elf.internal.aarch64.A64Instruction.ADD;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.ADD_LSR;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.AND;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.CLZ;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.MADD;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.MSUB;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.ORR;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.ORR_LSR;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.RBIT;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.SBC;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.SUB;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.SUBS;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.SUB_LSR;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.UDIV;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.UMULH;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.POINTER;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.ZERO;
import static dev.bf.backend.elf.internal.code.Immediate.number;
import static dev.bf.backend.elf.internal.code.Width.BYTE;
import static dev.bf.backend.elf.internal.code.Width.DWORD;
import static dev.bf.backend.elf.internal.code.Width.QWORD;
import static dev.bf.backend.elf.internal.code.Width.WORD;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Condition;
import dev.bf.backend.elf.internal.code.Data;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.code.Width;
import dev.bf.chain.Run;
import dev.bf.chain.Workspace;
import dev.bf.testkit.Requirements;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Every form of instruction, as LLVM's disassembler reads it. */
class A64AssemblerTest {
  private static final Register X1 = Register.of(1);
  private static final Register X2 = Register.of(2);
  private static final Register X27 = Register.of(27);

  private final A64Assembler asm = new A64Assembler();

  /** Instructions are parted by semicolons or by lines. */
  private void assertCode(String expected) throws Exception {
    asm.code.seal();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    asm.code.writeTo(out, 0x1234_5FF0, 0x1100, 0x5234_6300);
    assertReads(expected, out.toByteArray());
  }

  private static void assertReads(String expected, byte[] code) throws Exception {
    Requirements.tool("llvm-mc");
    byte[] text = HexFormat.ofDelimiter(" ").withPrefix("0x").formatHex(code).getBytes(US_ASCII);
    try (Workspace workspace = Workspace.create()) {
      Run run =
          workspace.run(
              List.of("llvm-mc", "--disassemble", "-triple=aarch64"), text, Duration.ofMinutes(1));
      assertEquals(
          expected.strip().replace("; ", "\n"),
          new String(run.output(), US_ASCII)
              .lines()
              .map(line -> line.replaceAll("//.*", "").strip().replace('\t', ' '))
              .filter(line -> !line.isEmpty() && !line.startsWith("."))
              .collect(Collectors.joining("\n")));
    }
  }

  @Test
  void registers() throws Exception {
    for (A64Instruction instruction :
        List.of(ADD, ADD_LSR, SUB, SUB_LSR, SUBS, AND, ORR, ORR_LSR, MADD, MSUB)) {
      asm.emit(instruction, DWORD, X1, X2, X27, 5);
    }
    asm.emit(ADD, QWORD, X1, X2, X27, 63);
    asm.emit(SBC, DWORD, X1, X2, ZERO);
    asm.emit(UMULH, QWORD, X1, X2, X27);
    asm.emit(UDIV, QWORD, X1, X2, X27);
    asm.emit(RBIT, QWORD, X1, X2);
    asm.emit(CLZ, QWORD, X1, X2);
    asm.select(Condition.ABOVE, DWORD, X1, X2, X27);
    asm.incrementIf(Condition.BELOW, QWORD, X1, X2);
    asm.emit(A64Instruction.ORN, DWORD, X1, ZERO, X2);
    asm.compareExtended(X1, BYTE, X2);
    asm.compareExtended(X1, WORD, X2);
    asm.push(X27);
    asm.pop(X27);
    asm.systemCall();
    asm.ret();
    assertCode(
        """
        add w1, w2, w27, lsl #5; add w1, w2, w27, lsr #5
        sub w1, w2, w27, lsl #5; sub w1, w2, w27, lsr #5; subs w1, w2, w27, lsl #5
        and w1, w2, w27, lsl #5; orr w1, w2, w27, lsl #5; orr w1, w2, w27, lsr #5
        madd w1, w2, w27, w5; msub w1, w2, w27, w5
        add x1, x2, x27, lsl #63; sbc w1, w2, wzr; umulh x1, x2, x27; udiv x1, x2, x27
        rbit x1, x2; clz x1, x2; csel w1, w2, w27, hi; cinc x1, x2, lo
        mvn w1, w2; cmp w1, w2, uxtb; cmp w1, w2, uxth
        str x27, [sp, #-16]!; ldr x27, [sp], #16; svc #0; ret
        """);
  }

  @Test
  void numbers() throws Exception {
    for (long value : new long[] {0, -1, 0xFFFF_FFFEL, 0x7_0000, -0x1_0002, 5L << 48 | 3}) {
      asm.constant(X1, value);
    }
    for (long amount : new long[] {0, 4095, -4096, 0x12_3456, 1 << 24}) {
      asm.add(QWORD, X1, X2, amount);
    }
    asm.add(DWORD, X1, X1, 1 << 24);
    asm.compare(DWORD, X1, number(4095));
    asm.compare(QWORD, X1, number(-1));
    asm.compare(DWORD, X1, number(4096));
    asm.subtract(X1, number(1));
    assertCode(
        """
        mov w1, #0; mov x1, #-1; mov w1, #-2; mov w1, #458752
        mov x1, #-65537; movk x1, #65534; mov x1, #1407374883553280; movk x1, #3
        mov x1, x2; add x1, x2, #4095; sub x1, x2, #1, lsl #12
        add x1, x2, #291, lsl #12; add x1, x1, #1110; mov w1, #16777216; add x1, x2, x1
        mov w16, #16777216; add w1, w1, w16
        cmp w1, #4095; cmn x1, #1; mov w16, #4096; cmp w1, w16; subs x1, x1, #1
        """);
  }

  @Test
  void highBitsAreClearedOnlyIfTheyMayBeSet() throws Exception {
    asm.load(BYTE, X1, X2);
    asm.load(BYTE, X1, X1);
    asm.load(WORD, X27, X1);
    asm.load(DWORD, X1, X2);
    asm.lowBits(X1, X2, 40);
    asm.testZero(WORD, X2);
    Label start = asm.here();
    asm.testZero(BYTE, X27);
    asm.load(BYTE, X1, Address.at(X2, 0));
    asm.testZero(BYTE, X1);
    asm.jumpIf(Condition.NOT_EQUAL, start);
    assertThrows(IllegalStateException.class, () -> asm.jumpIf(Condition.EQUAL, start));
    asm.testZero(BYTE, X1);
    asm.constant(X1, 1);
    asm.jumpIf(Condition.EQUAL, start);
    assertCode(
        """
        and w1, w2, #0xff; mov w27, w1; mov w1, w2; and x1, x2, #0xffffffffff; tst w2, #0xffff
        tst w27, #0xff; ldrb w1, [x2]; cbnz w1, #-8; cmp w1, #0; mov w1, #1; b.eq #-20
        """);
  }

  @Test
  void memory() throws Exception {
    for (Width width : Width.values()) {
      asm.load(width, X1, Address.at(POINTER, 4095 * width.bytes()));
      asm.store(width, Address.at(POINTER, -256), X1);
    }
    asm.load(BYTE, X1, Address.at(POINTER, -257));
    asm.store(BYTE, Address.at(POINTER, -258), number(0));
    asm.advanceAndLoad(WORD, X1, -6);
    asm.store(BYTE, Address.at(POINTER, -258), number(9));
    asm.store(QWORD, Address.at(POINTER, 257), X1);
    asm.advanceAndLoad(BYTE, X1, 256);
    asm.address(X1, Address.sum(X2, X27, 4).plus(1));
    assertCode(
        """
        ldrb w1, [x29, #4095]; sturb w1, [x29, #-256]; ldrh w1, [x29, #8190]; sturh w1, [x29, #-256]
        ldr w1, [x29, #16380]; stur w1, [x29, #-256]; ldr x1, [x29, #32760]; stur x1, [x29, #-256]
        sub x18, x29, #1, lsl #12; ldrb w1, [x18, #3839]; strb wzr, [x18, #3838]
        ldrh w1, [x29, #-6]!; mov w17, #9; sub x18, x29, #1, lsl #12; strb w17, [x18, #3838]
        add x16, x29, #257; str x1, [x16]; add x29, x29, #256; ldrb w1, [x29]
        add x1, x2, x27, lsl #2; add x1, x1, #1
        """);
  }

  @Test
  void symbols() throws Exception {
    Data data = new Data();
    asm.address(X1, data.constant("abc", 1).plus(1));
    asm.load(QWORD, X1, data.variable(16).plus(8));
    asm.store(DWORD, data.variable(4), X1);
    assertCode(
        """
        adrp x1, #-305414144; add x1, x1, #257
        adrp x16, #1073745920; ldr x1, [x16, #776]; adrp x16, #1073741824; str w1, [x16, #784]
        """);
  }

  @Test
  void vectors() throws Exception {
    for (Neon instruction : Neon.values()) {
      asm.vector(instruction, WORD, 1, 2, instruction == Neon.CMEQ_ZERO ? 0 : 3);
    }
    asm.vector(Neon.CMEQ, QWORD, 1, 2, 3);
    asm.nibbles(X1, 2);
    asm.loadVector(1, Address.at(X2, 32));
    asm.loadVector(1, Address.at(X2, -3));
    asm.storeVector(Address.at(X2, 0), 1);
    asm.advanceAndLoadVector(1, -18);
    assertCode(
        """
        add v1.8h, v2.8h, v3.8h; sub v1.8h, v2.8h, v3.8h
        cmeq v1.8h, v2.8h, v3.8h; cmeq v1.8h, v2.8h, #0
        umin v1.8h, v2.8h, v3.8h; and v1.16b, v2.16b, v3.16b; orr v1.16b, v2.16b, v3.16b
        cmeq v1.2d, v2.2d, v3.2d; shrn v2.8b, v2.8h, #4; fmov x1, d2
        ldr q1, [x2, #32]; ldur q1, [x2, #-3]; str q1, [x2]; ldr q1, [x29, #-18]!
        """);
  }

  @Test
  void nearJumps() throws Exception {
    Label end = new Label();
    for (Condition condition : Condition.values()) {
      asm.jumpIf(condition, end);
    }
    asm.jumpIf(X1, Condition.EQUAL, number(0), end);
    asm.address(X1, end);
    asm.call(end);
    asm.jump(end);
    asm.aligned(16);
    asm.bind(end);
    assertCode(
        """
        b.lo #80; b.hs #76; b.eq #72; b.ne #68; b.ls #64; b.hi #60
        b.mi #56; b.pl #52; b.lt #48; b.ge #44; b.le #40; b.gt #36
        cbz x1, #32; adr x1, #28; str x30, [sp, #-16]!; bl #20; ldr x30, [sp], #16; b #12; nop; nop
        """);
  }

  @Test
  void farJumps() throws Exception {
    A64Code code = new A64Code();
    ByteBuffer out = ByteBuffer.allocate(96).order(ByteOrder.LITTLE_ENDIAN);
    int[][] jumps = {
      {A64Code.JUMP_IF_ZERO | 1, (1 << 20) - 24},
      {A64Code.JUMP_IF_ZERO | 1, 1 << 20},
      {A64Code.JUMP, -(1 << 27) + 24},
      {A64Code.CALL, 1 << 27},
      {A64Code.JUMP_IF | 3, -(1 << 30)},
      {A64Code.ADDRESS_OF | 1, 1 << 20}
    };
    for (int[] jump : jumps) {
      code.putJump(out, jump[0], code.jumpSize(jump[0], jump[1]), jump[1]);
    }
    assertReads(
        """
        cbz w1, #1048556; cbnz w1, #8; b #1048580; b #-134217700
        adr x16, #16; mov w17, #134217728; add x16, x16, w17, sxtw; blr x16
        b.hs #20; adr x16, #16; mov w17, #-1073741824; add x16, x16, w17, sxtw; br x16
        adr x1, #12; mov w17, #1048576; add x1, x1, w17, sxtw
        """,
        Arrays.copyOf(out.array(), out.position()));
  }
}
