package dev.bf.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class OutputFileTest {
  private static final OutputFile.Content NEW = out -> out.write(new byte[] {'n', 'e', 'w'});

  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void writeTheOldFile() throws IOException {
    file = Files.writeString(folder.resolve("out"), "the old text");
  }

  @Test
  void theOldFileStaysUntilTheNewOneIsWhole() throws IOException {
    OutputFile.write(
        file,
        false,
        out -> {
          NEW.writeTo(out);
          out.flush();
          assertEquals("the old text", Files.readString(file));
        });
    assertEquals("new", Files.readString(file));
    assertEquals(List.of("out"), names());
  }

  @Test
  void aFailureLeavesTheOldFile() throws IOException {
    OutputFile.Content failing =
        out -> {
          out.write(new byte[1 << 20]);
          throw new IOException("No space left on device");
        };
    assertEquals(
        "cannot write " + file + ": No space left on device",
        assertThrows(IOException.class, () -> OutputFile.write(file, false, failing)).getMessage());
    assertEquals("the old text", Files.readString(file));
    assertEquals(List.of("out"), names());
  }

  @Test
  void aFileKeepsItsModeUnlessItIsAnExecutable() throws IOException {
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    OutputFile.write(file, false, NEW);
    assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
    OutputFile.write(file, true, NEW);
    assertEquals("rwxr-xr-x", PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
  }

  @Test
  void linksAreFollowedEvenToNothing() throws IOException {
    for (String target : List.of("out", "absent")) {
      Path link = Files.createSymbolicLink(folder.resolve("to-" + target), Path.of(target));
      OutputFile.write(link, false, NEW);
      assertTrue(Files.isSymbolicLink(link));
      assertEquals("new", Files.readString(folder.resolve(target)));
    }
  }

  @Test
  void aCycleOfLinksIsRefused() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("cycle"), Path.of("cycle"));
    assertThrows(IOException.class, () -> OutputFile.write(link, false, NEW));
  }

  @Test
  @Timeout(30)
  void aPipeIsWrittenInPlace() throws Exception {
    Path pipe = folder.resolve("pipe");
    assertEquals(0, startOrSkip("mkfifo", pipe).waitFor());
    Process reader = startOrSkip("cat", pipe);
    OutputFile.write(pipe, false, NEW);
    assertEquals("new", reader.inputReader().readLine());
    assertFalse(Files.isRegularFile(pipe));
  }

  private static Process startOrSkip(String tool, Path file) {
    try {
      return new ProcessBuilder(tool, file.toString()).start();
    } catch (IOException e) {
      return Assumptions.abort("this test needs " + tool + " on the PATH");
    }
  }

  @Test
  void theSourceIsKnownUnderAnyName() throws IOException {
    Path hard = Files.createLink(folder.resolve("hard"), file);
    Path soft = Files.createSymbolicLink(folder.resolve("soft"), file);
    for (Path name : List.of(file, hard, soft, folder.resolve("./out"))) {
      assertThrows(IOException.class, () -> OutputFile.checkDistinct(file, name));
    }
  }

  private List<String> names() {
    return List.of(folder.toFile().list());
  }
}
