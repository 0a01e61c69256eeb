package dev.bf.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.ir.Dialect;
import dev.bf.ir.Source;
import dev.bf.ir.SourceException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.apache.commons.io.input.NullInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceReadingTest {
  private final Brainfuck bf = Brainfuck.create();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void aByteOrderMarkPicksTheCharset(String charset) throws IOException {
    // In UTF-16 these comments hold the bytes of commands.
    String text = "#!/usr/bin/env bf -O2\r\n+ 嬫 ⬮ 😀 .";
    assertEquals(text, bf.read("a.bf", stream(("\uFEFF" + text).getBytes(charset))).text());
  }

  @ParameterizedTest
  @ValueSource(strings = {"Hi! ,.", "[Hi! [x]!] Ho! [!],.", ",[.!>]", ",[[!]!>]."})
  void aBangInTheHeaderOrInALoopIsAComment(String program) throws IOException {
    SourceWithInput split = bf.readWithInput("a.bf", stream((program + "!]!").getBytes(UTF_8)));
    assertEquals(program, split.source().text());
    assertArrayEquals("]!".getBytes(UTF_8), split.input().orElseThrow());
  }

  @Test
  void aBangFollowsTheCommandsOfItsDialect() throws IOException {
    SourceWithInput split = bf.readWithInput("a.wwf", stream("+!\t\n[\n!\t".getBytes(UTF_8)));
    assertEquals("+!\t\n[\n", split.source().text());
  }

  @Test
  void anAddedTxtChangesNoDialect() {
    assertEquals(Dialect.WHITEFUCK, bf.source("a.wf.txt", "").dialect());
    assertEquals(Dialect.YAWF, bf.source("A.WWF.TXT", "").dialect());
    assertEquals(Dialect.BRAINFUCK, bf.source("wf.txt", "").dialect());
  }

  @Test
  void anInterruptEndsALongParse() {
    Source source = bf.source("+>".repeat(100_000));
    Thread.currentThread().interrupt();
    try {
      assertThrows(CancellationException.class, () -> bf.parse(source));
      assertEquals(StopReason.INTERRUPTED, bf.run(source.text(), "").stop());
    } finally {
      Thread.interrupted();
    }
  }

  @Test
  void latin1LettersSwallowNoCommand() throws IOException {
    StringBuilder text = new StringBuilder();
    for (char letter = 0x80; letter <= 0xFF; letter++) {
      text.append('+').append(letter);
    }
    Source source = bf.read("a.bf", stream((text + ".").getBytes(ISO_8859_1)));
    assertArrayEquals(new byte[] {(byte) 128}, bf.load(source).run("").output());
  }

  @Test
  void theExtensionPicksTheDialectUnlessOneIsSet() {
    assertEquals(Dialect.WHITEFUCK, bf.source("a.wf", "").dialect());
    assertEquals(
        Dialect.YAWF, bf.toBuilder().dialect(Dialect.YAWF).build().source("a.wf", "").dialect());
  }

  @Test
  void aFilePastTheLimitIsRefused() throws IOException {
    Path file = folder.resolve("huge.bf");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(Source.MAX_LENGTH + 1L);
    }
    assertEquals(
        file + ": error: the source is over the limit of 128 MiB",
        assertThrows(SourceException.class, () -> bf.read(file)).getMessage());
  }

  @Test
  void anEndlessStreamIsReadOnlyToTheLimit() {
    NullInputStream endless = new NullInputStream(Long.MAX_VALUE);
    assertThrows(SourceException.class, () -> bf.read("endless", endless));
    assertEquals(Source.MAX_LENGTH + 1L, endless.getPosition());
  }

  @Test
  void failuresNameTheFileAndTheReason() {
    Path missing = folder.resolve("missing.bf");
    assertEquals(
        "cannot read " + missing + ": No such file or directory",
        assertThrows(IOException.class, () -> bf.read(missing)).getMessage());
    String message = assertThrows(IOException.class, () -> bf.read(folder)).getMessage();
    assertTrue(message.startsWith("cannot read " + folder + ": "), message);
  }

  @Test
  void theInputAfterABangKeepsItsBytes() throws IOException {
    Path file = folder.resolve("a.bf");
    Files.writeString(file, "#!bf\né,.!\u00ff!\r\n", ISO_8859_1);
    SourceWithInput split = bf.readWithInput(file);
    assertEquals("#!bf\n\uFFFD,.", split.source().text());
    assertArrayEquals(new byte[] {-1, '!', '\r', '\n'}, split.input().orElseThrow());
  }

  @Test
  void theInputAfterABangInUtf16BecomesUtf8() throws IOException {
    SourceWithInput split = bf.readWithInput("a.bf", stream("\uFEFF,.!é".getBytes(UTF_16LE)));
    assertArrayEquals("é".getBytes(UTF_8), split.input().orElseThrow());
  }

  @Test
  void aShebangIsNoBang() throws IOException {
    assertTrue(bf.readWithInput("a.bf", stream("#!bf\n,.".getBytes(UTF_8))).input().isEmpty());
  }

  private static InputStream stream(byte[] bytes) {
    return new ByteArrayInputStream(bytes);
  }
}
