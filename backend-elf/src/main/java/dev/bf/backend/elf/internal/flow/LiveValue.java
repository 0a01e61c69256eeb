package dev.bf.backend.elf.internal.flow;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Register;
import org.jspecify.annotations.Nullable;

/** A computed number that code yet to be generated needs. Bits above a cell's are arbitrary. */
public final class LiveValue {
  public @Nullable Register register;

  /** Where it was saved when it lost its register. */
  @Nullable Address slot;

  /** How many more times it will be released. */
  int uses = 1;
}
