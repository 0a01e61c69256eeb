package dev.bf.backend.elf.internal.x86;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.github.icedland.iced.x86.dec.ByteArrayCodeReader;
import com.github.icedland.iced.x86.dec.Decoder;
import com.github.icedland.iced.x86.fmt.MemorySizeOptions;
import com.github.icedland.iced.x86.fmt.NumberBase;
import com.github.icedland.iced.x86.fmt.StringOutput;
import com.github.icedland.iced.x86.fmt.intel.IntelFormatter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What iced-x86 makes of our code. */
final class Disassembly {
  static final int CONSTANTS = 1_000_000;
  static final int VARIABLES = 2_000_000;

  /** One instruction: its text, with unsigned decimal numbers, and where it is. */
  record Line(String text, long address, int length) {}

  private Disassembly() {}

  static List<Line> of(X86Assembler asm) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    asm.code.seal();
    long size = asm.code.size();
    asm.code.writeTo(bytes, 0, CONSTANTS, VARIABLES);
    assertEquals(size, bytes.size());

    IntelFormatter formatter = new IntelFormatter();
    formatter.getOptions().setNumberBase(NumberBase.DECIMAL);
    formatter.getOptions().setMemorySizeOptions(MemorySizeOptions.ALWAYS);
    formatter.getOptions().setAlwaysShowScale(true);
    formatter.getOptions().setShowBranchSize(false);
    Decoder decoder = new Decoder(64, new ByteArrayCodeReader(bytes.toByteArray()));
    List<Line> lines = new ArrayList<>();
    while (decoder.getIP() < size) {
      var instruction = decoder.decode();
      StringOutput text = new StringOutput();
      formatter.format(instruction, text);
      lines.add(new Line(text.toString(), instruction.getIP(), instruction.getLength()));
    }
    return lines;
  }
}
