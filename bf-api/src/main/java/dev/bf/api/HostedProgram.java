package dev.bf.api;

import dev.bf.ir.Machine;
import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import dev.bf.spi.HostedBackend;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.io.output.ByteArrayOutputStream;

/** Native code as an engine: each run is a child process. */
record HostedProgram(NativeProgram executable, Machine machine) implements PreparedProgram {
  static PreparedProgram of(Program program) {
    program.forEachStatement(
        statement -> {
          if (statement instanceof Statement.Probe) {
            EngineChoice.check(Engine.NATIVE, true);
          }
        });
    EngineChoice.check(Engine.NATIVE, false);
    InstalledBackend installed = BackendFinder.onClassPath(NativeProgram.TARGET);
    if (installed == null || !(installed.backend() instanceof HostedBackend backend)) {
      throw new ConfigurationException("the native engine needs backend-elf on the class path");
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      backend.emitHosted(program, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new HostedProgram(new NativeProgram(out), program.machine());
  }

  @Override
  public long stackBytes() {
    return 0;
  }

  @Override
  public boolean isInProcess() {
    return false;
  }

  @Override
  public Task start(RunContext run) {
    return new HostedRun(this, run);
  }
}
