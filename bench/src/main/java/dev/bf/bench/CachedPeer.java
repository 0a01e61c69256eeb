package dev.bf.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.bf.chain.Build.Costs;
import dev.bf.chain.Case;
import dev.bf.chain.ChainException;
import dev.bf.chain.ChainException.Reason;
import dev.bf.chain.Executable;
import dev.bf.chain.Run;
import dev.bf.chain.Tools;
import dev.bf.chain.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** A peer whose builds and failures are kept from run to run, since some take minutes. */
record CachedPeer(Peer peer, Path cache) implements Contender {
  private static final String COMPILE_TIME = "compile-time";
  private static final String FAILURE = "failure";

  /** Larger sources go only to the JITs. */
  private static final int MAX_TRANSLATED = 8 << 20;

  @Override
  public String name() {
    return peer.name();
  }

  /** Whether every tool that this peer needs is on the PATH. */
  boolean isInstalled() {
    return Stream.of(peer.translate(), peer.build(), peer.run())
        .filter(command -> !command.isEmpty() && !command.startsWith("./"))
        .allMatch(command -> Tools.isInstalled(command.substring(0, command.indexOf(' '))));
  }

  @Override
  public Executable build(Case program) throws ChainException, IOException, InterruptedException {
    if (!peer.supports(program.machine())) {
      throw new ChainException(Reason.FAILED, "it has only 8-bit cells");
    }
    if (!peer.translate().isEmpty() && program.source().text().length() > MAX_TRANSLATED) {
      throw new ChainException(Reason.FAILED, "it would take too long to build");
    }
    Path folder = folder(program);
    if (Files.exists(folder.resolve(FAILURE))) {
      throw new ChainException(Reason.FAILED, Files.readString(folder.resolve(FAILURE)));
    }
    if (!Files.exists(folder.resolve(COMPILE_TIME))) {
      compile(program, folder);
    }
    Duration time = Duration.parse(Files.readString(folder.resolve(COMPILE_TIME)));
    Workspace workspace = Workspace.create();
    copyFiles(folder, workspace.folder());
    List<String> run = Peer.words(peer.run(), program.machine());
    return new Executable(workspace, run, new Costs(Duration.ZERO, time, 0, 0));
  }

  private void compile(Case program, Path folder)
      throws ChainException, IOException, InterruptedException {
    try (Workspace workspace = Workspace.create()) {
      Files.writeString(workspace.folder().resolve(Peer.SOURCE), program.source().text());
      Duration time = Duration.ZERO;
      if (!peer.translate().isEmpty()) {
        Run run = workspace.runTool(Peer.words(peer.translate(), program.machine()), BUILD_LIMIT);
        Files.write(workspace.folder().resolve(peer.generated()), run.output());
        time = run.time();
      }
      if (!peer.build().isEmpty()) {
        Run run = workspace.runTool(Peer.words(peer.build(), program.machine()), BUILD_LIMIT);
        time = time.plus(run.time());
      }
      copyFiles(workspace.folder(), folder);
      Files.writeString(folder.resolve(COMPILE_TIME), time.toString());
    } catch (ChainException e) {
      failed(program, String.valueOf(e.getMessage()));
      throw e;
    }
  }

  @Override
  public void failed(Case program, String reason) throws IOException {
    // A peer that Ctrl-C or a kill has ended deserves another try.
    if (!reason.matches(".*exit status (130|137|143).*")) {
      Files.writeString(folder(program).resolve(FAILURE), reason);
    }
  }

  private Path folder(Case program) throws IOException {
    String inputs =
        peer.toString() + program.column("bits") + program.column("eof") + program.source().text();
    String key = Hashing.sha256().hashString(inputs, UTF_8).toString().substring(0, 8);
    return Files.createDirectories(cache.resolve(name()).resolve(program.name() + "-" + key));
  }

  private static void copyFiles(Path from, Path to) throws IOException {
    PathUtils.copyDirectory(
        from, to, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
  }
}
