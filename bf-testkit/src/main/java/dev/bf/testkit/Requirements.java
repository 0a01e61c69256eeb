package dev.bf.testkit;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bf.chain.ChainException;
import dev.bf.chain.Tools;
import dev.bf.chain.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Skips a test that needs what this machine lacks. With {@code -Dbf.strict=true} the test fails
 * instead, so that a build server cannot pass by skipping.
 */
public final class Requirements {
  private static final int LEAST_NODE = 18;
  private static final Map<List<String>, Boolean> PROBED = new ConcurrentHashMap<>();

  private Requirements() {}

  /** Goes on only if the machine has what is described. */
  public static void check(boolean present, String what) {
    String message = "this test needs " + what;
    if (Boolean.getBoolean("bf.strict")) {
      assertTrue(present, message);
    }
    assumeTrue(present, message);
  }

  /** Goes on only if a command is on the PATH. Node must be recent, and a C compiler must work. */
  public static void tool(String command) {
    check(Tools.isInstalled(command), command + " on the PATH");
    switch (command) {
      case "cc", "gcc", "clang" -> compiler(command, List.of());
      case "node" -> {
        String probe = "process.exit(+(parseInt(process.versions.node) < " + LEAST_NODE + "))";
        check(succeeds(List.of(command, "-e", probe)), "Node " + LEAST_NODE + " or newer");
      }
      default -> {}
    }
  }

  /** Goes on only if a C compiler builds a program with these flags, and that program runs. */
  public static void compiler(String command, List<String> flags) {
    List<String> build = new ArrayList<>(List.of(command, "probe.c", "-o", "probe.exe"));
    build.addAll(flags);
    check(
        Tools.isInstalled(command) && succeeds(build),
        ("a " + command + " that works " + String.join(" ", flags)).strip());
  }

  private static boolean succeeds(List<String> command) {
    return PROBED.computeIfAbsent(command, Requirements::probe);
  }

  private static boolean probe(List<String> command) {
    try (Workspace workspace = Workspace.create()) {
      Path folder = workspace.folder();
      Files.writeString(folder.resolve("probe.c"), "#include <stdio.h>\nint main(void) {}\n");
      workspace.runTool(command, ChainContractTest.LIMIT);
      if (Files.exists(folder.resolve("probe.exe"))) {
        workspace.runTool(List.of(folder.resolve("probe.exe").toString()), ChainContractTest.LIMIT);
      }
      return true;
    } catch (ChainException | IOException e) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /**
   * A folder of test data that is not part of the project. It lies in the folder that {@code
   * -Dbf.shared} names, by default {@code shared} beside the checkout.
   */
  public static Path shared(String name) {
    Path folder = Path.of(System.getProperty("bf.shared", "../../shared"), name).toAbsolutePath();
    check(Files.isDirectory(folder), "the folder " + folder.normalize());
    return folder;
  }
}
