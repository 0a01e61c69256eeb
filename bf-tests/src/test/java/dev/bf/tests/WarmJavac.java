package dev.bf.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bf.api.Brainfuck;
import dev.bf.chain.Build;
import dev.bf.chain.Chain;
import dev.bf.chain.ChainException;
import dev.bf.chain.Executable;
import dev.bf.chain.Workspace;
import dev.bf.ir.Source;
import dev.bf.testkit.Requirements;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javax.tools.ToolProvider;

/** The Java target, built by the javac in this JVM. Starting one for each small program is slow. */
final class WarmJavac implements Chain {
  @Override
  public String name() {
    return "java";
  }

  @Override
  public Build build(Brainfuck settings, Source source, Duration limit)
      throws ChainException, IOException {
    Requirements.tool("java");
    Workspace workspace = Workspace.create();
    Path file = workspace.folder().resolve(settings.outputName(source, name()));
    settings.compile(source, name(), file);
    compile(file, workspace.folder().toString());
    List<String> command = Chains.backend(name()).toolchain().orElseThrow().run(file);
    return new Executable(workspace, command, Build.Costs.NONE);
  }

  /** Puts a file's classes beside it. */
  static void compile(Path file, String classPath) throws ChainException {
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    String[] arguments = {"-proc:none", "-encoding", "UTF-8", "-cp", classPath, file.toString()};
    if (ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments) != 0) {
      throw new ChainException(ChainException.Reason.FAILED, messages.toString(UTF_8));
    }
  }
}
