package dev.bf.api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bf.ir.parse.Parser;
import dev.bf.opt.Level;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(names = {"JVM", "INTERPRETER"})
class LoadedProgramTest {
  private static final int THREADS = 64;

  private final Engine engine;

  LoadedProgramTest(Engine engine) {
    this.engine = engine;
  }

  @Test
  void manyThreadsShareOneProgram() throws Exception {
    // The padding spans several classes, which the threads race to generate.
    LoadedProgram reverse = load(Level.O1, ">,[>,]" + "<[<]>[>]".repeat(200) + "<[.<]");
    CyclicBarrier start = new CyclicBarrier(THREADS);
    List<Callable<String>> runs = new ArrayList<>();
    for (int thread = 0; thread < THREADS; thread++) {
      String input = new StringBuilder("thread " + thread).reverse().toString();
      runs.add(
          () -> {
            start.await();
            return reverse.run(input).text();
          });
    }
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    try {
      List<Future<String>> outputs = pool.invokeAll(runs);
      for (int thread = 0; thread < THREADS; thread++) {
        assertEquals("thread " + thread, outputs.get(thread).get());
      }
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void theDeepestNestingNeedsLittleOfTheCallersStack() throws Exception {
    String code = "," + "[".repeat(Parser.MAX_NESTING) + ".-" + "]".repeat(Parser.MAX_NESTING);
    FutureTask<String> run = new FutureTask<>(() -> load(Level.O1, code).run("\1").text());
    new Thread(null, run, "small", 256 << 10).start();
    assertEquals("\1", run.get());
  }

  @ParameterizedTest
  @CsvSource({"false, a_b|c_d|", "true, a_|b|c_|d|"})
  void flushesBeforeReadsAtTheEndAndAtLinesIfAsked(boolean lineFlush, String expected)
      throws IOException {
    ByteArrayOutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public void flush() {
            write('|');
          }
        };
    InputStream in =
        new SequenceInputStream(
            new ByteArrayInputStream(new byte[] {'a', '\n', 'b'}),
            new ByteArrayInputStream(new byte[] {'c', '\n', 'd'}));
    load(Level.O2, ",.".repeat(6)).run(in, out, RunOptions.DEFAULT.withLineFlush(lineFlush));
    assertEquals(expected, out.toString().replace('\n', '_'));
  }

  @Test
  void aFailedWriteIsThrownAsItIs() {
    IOException full = new IOException("disk full");
    OutputStream out =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw full;
          }
        };
    LoadedProgram program = load(Level.O2, "+.");
    assertSame(
        full,
        assertThrows(IOException.class, () -> program.run(InputStream.nullInputStream(), out)));
  }

  @Test
  void aProbeSeesTheTapeAndTheOutputSoFar() throws IOException {
    Brainfuck bf = Brainfuck.builder().probes(true).build();
    LoadedProgram program = LoadedProgram.of(bf.optimize(bf.source("++[.<+++#>-]")), engine);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    List<List<Integer>> seen = new ArrayList<>();
    ProbeListener listener =
        (span, pointer, tape) ->
            seen.add(
                List.of(span.start(), pointer, (int) tape.get(-1), (int) tape.get(0), out.size()));
    program.run(InputStream.nullInputStream(), out, RunOptions.DEFAULT.withProbes(listener));
    assertEquals(List.of(List.of(8, -1, 3, 2, 1), List.of(8, -1, 6, 1, 2)), seen);
    assertArrayEquals(new byte[] {2, 1}, out.toByteArray());
  }

  private LoadedProgram load(Level level, String code) {
    Brainfuck bf = Brainfuck.builder().level(level).build();
    return LoadedProgram.of(bf.optimize(bf.source(code)), engine);
  }
}
