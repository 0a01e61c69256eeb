package dev.bf.backend.elf.internal.windows;

import static dev.bf.backend.elf.internal.code.Immediate.number;
import static dev.bf.backend.elf.internal.code.Width.DWORD;
import static dev.bf.backend.elf.internal.code.Width.QWORD;
import static dev.bf.backend.elf.internal.x86.X86Registers.R10;
import static dev.bf.backend.elf.internal.x86.X86Registers.R11;
import static dev.bf.backend.elf.internal.x86.X86Registers.R8;
import static dev.bf.backend.elf.internal.x86.X86Registers.R9;
import static dev.bf.backend.elf.internal.x86.X86Registers.RAX;
import static dev.bf.backend.elf.internal.x86.X86Registers.RBX;
import static dev.bf.backend.elf.internal.x86.X86Registers.RCX;
import static dev.bf.backend.elf.internal.x86.X86Registers.RDX;
import static dev.bf.backend.elf.internal.x86.X86Registers.RSP;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.x86.X86Assembler;
import java.util.List;

/** The calling convention of Windows on x86-64. */
record Win64(X86Assembler asm) {
  /** Where a routine that Windows calls finds its first argument. */
  static final Register ARGUMENT = RCX;

  private static final List<Register> ARGUMENTS = List.of(ARGUMENT, RDX, R8, R9);
  private static final List<Register> SAVED = List.of(RBX, RCX, R8, R9, R10, R11);

  /** Each argument has a slot on the stack, even if it goes in a register. */
  private static final int MOST_ARGUMENTS = 6;

  /** An argument that is the 64 bits at an address. A plain address stands for itself. */
  record Contents(Address address) implements Operand {}

  /**
   * Calls a function, and leaves its result in the accumulator. It keeps all other general
   * registers but the scratch register, which must not be the first argument.
   */
  void call(Kernel32 function, Operand... arguments) {
    for (Register register : SAVED) {
      asm.push(register);
    }
    asm.load(QWORD, RBX, RSP);
    asm.alignStack();
    asm.subtract(RSP, number(MOST_ARGUMENTS * Long.BYTES));
    for (int i = arguments.length - 1; i >= 0; i--) {
      if (i >= ARGUMENTS.size()) {
        asm.store(QWORD, Address.at(RSP, i * Long.BYTES), arguments[i]);
      } else if (arguments[i] instanceof Address address) {
        asm.address(ARGUMENTS.get(i), address);
      } else if (arguments[i] instanceof Contents contents) {
        asm.load(QWORD, ARGUMENTS.get(i), contents.address);
      } else {
        asm.load(QWORD, ARGUMENTS.get(i), arguments[i]);
      }
    }
    asm.callThrough(ImportTable.slot(function));
    if (!function.wide) {
      asm.load(DWORD, RAX, RAX);
    }
    asm.load(QWORD, RSP, RBX);
    for (int i = SAVED.size() - 1; i >= 0; i--) {
      asm.pop(SAVED.get(i));
    }
  }

  /** Ends the program. */
  void exit(int status) {
    call(Kernel32.EXIT_PROCESS, number(status));
  }
}
