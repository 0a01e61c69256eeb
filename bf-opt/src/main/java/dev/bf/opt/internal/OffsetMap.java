package dev.bf.opt.internal;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A map from cells' offsets to values. The passes make millions of these, nearly all tiny, so it
 * boxes nothing, and hashes only once it has grown. Entries are numbered in the order of their
 * arrival, except that the last one takes the place of one that is removed.
 *
 * @param <V> what is kept for each cell
 */
public final class OffsetMap<V> {
  private static final int MAX_UNHASHED = 16;
  private static final int[] NO_INTS = {};
  private static final Object[] NO_VALUES = {};

  private int[] offsets = NO_INTS;
  private Object[] values = NO_VALUES;
  private int size;

  /**
   * Chains of entries with the same hash, once there are many: for each entry the next one's number
   * plus one, and after those the start of each chain.
   */
  private int[] links = NO_INTS;

  public OffsetMap<V> copy() {
    OffsetMap<V> copy = new OffsetMap<>();
    if (size > 0) {
      copy.offsets = offsets.clone();
      copy.values = Arrays.copyOf(values, values.length);
      copy.links = links.length == 0 ? NO_INTS : links.clone();
      copy.size = size;
    }
    return copy;
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  /** The offsets, as they are now. */
  public int[] offsets() {
    return size == 0 ? NO_INTS : Arrays.copyOf(offsets, size);
  }

  public int offsetAt(int entry) {
    return offsets[entry];
  }

  @SuppressWarnings("unchecked")
  public V valueAt(int entry) {
    return (V) values[entry];
  }

  public boolean containsKey(int offset) {
    return find(offset) >= 0;
  }

  public @Nullable V get(int offset) {
    int entry = find(offset);
    return entry < 0 ? null : valueAt(entry);
  }

  public V getOrDefault(int offset, V absent) {
    int entry = find(offset);
    return entry < 0 ? absent : valueAt(entry);
  }

  /** Sets a cell's value, and returns the one that it had. */
  public @Nullable V put(int offset, V value) {
    int entry = find(offset);
    if (entry >= 0) {
      V old = valueAt(entry);
      values[entry] = value;
      return old;
    }
    if (size == offsets.length) {
      grow();
    }
    place(size++, offset, value);
    return null;
  }

  /** Removes a cell's value, and returns it. */
  public @Nullable V remove(int offset) {
    int entry = find(offset);
    if (entry < 0) {
      return null;
    }
    V old = valueAt(entry);
    unlink(entry);
    if (entry != --size) {
      unlink(size);
      place(entry, offsets[size], values[size]);
    }
    return old;
  }

  public void clear() {
    size = 0;
    if (links.length > 0) {
      offsets = NO_INTS;
      values = NO_VALUES;
      links = NO_INTS;
    }
  }

  /** Whether each entry of the other map is also in this one. */
  public boolean containsAll(OffsetMap<V> other) {
    for (int entry = 0; entry < other.size; entry++) {
      if (!other.values[entry].equals(get(other.offsets[entry]))) {
        return false;
      }
    }
    return true;
  }

  private int find(int offset) {
    if (links.length == 0) {
      int entry = size - 1;
      while (entry >= 0 && offsets[entry] != offset) {
        entry--;
      }
      return entry;
    }
    int entry = links[chain(offset)] - 1;
    while (entry >= 0 && offsets[entry] != offset) {
      entry = links[entry] - 1;
    }
    return entry;
  }

  private int chain(int offset) {
    int capacity = offsets.length;
    long hash = (offset * 0x9E3779B9L) & 0xFFFFFFFFL;
    return capacity + (int) ((hash * capacity) >>> Integer.SIZE);
  }

  private void place(int entry, int offset, Object value) {
    offsets[entry] = offset;
    values[entry] = value;
    if (links.length > 0) {
      links[entry] = links[chain(offset)];
      links[chain(offset)] = entry + 1;
    }
  }

  private void unlink(int entry) {
    if (links.length > 0) {
      int link = chain(offsets[entry]);
      while (links[link] != entry + 1) {
        link = links[link] - 1;
      }
      links[link] = links[entry];
    }
  }

  private void grow() {
    int capacity = Math.max(4, 2 * size);
    offsets = Arrays.copyOf(offsets, capacity);
    values = Arrays.copyOf(values, capacity);
    if (capacity > MAX_UNHASHED) {
      links = new int[2 * capacity];
      for (int entry = 0; entry < size; entry++) {
        place(entry, offsets[entry], values[entry]);
      }
    }
  }
}
