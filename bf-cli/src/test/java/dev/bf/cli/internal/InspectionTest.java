package dev.bf.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.api.Brainfuck;
import dev.bf.ir.IrText;
import dev.bf.ir.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class InspectionTest {
  @Test
  void aLongDumpIsWrittenInPieces() throws IOException {
    Brainfuck bf = Brainfuck.create();
    Source source = bf.source("+>".repeat(50_000));
    ByteArrayOutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int from, int length) {
            assertTrue(length < 100_000, length + " bytes at once");
            super.write(bytes, from, length);
          }
        };
    Inspection inspection = new Inspection();
    inspection.dump = "parse";
    inspection.dump(bf, source, null, out, System.err);
    assertEquals(IrText.print(bf.parse(source), source), out.toString(UTF_8));
  }
}
