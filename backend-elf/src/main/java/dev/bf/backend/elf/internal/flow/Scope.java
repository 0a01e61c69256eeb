package dev.bf.backend.elf.internal.flow;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What each temporary's index means at some point of a procedure. */
final class Scope<T> {
  private record Shadowed<T>(int index, @Nullable T meaning) {}

  private final List<@Nullable T> meanings = new ArrayList<>();
  private final List<Shadowed<T>> shadowed = new ArrayList<>();

  /** Begins a block. Give the result to {@link #leave} at its end. */
  int enter() {
    return shadowed.size();
  }

  void leave(int entered) {
    while (shadowed.size() > entered) {
      Shadowed<T> last = shadowed.remove(shadowed.size() - 1);
      meanings.set(last.index(), last.meaning());
    }
  }

  void define(int index, T meaning) {
    while (meanings.size() <= index) {
      meanings.add(null);
    }
    shadowed.add(new Shadowed<>(index, meanings.set(index, meaning)));
  }

  T get(int index) {
    T meaning = index < meanings.size() ? meanings.get(index) : null;
    if (meaning == null) {
      throw new IllegalArgumentException("temporary " + index + " is used before its let");
    }
    return meaning;
  }
}
