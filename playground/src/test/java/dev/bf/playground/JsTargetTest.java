package dev.bf.playground;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bf.api.Brainfuck;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The {@code js} target is no part of the playground, but only this module has a browser. */
class JsTargetTest extends BrowserTestCase {
  private static final String IN_A_WORKER =
      """
      const address = (text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
      const worker = new Worker(address(`
        importScripts("${address(arguments[0])}");
        const input = [new TextEncoder().encode("HA"), 76];
        const written = [];
        run({ read: () => input.shift(), write: (bytes) => written.push(...bytes) });
        postMessage([String.fromCharCode(...written), typeof process]);`));
      return new Promise((resolve) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => resolve(message);
      }).finally(() => worker.terminate());
      """;

  @Test
  void offersRunInAWebWorker() {
    Brainfuck bf = Brainfuck.create();
    String script = new String(bf.compile(bf.source(",[+.[-],]"), "js"), UTF_8);
    assertEquals(List.of("IBM", "undefined"), page.script(IN_A_WORKER, script));
  }
}
