package dev.bf.backend.elf.internal.flow;

import dev.bf.backend.elf.internal.code.Label;
import java.io.IOException;
import java.io.OutputStream;

/** An operating system's part of the runtime, and its format of executable. */
public interface Platform {
  /** Emits the routines that {@link Streams} leaves to the system. */
  void emitRoutines();

  /** Code that opens the streams, calls the program with the pointer on a new tape, and exits. */
  void emitStart(Label program, Mapping mapping);

  /** Places the sealed code and its data in a file. */
  void write(Label entry, OutputStream out) throws IOException;
}
