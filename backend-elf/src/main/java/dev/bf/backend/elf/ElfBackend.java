package dev.bf.backend.elf;

import dev.bf.backend.elf.internal.aarch64.A64Assembler;
import dev.bf.backend.elf.internal.aarch64.A64Processor;
import dev.bf.backend.elf.internal.flow.Context;
import dev.bf.backend.elf.internal.flow.NativeGenerator;
import dev.bf.backend.elf.internal.flow.Platform;
import dev.bf.backend.elf.internal.linux.Linux;
import dev.bf.backend.elf.internal.x86.Simd;
import dev.bf.backend.elf.internal.x86.X86Assembler;
import dev.bf.backend.elf.internal.x86.X86Processor;
import dev.bf.ir.CellSize;
import dev.bf.ir.Feature;
import dev.bf.ir.Program;
import dev.bf.spi.BackendContext;
import dev.bf.spi.BackendException;
import dev.bf.spi.HostedBackend;
import dev.bf.spi.OptionException;
import dev.bf.spi.Target;
import dev.bf.spi.Toolchain;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** Writes a static Linux executable, with no assembler, linker or C library. */
public final class ElfBackend implements HostedBackend {
  private static final String ARCH = "arch";
  private static final String AARCH64 = "aarch64";
  private static final String X86_64 = "x86-64";
  static final String SIMD = "simd";

  /** The constructor that {@link java.util.ServiceLoader} calls. */
  public ElfBackend() {}

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public Target target() {
    return new Target("elf", "a static Linux executable, x86-64 or AArch64", "", true);
  }

  @Override
  public Set<Feature> accepts() {
    return Set.of(Feature.PRINT, Feature.SCAN, Feature.MARKS, Feature.EDGES, Feature.PEEK);
  }

  @Override
  public Set<CellSize> cellSizes() {
    return Set.of(CellSize.values());
  }

  @Override
  public Map<String, String> options() {
    return Map.of(
        ARCH,
        "x86-64 or aarch64; the default is this machine's, or else x86-64",
        SIMD,
        "auto (AVX2 where the processor has it, the default) or sse2");
  }

  @Override
  public boolean writesDebugInfo() {
    return true;
  }

  @Override
  public void emit(Program program, BackendContext context, OutputStream out) throws IOException {
    Simd widest = widest(target(), context);
    forLinux(program, isAarch64(context.options(), widest), widest, false)
        .write(program, context, out);
  }

  private static NativeGenerator forLinux(
      Program program, boolean aarch64, Simd widest, boolean metered) {
    if (!aarch64) {
      return forX86(program, Linux::onX86, widest, metered);
    }
    A64Assembler asm = new A64Assembler();
    Context shared = new Context(program, asm, metered);
    return new NativeGenerator(shared, new A64Processor(shared, asm), Linux.onAarch64(shared, asm));
  }

  static NativeGenerator forX86(
      Program program,
      BiFunction<Context, X86Assembler, Platform> system,
      Simd widest,
      boolean metered) {
    X86Assembler asm = new X86Assembler();
    Context shared = new Context(program, asm, metered);
    return new NativeGenerator(
        shared, new X86Processor(shared, asm, widest), system.apply(shared, asm));
  }

  /** Checks what the user asked for, and gives the widest vectors that x86 code may use. */
  static Simd widest(Target target, BackendContext context) {
    if (!context.templates().isEmpty()) {
      throw new BackendException("the " + target.name() + " target has no templates");
    }
    String simd = context.options().getOrDefault(SIMD, "auto");
    return switch (simd) {
      case "auto" -> Simd.AVX2;
      case "sse2" -> Simd.SSE2;
      default -> throw new OptionException("simd must be auto or sse2, not '" + simd + "'");
    };
  }

  private static boolean isAarch64(Map<String, String> options, Simd widest) {
    boolean onAarch64 = AARCH64.equals(System.getProperty("os.arch"));
    String arch = options.getOrDefault(ARCH, onAarch64 && widest != Simd.SSE2 ? AARCH64 : X86_64);
    if (!arch.equals(AARCH64) && !arch.equals(X86_64)) {
      throw new OptionException("arch must be x86-64 or aarch64, not '" + arch + "'");
    } else if (arch.equals(AARCH64) && widest == Simd.SSE2) {
      throw new OptionException("simd=sse2 is for arch=x86-64");
    }
    return arch.equals(AARCH64);
  }

  @Override
  public void emitHosted(Program program, OutputStream out) throws IOException {
    emitHosted(program, isAarch64(Map.of(), Simd.AVX2), out);
  }

  static void emitHosted(Program program, boolean aarch64, OutputStream out) throws IOException {
    forLinux(program, aarch64, Simd.AVX2, true)
        .write(program, new BackendContext("program", "program"), out);
  }

  @Override
  public Optional<Toolchain> toolchain() {
    return Optional.of(new RunDirectly());
  }

  private static final class RunDirectly implements Toolchain {
    @Override
    public List<String> run(Path output) {
      return List.of(output.toString());
    }
  }
}
