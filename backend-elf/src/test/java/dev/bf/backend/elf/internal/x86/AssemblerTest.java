package dev.bf.backend.elf.internal.x86;

import static dev.bf.backend.elf.internal.code.Width.BYTE;
import static dev.bf.backend.elf.internal.code.Width.DWORD;
import static dev.bf.backend.elf.internal.code.Width.QWORD;
import static dev.bf.backend.elf.internal.x86.X86Registers.R10;
import static dev.bf.backend.elf.internal.x86.X86Registers.R8;
import static dev.bf.backend.elf.internal.x86.X86Registers.R9;
import static dev.bf.backend.elf.internal.x86.X86Registers.RAX;
import static dev.bf.backend.elf.internal.x86.X86Registers.RBP;
import static dev.bf.backend.elf.internal.x86.X86Registers.RSI;
import static dev.bf.backend.elf.internal.x86.X86Registers.RSP;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Condition;
import dev.bf.backend.elf.internal.code.Data;
import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.code.Width;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each test emits forms and says what they should decode to. */
class AssemblerTest {
  static final Map<Condition, String> SUFFIXES =
      Map.ofEntries(
          Map.entry(Condition.BELOW, "b"),
          Map.entry(Condition.NOT_BELOW, "ae"),
          Map.entry(Condition.EQUAL, "e"),
          Map.entry(Condition.NOT_EQUAL, "ne"),
          Map.entry(Condition.NOT_ABOVE, "be"),
          Map.entry(Condition.ABOVE, "a"),
          Map.entry(Condition.SIGN, "s"),
          Map.entry(Condition.NOT_SIGN, "ns"),
          Map.entry(Condition.LESS, "l"),
          Map.entry(Condition.NOT_LESS, "ge"),
          Map.entry(Condition.NOT_GREATER, "le"),
          Map.entry(Condition.GREATER, "g"));

  private static final List<String> NAMES =
      List.of("rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi");
  private static final List<Register> REGISTERS =
      IntStream.range(0, 16).mapToObj(Register::of).toList();
  private static final List<Register> SOME_REGISTERS = List.of(RAX, RSI, R8, Register.of(15));
  private static final List<Address> SOME_MEMORY =
      List.of(Address.at(RBP, -3), Address.sum(Register.of(12), R9, 4));

  private final X86Assembler asm = new X86Assembler();
  private final List<String> expected = new ArrayList<>();

  @AfterEach
  void decodeAll() throws IOException {
    List<Disassembly.Line> lines = Disassembly.of(asm);
    for (int i = 0; i < expected.size(); i++) {
      assertEquals(expected.get(i), lines.get(i).text());
    }
    assertEquals(expected.size(), lines.size());
  }

  @Test
  void everyAddress() {
    List<Register> optional = new ArrayList<>(REGISTERS);
    optional.set(RSP.number(), null);
    for (Register base : REGISTERS) {
      for (Register index : optional) {
        for (int scale = 1; scale <= (index == null ? 1 : 8); scale *= 2) {
          for (int displacement : new int[] {0, 127, -128, 128, -129, 0x7000_0000}) {
            Address memory = new Address(base, index, scale, displacement, null);
            asm.load(Width.DWORD, R9, memory);
            expect("mov", "r9d", text(memory, Width.DWORD));
          }
        }
      }
    }
  }

  /** The decoder shows where an address that is relative to the instruction leads. */
  @Test
  void symbolsAndLabelsAreReachedFromAnywhere() {
    Data data = new Data();
    data.variable(8);
    Address variable = data.variable(8);
    asm.address(R9, asm.here());
    expect("lea", "r9", "[0]");
    asm.jump(asm.aligned(16));
    expect("nop", "dword ptr [rax+rax*1]");
    expect("nop");
    expect("jmp", "16");
    for (Width width : Width.values()) {
      asm.emit(Instruction.MOV, width, variable, 100);
      expect("mov", lower(width) + " ptr [" + (Disassembly.VARIABLES + 8) + "]", "100");
    }
    asm.address(RAX, data.constant("text", 1).plus(2));
    expect("lea", "rax", "[" + (Disassembly.CONSTANTS + 2) + "]");
  }

  @Test
  void aConstantPast32BitsGoesByARegister() {
    asm.emit(Instruction.ADD, Width.QWORD, R9, 1L << 31);
    expect("mov", "eax", "2147483648");
    expect("add", "r9", "rax");
  }

  @ParameterizedTest
  @EnumSource
  void everyFormOfTheTable(Instruction instruction) {
    // The rows that only ever load a register have no byte form.
    boolean narrow = instruction.immediate != 0 || instruction.unary != 0;
    for (Width width : narrow ? List.of(Width.values()) : List.of(Width.DWORD, Width.QWORD)) {
      for (Operand rm : operands()) {
        for (Register register : SOME_REGISTERS) {
          twoOperands(instruction, width, register, rm);
        }
        if (instruction.unary != 0) {
          asm.emit(instruction, width, rm);
          expect(instruction, text(rm, width));
        }
        if (instruction.immediate != 0) {
          immediates(instruction, width, rm);
        }
      }
    }
  }

  private void twoOperands(Instruction instruction, Width width, Register register, Operand rm) {
    if (instruction.fromRegister != 0) {
      asm.emit(instruction, width, rm, register);
      expect(instruction, text(rm, width), text(register, width));
    }
    if (instruction == Instruction.LEA) {
      if (rm instanceof Address memory) {
        asm.emit(instruction, width, register, rm);
        expect(instruction, text(register, width), address(memory));
      }
    } else if (instruction.toRegister != 0) {
      asm.emit(instruction, width, register, rm);
      expect(instruction, text(register, width), text(rm, width));
    }
  }

