package dev.bf.spi;

import dev.bf.ir.Program;
import java.io.IOException;
import java.io.OutputStream;

/**
 * A backend whose executables can be the library's native engine. Such a <em>hosted</em> executable
 * counts its steps, and talks with the process that started it in little-endian words of 64 bits.
 *
 * <p>A <em>message</em> is a word and that many bytes, at most 65,536. The program's output goes to
 * standard output in messages. An empty one asks for a message on standard input: first for the
 * {@link Setting}s, and then for input, which an empty one ends. When the program stops, as it does
 * if the system asks it to terminate, it writes the {@link Finding}s to standard error, sends its
 * last output and exits. It never outlives its host.
 */
public interface HostedBackend extends Backend {
  /** The value of {@link Setting#FLUSH_AT} that stands for every byte. */
  int EVERY_BYTE = 256;

  /** Writes a hosted executable. */
  void emitHosted(Program program, OutputStream out) throws IOException;

  /** The words that a run begins with. */
  enum Setting {
    /** The steps that it may take. */
    STEPS,
    /** The bytes that it may write. */
    OUTPUT,
    /** The byte after which output is sent at once, or -1 for none. */
    FLUSH_AT,
    /** The processor time that it may use. Zero, in this word and the next, is no limit. */
    CPU_SECONDS,
    /** The fraction of that. */
    CPU_MICROSECONDS;

    /** Where the word is, in bytes. */
    public int position() {
      return ordinal() * Long.BYTES;
    }
  }

  /** The words that a run ends with. */
  enum Finding {
    /** The ordinal of an {@link Ending}. */
    ENDING,
    /** The steps that are left; negative if the run took too many, whatever its ending. */
    STEPS_LEFT,
    /** The processor time used. */
    CPU_SECONDS,
    /** The fraction of that. */
    CPU_NANOSECONDS,
    /** The lowest byte of the tape that is known to have been used, from the starting cell. */
    LOWEST_BYTE,
    /** The highest. */
    HIGHEST_BYTE,
    /** The span of the innermost loop that was running, which is empty if there was none. */
    LOOP_START,
    /** The end of that span. */
    LOOP_END,
    /** The length of a stride in bytes, if a scan was cut short before it could count its steps. */
    SCAN_STRIDE,
    /** How many bytes that scan had moved, to either side. */
    SCAN_DISTANCE;

    /** The size of all findings. */
    public static final int BYTES = values().length * Long.BYTES;

    /** Where the word is, in bytes. */
    public int position() {
      return ordinal() * Long.BYTES;
    }
  }

  /** Why a run ended. */
  enum Ending {
    /** It was asked to terminate. */
    TERMINATED,
    /** The program reached its end. */
    FINISHED,
    /** It reached a loop that is known to be endless. */
    HANG,
    /** It left the tape. */
    OUT_OF_TAPE,
    /** It took too many steps. */
    OUT_OF_STEPS,
    /** It tried to write too much. */
    OUT_OF_OUTPUT,
    /** It used up its processor time. */
    OUT_OF_CPU
  }
}
