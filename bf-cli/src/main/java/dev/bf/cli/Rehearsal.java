package dev.bf.cli;

import com.google.common.reflect.ClassPath;
import dev.bf.cli.internal.Cli;
import dev.bf.cli.internal.StandardStreams;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Goes through the usual commands once, so that the launcher can put the classes they load into a
 * class-data archive.
 */
public final class Rehearsal {
  private Rehearsal() {}

  /** The arguments are a scratch folder, and programs to compile. */
  public static void main(String[] args) throws IOException, ClassNotFoundException {
    String scratch = Path.of(args[0], "out").toString();
    StandardStreams.ofProcess(); // The runs below have streams of their own.
    for (String program : List.of(args).subList(1, args.length)) {
      run("--target=elf", "-o", scratch, program);
    }
    // Halving, and a trip out along an array and back, reach passes that the examples do not.
    run("--target=elf", "-o", scratch, "-e", ",>,<[->>+<[->->+<<]>[-<+>]<<]>>>[>>[>>]+[<<]>>-]>.");
    String echo = ",[>+>++<<-]>[.>]";
    for (String target : List.of("c", "java", "js", "wasm")) {
      run("--target=" + target, "-o", scratch, "-e", echo);
    }
    run("--max-steps=9", "-e", echo);
    run("-e", "+.");
    run("-e", "[");
    run("--timeout=9", "--engine=interpreter", "-e", echo);
    run("--engine=native", "-e", "");
    Path file = Files.writeString(Path.of(args[0], "echo.bf"), "+-" + echo);
    run("check", "--run", "--format=json", file.toString());
    run("fmt", file.toString());
    Files.writeString(Path.of(args[0], "echo.out"), "");
    run("test", file.toString());
    run("profile", file.toString());
    run("convert", "--to=yawf", file.toString());
    run("targets");
    run("--help");
    // Opening a jar for one class that was missed would cost more than mapping them all.
    ClassLoader loader = Rehearsal.class.getClassLoader();
    for (ClassPath.ClassInfo info : ClassPath.from(loader).getAllClasses()) {
      if (info.getName().startsWith("dev.bf.")) {
        Class.forName(info.getName(), false, loader);
      }
    }
  }

  private static void run(String... args) {
    OutputStream discard = OutputStream.nullOutputStream();
    Cli.run(
        new StandardStreams(InputStream.nullInputStream(), discard, new PrintStream(discard)),
        args);
  }
}
