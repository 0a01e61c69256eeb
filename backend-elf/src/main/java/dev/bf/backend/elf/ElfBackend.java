package dev.bf.backend.elf;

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
import dev.bf.spi.Backend;
import dev.bf.spi.BackendContext;
import dev.bf.spi.BackendException;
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

/** Writes a static x86-64 Linux executable, with no assembler, linker or C library. */
public final class ElfBackend implements Backend {
  private static final String SIMD = "simd";

  /** The constructor that {@link java.util.ServiceLoader} calls. */
  public ElfBackend() {}

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public Target target() {
    return new Target("elf", "a static x86-64 Linux executable", "", true);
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
    return Map.of(SIMD, "auto (AVX2 where the processor has it, the default) or sse2");
  }

  @Override
  public void emit(Program program, BackendContext context, OutputStream out) throws IOException {
    emitX86(target(), Linux::onX86, program, context, out);
  }

  static void emitX86(
      Target target,
      BiFunction<Context, X86Assembler, Platform> system,
      Program program,
      BackendContext context,
      OutputStream out)
      throws IOException {
    if (!context.templates().isEmpty()) {
      throw new BackendException("the " + target.name() + " target has no templates");
    }
    String simd = context.options().getOrDefault(SIMD, "auto");
    Simd widest =
        switch (simd) {
          case "auto" -> Simd.AVX2;
          case "sse2" -> Simd.SSE2;
          default -> throw new OptionException("simd must be auto or sse2, not '" + simd + "'");
        };
    X86Assembler asm = new X86Assembler();
    Context shared = new Context(program, asm);
    new NativeGenerator(shared, new X86Processor(shared, asm, widest), system.apply(shared, asm))
        .write(program, context.listener(), out);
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
