package dev.bf.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bf.api.script.BrainfuckScriptEngineFactory;
import dev.bf.ir.Eof;
import dev.bf.ir.Machine;
import dev.bf.ir.PassListener;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import javax.script.Compilable;
import javax.script.CompiledScript;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineFactory;
import javax.script.ScriptEngineManager;
import javax.script.ScriptException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ScriptEngineTest {
  /** Its characters straddle the ends of every buffer. */
  private static final String LONG_TEXT = "a😀é".repeat(20_000);

  private final ScriptEngine engine = new ScriptEngineManager().getEngineByName("brainfuck");
  private final StringWriter output = new StringWriter();

  @BeforeEach
  void captureOutput() {
    engine.getContext().setWriter(output);
  }

  @Test
  void bytesThatAreNoCharacterAreReplacedEvenAtTheEnd() throws ScriptException {
    engine.getContext().setReader(new StringReader("é"));
    engine.eval("-.,.");
    assertEquals("\uFFFD\uFFFD", output.toString());
  }

  @Test
  void aNullReaderIsEmptyAndANullWriterDropsAll() throws ScriptException {
    engine.getContext().setReader(null);
    engine.eval("+,.");
    engine.getContext().setWriter(null);
    engine.eval("+.");
    assertEquals("\1", output.toString());
  }

  @Test
  void inputThatAScriptDoesNotReadIsLeftForTheNextAndForTheHost() throws Exception {
    StringReader reader = new StringReader("a😀bc");
    engine.getContext().setReader(reader);
    engine.eval(",.,");
    engine.eval(",,,,.");
    assertEquals("ab", output.toString());
    assertEquals('c', reader.read());
  }

  @Test
  void aCompiledScriptCopiesAnyTextManyTimes() throws ScriptException {
    Machine machine = Machine.DEFAULT.withEof(Eof.ZERO);
    engine.put(BrainfuckScriptEngineFactory.COMPILER, Brainfuck.builder().machine(machine).build());
    CompiledScript cat = ((Compilable) engine).compile(new StringReader(",[.,]"));
    for (String text : List.of("né ", LONG_TEXT)) {
      engine.getContext().setReader(new StringReader(text));
      cat.eval();
    }
    assertEquals("né " + LONG_TEXT, output.toString());
  }

  @Test
  void doesNotWaitForInputThatItDoesNotNeed() throws Exception {
    try (PipedWriter keyboard = new PipedWriter()) {
      engine.getContext().setReader(new PipedReader(keyboard));
      engine.put(BrainfuckScriptEngineFactory.LIMITS, Limits.NONE.withTime(Duration.ofSeconds(30)));
      keyboard.write("a");
      engine.eval(",+.");
    }
    assertEquals("b", output.toString());
  }

  @Test
  void aLimitIsAnErrorThatKeepsTheOutput() {
    engine.put(BrainfuckScriptEngineFactory.LIMITS, Limits.NONE.withOutput(2));
    ScriptException e = assertThrows(ScriptException.class, () -> engine.eval("+[.]"));
    assertEquals(List.of("output limit", "\1\1"), List.of(e.getMessage(), output.toString()));
  }

  @Test
  @Timeout(60)
  void aTimeLimitStopsCompilingToo() {
    PassListener endless = (pass, result, nanos) -> sleepUntilInterrupted();
    engine.put(
        BrainfuckScriptEngineFactory.COMPILER, Brainfuck.builder().listener(endless).build());
    engine.put(BrainfuckScriptEngineFactory.LIMITS, Limits.NONE.withTime(Duration.ofMillis(50)));
    assertEquals(
        "time limit", assertThrows(ScriptException.class, () -> engine.eval("+")).getMessage());
  }

  private static void sleepUntilInterrupted() {
    while (!Thread.currentThread().isInterrupted()) {
      LockSupport.park();
    }
  }

  @Test
  void aLimitOfTheWrongTypeIsNotIgnored() {
    engine.put(BrainfuckScriptEngineFactory.LIMITS, 5);
    assertEquals(
        "the attribute brainfuck.limits must be a dev.bf.api.Limits",
        assertThrows(ScriptException.class, () -> engine.eval("+")).getMessage());
  }

  @Test
  void anErrorHasItsPosition() {
    engine.put(ScriptEngine.FILENAME, "bad.bf");
    ScriptException e = assertThrows(ScriptException.class, () -> engine.eval("+\n++]"));
    assertEquals(
        List.of("bad.bf", 2, 3), List.of(e.getFileName(), e.getLineNumber(), e.getColumnNumber()));
  }

  @Test
  void theFactoryWritesProgramsThatPrint() throws ScriptException {
    ScriptEngineFactory factory = engine.getFactory();
    engine.eval(
        factory.getProgram(factory.getOutputStatement("[é]"), factory.getOutputStatement(".\n")));
    assertEquals("[é].\n", output.toString());
  }
}
