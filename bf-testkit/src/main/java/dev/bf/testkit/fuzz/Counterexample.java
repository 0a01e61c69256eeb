package dev.bf.testkit.fuzz;

/**
 * A program that was not run as the reference interpreter runs it.
 *
 * @param origin where the program came from, such as its seed
 * @param problem what went wrong with the shrunk trial
 * @param shrunk the smallest trial found that still fails
 */
public record Counterexample(String origin, String problem, Trial shrunk) {
  @Override
  public String toString() {
    return origin + ": " + problem + "\n  " + shrunk;
  }
}
