package dev.bf.opt;

import dev.bf.ir.Feature;
import dev.bf.ir.Pass;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.opt.internal.passes.CoreForms;
import dev.bf.opt.internal.passes.Passes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Runs passes over a program. It is immutable, and may be shared between threads.
 *
 * <pre>{@code
 * Program fast = Optimizer.at(Level.O2).optimize(program, backend.accepts(), PassListener.NONE);
 * }</pre>
 */
public final class Optimizer {
  private final List<Passes.Entry> passes;

  private Optimizer(List<Passes.Entry> passes) {
    this.passes = passes;
  }

  /** The optimiser with all passes of a level. */
  public static Optimizer at(Level level) {
    List<Passes.Entry> passes = new ArrayList<>();
    for (Passes.Entry pass : Passes.PIPELINE) {
      if (pass.level() <= level.ordinal()) {
        passes.add(pass);
      }
    }
    return new Optimizer(passes);
  }

  /**
   * The optimiser with just these passes, in this order.
   *
   * @throws IllegalArgumentException if a name is unknown; the message lists those there are
   */
  public static Optimizer of(List<String> names) {
    List<String> known = at(Level.O2).passNames();
    List<Passes.Entry> passes = new ArrayList<>();
    for (String name : names) {
      if (!known.contains(name)) {
        throw new IllegalArgumentException(
            "unknown pass '" + name + "'; the passes are " + String.join(", ", known));
      }
      passes.add(Passes.PIPELINE.get(known.indexOf(name)));
    }
    return new Optimizer(passes);
  }

  /** This optimiser for a profile: each copy of a loop keeps its own code and its place. */
  public Optimizer keepingLoopsApart() {
    List<String> names = passNames();
    names.remove("outlining");
    return of(names);
  }

  /** The names of this optimiser's passes, in order. */
  public List<String> passNames() {
    List<String> names = new ArrayList<>();
    for (Passes.Entry pass : passes) {
      names.add(pass.name());
    }
    return names;
  }

  /** Runs the passes, then lowers optional statements that are not accepted to the core. */
  public Program optimize(Program program, Set<Feature> accepted, PassListener listener) {
    Program result = program;
    for (Passes.Entry entry : passes) {
      boolean possible = accepted.containsAll(entry.needs());
      result = new Pass(entry.name(), possible ? entry::apply : same -> same).run(result, listener);
    }
    return CoreForms.apply(result, accepted);
  }
}
