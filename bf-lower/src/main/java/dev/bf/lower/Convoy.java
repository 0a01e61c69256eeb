package dev.bf.lower;

import dev.bf.ir.CellSize;
import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What a walk does in the lanes that it clears behind itself, while those are empty ahead. A
 * <em>lane</em> is all the cells that lie a multiple of the stride apart.
 */
final class Convoy {
  static final int MAX_PASSENGERS = 8;

  /** The foremost cell that an iteration touches in each such lane. */
  final Set<Integer> ahead = new TreeSet<>();

  /** Their other cells, the <em>passengers</em>, with what each holds an iteration later. */
  final Map<Integer, LinearForm> passengers = new TreeMap<>();

  /** The statements that work on the other lanes. */
  final List<Statement> otherWork = new ArrayList<>();

  final Walk walk;

  /** The rearmost cell of each lane that is cleared. */
  private final Map<Integer, Integer> rears = new HashMap<>();

  private Convoy(Walk walk) {
    this.walk = walk;
  }

  /** A walk's convoy, if its passengers are few, change linearly and keep to themselves. */
  static @Nullable Convoy of(Walk walk, CellSize size) {
    Convoy convoy = new Convoy(walk);
    return convoy.findLanes() && convoy.follow(size) ? convoy : null;
  }

  private boolean findLanes() {
    Set<Integer> touched = new HashSet<>(walk.lastReads.keySet());
    touched.addAll(walk.lastWrites.keySet());
    for (int cell : touched) {
      int front = cell;
      boolean isRear = true;
      for (int other : touched) {
        if (lane(other) == lane(cell)) {
          isRear &= (other - cell) / walk.stride >= 0;
          front = (other - front) / walk.stride > 0 ? other : front;
        }
      }
      if (isRear && front != cell && walk.clears(cell)) {
        rears.put(lane(cell), cell);
        ahead.add(front);
        for (int at = cell; at != front && passengers.size() <= MAX_PASSENGERS; at += walk.stride) {
          passengers.put(at, LinearForm.cell(at + walk.stride));
        }
      }
    }
    return !ahead.isEmpty()
        && passengers.size() <= MAX_PASSENGERS
        && !ahead.contains(walk.condition);
  }

  private boolean follow(CellSize size) {
    List<Statement> carrying = new ArrayList<>();
    for (Statement statement : walk.body) {
      Set<Boolean> carried = new HashSet<>();
      statement.effects().forEachCell(cell -> carried.add(rears.containsKey(lane(cell))));
      if (carried.size() != 1 || !(statement instanceof Statement.Assign)) {
        return false;
      }
      (carried.contains(true) ? carrying : otherWork).add(statement);
    }
    Map<Integer, LinearForm> zeros = new HashMap<>();
    for (int cell : ahead) {
      zeros.put(cell, new LinearForm());
    }
    Map<Integer, LinearForm> after = LinearForm.effectOf(carrying, zeros, size);
    if (after == null) {
      return false;
    }
    for (Map.Entry<Integer, LinearForm> seat : passengers.entrySet()) {
      seat.setValue(after.getOrDefault(seat.getKey() + walk.stride, seat.getValue()));
    }
    return true;
  }

  private int lane(int cell) {
    return Math.floorMod(cell, walk.stride);
  }

  /** The passengers, each before those that it reads; null if some read each other. */
  @Nullable List<Integer> updateOrder() {
    List<Integer> order = new ArrayList<>();
    Map<Integer, LinearForm> waiting = new TreeMap<>(passengers);
    for (int round = 0; round < passengers.size(); round++) {
      for (int cell : List.copyOf(waiting.keySet())) {
        if (!isReadByOthers(cell, waiting)) {
          order.add(cell);
          waiting.remove(cell);
        }
      }
    }
    return waiting.isEmpty() ? order : null;
  }

  private static boolean isReadByOthers(int cell, Map<Integer, LinearForm> updates) {
    for (Map.Entry<Integer, LinearForm> update : updates.entrySet()) {
      if (update.getKey() != cell && update.getValue().factors.containsKey(cell)) {
        return true;
      }
    }
    return false;
  }
}
