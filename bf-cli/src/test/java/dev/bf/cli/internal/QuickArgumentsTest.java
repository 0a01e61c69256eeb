package dev.bf.cli.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuickArgumentsTest {
  private static final List<String> WORDS =
      List.of(
          ("a.bf dir/b a=b.bf @c.bf - -- -e -e -o -o +. targets -O -O0 -O2 -O=1 -Ox --eof=zero"
                  + " --eof= --eof=ZERO --eof zero --target --dialect=ook --tape ring --cell-size=16 --cell-size=9 --tape-size=5"
                  + " --tape-size=010 --tape-size=0x10 --tape-size=-1 --engine=jvm --engine=x"
                  + " --tape=ring --tape=x --io=utf-8"
                  + " --target=c --target=targets --target=-e --debug --timeout=0.5"
                  + " --bang --dump-ir --dump-ir=all --timeout=1s --max-steps=7 --max-steps=1e3 --max-output=8")
              .split(" "));

  private static final Gson FIELDS =
      new GsonBuilder()
          .registerTypeAdapter(
              Path.class, (JsonSerializer<Path>) (path, type, context) -> new JsonPrimitive("path"))
          .create();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hello.bf",
        "-e --.",
        "--cell-size=16 --eof=zero --tape-size=30000 -O1 --engine=jvm a.b",
        "--target=elf a.bf -o bin/a",
        "--target elf --cell-size 16 --dialect=ook - -o a",
        "--debug --bang --dump-ir a.bf"
      })
  void takesTheUsualCommandLines(String line) {
    assertNotNull(QuickArguments.parse(line.split(" ")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--debug", "--bang", "--dump-ir", "--timeout=1", "--max-steps=1"})
  void leavesToTheJvmWhatOnlyItHonours(String option) {
    assertNotNull(QuickArguments.parse(option, "a.bf"));
    assertNull(QuickArguments.parseWithoutJvm(option, "a.bf"));
  }

  @Test
  void agreesWithPicocliWheneverItAnswers() {
    Random random = new Random(1);
    int answered = 0;
    for (int trial = 0; trial < 1500; trial++) {
      String[] args =
          Stream.generate(() -> WORDS.get(random.nextInt(WORDS.size())))
              .limit(random.nextInt(1, 5))
              .toArray(String[]::new);
      MainCommand quick = QuickArguments.parse(args);
      if (quick != null) {
        answered++;
        assertEquals(
            FIELDS.toJson(Arguments.parse(args)), FIELDS.toJson(quick), String.join(" ", args));
      }
    }
    assertTrue(answered > 100, "answered " + answered);
  }
}
