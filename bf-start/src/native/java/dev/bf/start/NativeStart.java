package dev.bf.start;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bf.backend.elf.ElfBackend;
import dev.bf.cli.internal.NativeJob;
import dev.bf.ir.Source;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import org.teavm.interop.Address;

/** Compiles, and then saves the executable or becomes it. */
public final class NativeStart {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  /** A larger source would take gigabytes of heap, and most likely end in the JVM after all. */
  private static final int MAX_SOURCE = 32 << 20;

  private NativeStart() {}

  /** Does the job, or leaves it to the JVM, which also explains whatever went wrong. */
  @SuppressWarnings("Finally")
  public static void main(String[] unused) throws IOException {
    try {
      run();
    } finally {
      Host.handOver();
    }
  }

  private static void run() throws IOException {
    System.setProperty("os.name", "Linux");
    System.setProperty("os.arch", text(Host.architecture()));
    String[] args = new String[Host.argumentCount()];
    Arrays.setAll(args, index -> text(Host.argument(index)));
    NativeJob job = NativeJob.of(new ElfBackend(), args).orElseThrow();
    Source source = job.file().map(file -> job.source(read(file))).orElseGet(job::source);
    byte[] executable = job.compile(source).orElseThrow();
    Optional<String> output = job.output(source);
    if (output.isPresent()) {
      Host.save(terminated(output.get()), executable, executable.length);
    } else {
      Host.become(executable, executable.length);
    }
  }

  private static String read(String file) {
    int size = Host.openSource(terminated(file), Source.MAX_LENGTH);
    if (size > MAX_SOURCE) {
      Host.handOver();
    }
    String text = text(Host.mapSource(), size);
    return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
  }

  private static byte[] terminated(String text) {
    return (text + '\0').getBytes(UTF_8);
  }

  private static String text(Address terminated) {
    return text(terminated, (int) Host.length(terminated));
  }

  /** ASCII is widened here, since TeaVM's decoder would take longer than the parser. */
  private static String text(Address start, int size) {
    char[] characters = new char[size];
    for (int index = 0; index < characters.length; index++) {
      byte next = start.add(index).getByte();
      if (next < 0) {
        return decode(start, size);
      }
      characters[index] = (char) next;
    }
    return new String(characters);
  }

  /** Refuses what is not UTF-8, of which TeaVM might make other text than the JDK does. */
  private static String decode(Address start, int size) {
    byte[] bytes = new byte[size];
    Address.moveMemoryBlock(start, Address.ofData(bytes), size);
    String text = new String(bytes, UTF_8);
    if (!Arrays.equals(text.getBytes(UTF_8), bytes)) {
      throw new IllegalArgumentException("not UTF-8");
    }
    return text;
  }
}