  private void immediates(Instruction instruction, Width width, Operand rm) {
    boolean shift = instruction == Instruction.SHL || instruction == Instruction.SHR;
    for (int value :
        shift ? new int[] {1, 32} : new int[] {0, 127, 128, -128, -129, 65535, 1 << 31}) {
      asm.emit(instruction, width, rm, value);
      expect(instruction, text(rm, width), unsigned(value, width));
    }
  }

  @Test
  void aFormThatTheTableLacksIsRefused() {
    assertThrows(
        IllegalArgumentException.class, () -> asm.emit(Instruction.NEG, Width.DWORD, RAX, 1));
  }

  @Test
  void formsOutsideTheTable() {
    for (Bare bare : Bare.values()) {
      asm.emit(bare);
      expect(bare);
    }
    for (Register register : REGISTERS) {
      asm.push(register);
      expect("push", text(register, Width.QWORD));
      asm.pop(register);
      expect("pop", text(register, Width.QWORD));
      asm.constant(register, 0xFFFF_FFFFL);
      expect("mov", text(register, Width.DWORD), "4294967295");
      asm.constant(register, -2);
      expect("mov", text(register, Width.QWORD), unsigned(-2, Width.QWORD));
      for (Operand rm : operands()) {
        for (Width width : List.of(Width.BYTE, Width.WORD)) {
          asm.load(width, register, rm);
          expect("movzx", text(register, Width.DWORD), text(rm, width));
        }
      }
      for (Register rm : REGISTERS) {
        for (Width width : List.of(Width.DWORD, Width.QWORD)) {
          for (int factor : new int[] {-128, 128}) {
            asm.multiply(width, register, rm, factor);
            // The formatter leaves out a source that is also the target.
            String source = rm == register ? "" : "," + text(rm, width);
            expect("imul", text(register, width) + source, unsigned(factor, width));
          }
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void conditionalForms(Condition condition) {
    for (Operand rm : operands()) {
      asm.setIf(condition, rm);
      expect("set" + SUFFIXES.get(condition), text(rm, Width.BYTE));
      for (Width width : List.of(Width.DWORD, Width.QWORD)) {
        asm.moveIf(condition, width, R10, rm);
        expect("cmov" + SUFFIXES.get(condition), text(R10, width), text(rm, width));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void vectorForms(Simd simd) {
    String v = simd == Simd.AVX2 ? "v" : "";
    for (Vector target : List.of(new Vector(1), new Vector(12))) {
      String name = text(target, simd);
      for (Operand rm :
          List.of(new Vector(3), new Vector(9), SOME_MEMORY.get(0), SOME_MEMORY.get(1))) {
        asm.loadVector(simd, target, rm);
        expect(v + "movdqu", name, text(rm, simd));
        if (rm instanceof Address memory) {
          asm.storeVector(simd, memory, target);
          expect(v + "movdqu", text(rm, simd), name);
        }
        for (VectorInstruction instruction : VectorInstruction.values()) {
          asm.vector(simd, instruction, target, new Vector(10), rm);
          if (simd == Simd.AVX2) {
            expect(v + instruction, name, "ymm10", text(rm, simd));
          } else {
            expect("movdqu", name, "xmm10");
            expect(instruction, name, text(rm, simd));
          }
        }
      }
      for (Register register : SOME_REGISTERS) {
        asm.byteMask(simd, register, target);
        expect(v + "pmovmskb", text(register, Width.DWORD), name);
      }
    }
  }

  private static List<Operand> operands() {
    List<Operand> operands = new ArrayList<>(REGISTERS);
    operands.addAll(SOME_MEMORY);
    return operands;
  }

  private void expect(Object mnemonic, String... operands) {
    expected.add((lower(mnemonic) + " " + String.join(",", operands)).strip());
  }

  private static String lower(Object name) {
    if (name instanceof Register register) {
      return register.number() < NAMES.size()
          ? NAMES.get(register.number())
          : "r" + register.number();
    }
    return name.toString().toLowerCase(Locale.ROOT);
  }

  private static String unsigned(long value, Width width) {
    return Long.toUnsignedString(value & -1L >>> -width.bytes() * Byte.SIZE);
  }

  private static String text(Operand operand, Simd simd) {
    String kind = simd == Simd.AVX2 ? "ymm" : "xmm";
    return operand instanceof Address memory
        ? kind + "word ptr " + address(memory)
        : kind + ((Vector) operand).number();
  }

  private static String text(Operand operand, Width width) {
    if (operand instanceof Address memory) {
      return lower(width) + " ptr " + address(memory);
    }
    String name = lower(operand);
    boolean numbered = Character.isDigit(name.charAt(1));
    return switch (width) {
      case QWORD -> name;
      case DWORD -> numbered ? name + "d" : "e" + name.substring(1);
      case WORD -> numbered ? name + "w" : name.substring(1);
      case BYTE -> numbered ? name + "b" : name.substring(1).replace("x", "") + "l";
    };
  }

  private static String address(Address memory) {
    List<String> parts = new ArrayList<>();
    if (memory.base() != null) {
      parts.add(lower(memory.base()));
    }
    if (memory.index() != null) {
      parts.add(lower(memory.index()) + "*" + memory.scale());
    }
    if (memory.displacement() != 0) {
      parts.add(Integer.toString(memory.displacement()));
    }
    return "[" + String.join("+", parts).replace("+-", "-") + "]";
  }
}
