package dev.bf.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bf.api.NativeProgram;
import java.io.File;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The example judge. It runs alone, since it counts this JVM's processes and threads. */
@Isolated
class JudgeTest {
  private static final int SUBMISSIONS = 200;
  private static final int REPEATS = Integer.getInteger("judge.repeats", 2);

  private static final List<Map.Entry<String, String>> KINDS =
      List.of(
          Map.entry(",[.[-],]", "accepted"),
          Map.entry(",[>,]<[<]>[.>]", "tape exhausted"),
          Map.entry(">,[>,]<[<]>[.>]", "accepted"),
          Map.entry(",[+.[-],]", "wrong answer"),
          Map.entry(",[]", "step limit"),
          Map.entry(">,[[>]+[<]>[>]<-<[<]>]", "step limit"),
          Map.entry(",[.]", "output limit"),
          Map.entry(",[>+]", "tape exhausted"),
          Map.entry(",[" + ">,.<".repeat(5_000) + "[-]]", "wrong answer"),
          Map.entry("+>".repeat(100_000), "source too long"),
          Map.entry(",[.,", "compile error"));

  @TempDir Path folder;

  @Test
  @Timeout(300)
  void givesTheSameVerdictsEachTimeAndLeavesNothingBehind() throws Exception {
    assumeTrue(NativeProgram.isSupported());
    List<Path> files = new ArrayList<>();
    List<String> verdicts = new ArrayList<>();
    Random random = new Random(1);
    for (int i = 0; i < SUBMISSIONS; i++) {
      Map.Entry<String, String> kind = KINDS.get(random.nextInt(KINDS.size()));
      files.add(Files.writeString(folder.resolve(i + ".bf"), kind.getKey()));
      verdicts.add(kind.getValue());
    }
    byte[] text = "an echo".getBytes(UTF_8);
    try (URLClassLoader loader = compileJudge()) {
      Method judge =
          loader.loadClass("Judge").getMethod("judgeAll", List.class, byte[].class, byte[].class);
      Set<ProcessHandle> processes = children();
      Set<Thread> threads = Thread.getAllStackTraces().keySet();
      for (int round = 0; round < REPEATS; round++) {
        assertIterableEquals(verdicts, (List<?>) judge.invoke(null, files, text, text));
        assertEquals(List.of(), children().stream().filter(it -> !processes.contains(it)).toList());
        assertEquals(List.of(), executables());
      }
      // Idle workers end by themselves. The JDK keeps its own reapers for a minute.
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (!threads.contains(thread) && thread.getName().matches("brainfuck|pool-.*")) {
          thread.join();
        }
      }
    }
  }

  private URLClassLoader compileJudge() throws Exception {
    String source = Examples.FOLDER.resolve("Judge.java").toString();
    String[] arguments = {"-proc:none", "-d", folder.toString(), source};
    assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments));
    return new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
  }

  private static Set<ProcessHandle> children() {
    return ProcessHandle.current().children().collect(Collectors.toSet());
  }

  private static List<String> executables() {
    String temporary = System.getenv().getOrDefault("TMPDIR", System.getProperty("java.io.tmpdir"));
    String ours = "bf-" + ProcessHandle.current().pid() + "-";
    return List.of(new File(temporary).list((parent, name) -> name.startsWith(ours)));
  }
}
