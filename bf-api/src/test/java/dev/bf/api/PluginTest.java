package dev.bf.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.spi.Backend;
import dev.bf.spi.BackendException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginTest {
  @TempDir Path folder;

  @Test
  void eachJarHasItsOwnLoader() throws IOException {
    Path jar = jar("good.jar", EchoBackend.class.getName());
    Brainfuck bf = Brainfuck.builder().plugins(folder).plugins(jar).build();
    InstalledBackend echo = bf.targets().get("echo");
    assertEquals(List.of(), bf.targets().problems());
    assertEquals(jar.toString(), echo.origin());
    assertNotSame(EchoBackend.class, echo.backend().getClass());
    assertEquals("a.bf a {} {}", new String(bf.compile(bf.source("a.bf", "+"), "echo"), UTF_8));
    assertSame(echo, bf.toBuilder().probes(true).build().targets().get("echo"));
  }

  @Test
  void aCorruptJar() throws IOException {
    assertProblem(Files.writeString(folder.resolve("z.jar"), "PK?"), "cannot be read as a jar");
  }

  @Test
  void aMissingJar() throws IOException {
    assertProblem(folder.resolve("z.jar"), "No such file");
  }

  @Test
  void aJarWithoutBackends() throws IOException {
    assertProblem(jar("z.jar", ""), "lists no backend");
  }

  @Test
  void aMissingClass() throws IOException {
    assertProblem(jar("z.jar", "org.example.Absent"), "org.example.Absent not found");
  }

  @Test
  void aMalformedList() throws IOException {
    assertProblem(jar("z.jar", "not a class"), "Illegal configuration-file syntax");
  }

  @Test
  void aConstructorThatThrows() throws IOException {
    assertProblem(jar("z.jar", EchoBackend.Unconstructible.class.getName()), "no licence");
  }

  @Test
  void aBackendThatCannotDescribeItself() throws IOException {
    assertProblem(jar("y.jar", EchoBackend.WithoutOptions.class.getName()), "no options");
    assertProblem(jar("z.jar", EchoBackend.WithoutToolchain.class.getName()), "Linker");
    assertProblem(jar("w.jar", EchoBackend.WithUnfinishedOptions.class.getName()), "to do");
  }

  @Test
  void aTargetWithAPartMissing() throws IOException {
    assertProblem(jar("z.jar", EchoBackend.WithoutExtension.class.getName()), "extension");
  }

  @Test
  void anotherVersion() throws IOException {
    assertProblem(jar("z.jar", EchoBackend.FromTheFuture.class.getName()), "built for SPI version");
  }

  @Test
  void aTakenName() throws IOException {
    assertProblem(
        jar("z.jar", EchoBackend.class.getName()),
        "the target name 'echo' is taken by " + folder.resolve("good.jar"));
  }

  @Test
  void aBackendThatThrowsIsNamedAndLeavesTheOutput() throws IOException {
    Path jar = jar("throwing.jar", EchoBackend.Throwing.class.getName());
    Path output = Files.writeString(folder.resolve("out.txt"), "old");
    Brainfuck bf = Brainfuck.builder().plugins(jar).build();
    assertEquals(
        jar + ": the echo backend failed: java.lang.IllegalStateException: boom",
        assertThrows(BackendException.class, () -> bf.compile(bf.source("+"), "echo", output))
            .getMessage());
    assertEquals("old", Files.readString(output));
  }

  @Test
  void anErrorIsNamedLikeAnException() throws IOException {
    for (Class<?> type :
        List.of(EchoBackend.Unfinished.class, EchoBackend.WithUnfinishedFeatures.class)) {
      Path jar = jar(type.getSimpleName() + ".jar", type.getName());
      Brainfuck bf = Brainfuck.builder().plugins(jar).build();
      assertEquals(
          jar + ": the echo backend failed: java.lang.Error: to do",
          assertThrows(BackendException.class, () -> bf.compile(bf.source("+"), "echo"))
              .getMessage());
    }
  }

  private void assertProblem(Path broken, String words) throws IOException {
    Path good = jar("good.jar", EchoBackend.class.getName());
    Targets targets = Brainfuck.builder().plugins(good).plugins(broken).build().targets();
    assertEquals(1, targets.problems().size(), targets.problems().toString());
    String problem = targets.problems().get(0);
    assertTrue(problem.startsWith(broken + ": ") && problem.contains(words), problem);
    assertEquals(good.toString(), targets.get("echo").origin());
  }

  private Path jar(String name, String providers) throws IOException {
    Path jar = folder.resolve(name);
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("META-INF/services/" + Backend.class.getName()));
      out.write(providers.getBytes(UTF_8));
      for (Class<?> member : EchoBackend.class.getNestMembers()) {
        String path = member.getName().replace('.', '/') + ".class";
        out.putNextEntry(new JarEntry(path));
        try (InputStream in = member.getResourceAsStream("/" + path)) {
          in.transferTo(out);
        }
      }
    }
    return jar;
  }
}
