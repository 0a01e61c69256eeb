package dev.bf.testkit.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.bf.testkit.fuzz.Generator.Sample;
import dev.bf.testkit.fuzz.Outcome.Ending;
import java.util.List;
import org.junit.jupiter.api.Test;

class GeneratorTest {
  private final Generator generator = new Generator(List.of(",[.,]", "+[->++<]>.".repeat(99)));

  @Test
  void aSeedGivesTheSameTrialsAndTheirInputReplays() {
    for (long seed = 0; seed < 200; seed++) {
      List<Sample> samples = generator.generate(seed, Generator.machine(seed), 2);

      assertEquals(samples, generator.generate(seed, Generator.machine(seed), 2));
      Outcome expected = samples.get(0).expected();
      assertEquals(expected, ReferenceInterpreter.run(samples.get(0).trial()));
    }
  }

  @Test
  void mostProgramsEndAndSomeNeverDo() {
    Multiset<Ending> endings = HashMultiset.create();
    for (long seed = 0; seed < 1000; seed++) {
      endings.add(generator.generate(seed, Generator.machine(seed), 1).get(0).expected().ending());
    }

    assertTrue(endings.count(Ending.ENDS) > 700, endings::toString);
    assertTrue(endings.count(Ending.ENDLESS) > 5, endings::toString);
  }
}
