package dev.bf.backend.elf.internal.flow;

/**
 * The values of the temporaries in scope. Each starts with as many uses as the code has. An inner
 * block may run many times, so its uses are only given up once it is finished.
 */
public final class LiveTemporaries {
  private record Binding(LiveValue value, int depth) {}

  private final Scope<Binding> scope = new Scope<>();
  private int depth;

  /** Begins a block. Give the result to {@link #leave} at its end. */
  int enter() {
    depth++;
    return scope.enter();
  }

  void leave(int entered) {
    depth--;
    scope.leave(entered);
  }

  void define(int index, LiveValue value) {
    scope.define(index, new Binding(value, depth));
  }

  /** A temporary's value, to be released after use. */
  public LiveValue use(int index) {
    Binding binding = scope.get(index);
    if (binding.depth() < depth) {
      binding.value().uses++;
    }
    return binding.value();
  }

  public LiveValue peek(int index) {
    return scope.get(index).value();
  }

  void releaseBorrowed(BlockPlan finished, Allocator allocator) {
    for (int index : finished.borrowed) {
      allocator.release(peek(index));
    }
  }
}
