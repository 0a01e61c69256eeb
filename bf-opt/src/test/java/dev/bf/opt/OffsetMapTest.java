package dev.bf.opt;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bf.opt.internal.OffsetMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OffsetMapTest {
  @ParameterizedTest
  @CsvSource({"5, 1", "20, 1", "200, 9", "200, 65536"})
  void behavesAsAMapDoes(int cells, int stride) {
    Random random = new Random(cells);
    OffsetMap<Integer> map = new OffsetMap<>();
    Map<Integer, Integer> expected = new HashMap<>();
    for (int step = 1; step <= 20_000; step++) {
      int offset = random.nextInt(-cells, cells) * stride;
      assertEquals(expected.get(offset), map.get(offset));
      if (random.nextInt(3) == 0) {
        assertEquals(expected.remove(offset), map.remove(offset));
      } else {
        assertEquals(expected.put(offset, step), map.put(offset, step));
      }
      if (step % 100 == 0) {
        OffsetMap<Integer> original = map;
        map = map.copy();
        original.remove(offset);
        original.put(offset + stride, -1);
        assertEquals(expected, entries(map));
      }
      if (step % 3000 == 0) {
        map.clear();
        expected.clear();
      }
    }
  }

  private static Map<Integer, Integer> entries(OffsetMap<Integer> map) {
    Map<Integer, Integer> entries = new HashMap<>();
    for (int entry = 0; entry < map.size(); entry++) {
      entries.put(map.offsetAt(entry), map.valueAt(entry));
    }
    return entries;
  }
}
