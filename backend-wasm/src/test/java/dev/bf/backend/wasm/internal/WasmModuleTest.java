package dev.bf.backend.wasm.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.spi.BackendException;
import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;

class WasmModuleTest {
  @Test
  void isRefusedAsSoonAsItOutgrowsItsLimit() {
    int limit = 20_000;
    WasmModule module = new WasmModule(0, limit);
    module.address("x".repeat(limit / 2));
    ByteArrayOutputStream largest = new ByteArrayOutputStream();
    BackendException refusal =
        assertThrows(
            BackendException.class,
            () -> {
              while (largest.size() <= limit) {
                module.add(0, 0, new WasmCode(0));
                largest.reset();
                module.writeTo(largest);
              }
            });
    assertEquals("the program is too large for a wasm module of 1 GiB", refusal.getMessage());
    assertTrue(largest.size() > limit * 3 / 4, largest.size() + " bytes");
  }
}
