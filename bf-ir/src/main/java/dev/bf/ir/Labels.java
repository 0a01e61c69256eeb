package dev.bf.ir;

import java.util.function.Function;

/** Finds a setting by the name that users know it by. */
final class Labels {
  private Labels() {}

  /** The choice with a label. For an unknown one, the failure's message lists those there are. */
  static <T> T find(T[] choices, Function<T, String> labelOf, String label) {
    StringBuilder known = new StringBuilder();
    for (int index = 0; index < choices.length; index++) {
      String own = labelOf.apply(choices[index]);
      if (own.equals(label)) {
        return choices[index];
      }
      known.append(index == 0 ? "" : index < choices.length - 1 ? ", " : " or ").append(own);
    }
    throw new IllegalArgumentException("expected " + known + ", not " + label);
  }
}
