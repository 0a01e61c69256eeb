package dev.bf.playground;

import dev.bf.backend.elf.ElfBackend;
import dev.bf.backend.elf.PeBackend;
import dev.bf.backend.wasm.WasmBackend;
import dev.bf.ir.Diagnostic;
import dev.bf.ir.PassListener;
import dev.bf.ir.Source;
import dev.bf.ir.SourceException;
import dev.bf.ir.Span;
import dev.bf.lab.text.SourceTools;
import dev.bf.spi.Backend;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSArray;
import org.teavm.jso.typedarrays.Int8Array;

/**
 * The functions of {@code compiler.wasm}, which {@code exports.d.ts} describes to the type checker.
 * All but {@link #errors} throw if the source has errors.
 */
public final class Exports {
  /** What can be downloaded. {@code downloads.js} has a row for each. */
  private static final Map<String, Backend> TARGETS =
      Map.of("elf", new ElfBackend(), "pe", new PeBackend(), "wasm", Translation.WASM);

  /** Kept, since the user points at one loop after another. */
  private static @Nullable LoopFates fates;

  private Exports() {}

  /** The source's errors. */
  @JSExport
  public static JSArray<JSObject> errors(Work work) {
    try {
      SourceTools.checkSyntax(Translation.of(work).source());
      return new JSArray<>();
    } catch (SourceException e) {
      return problems(e.source(), e.diagnostics());
    }
  }

  /** The warnings of {@code bf check}. */
  @JSExport
  public static JSArray<JSObject> warnings(Work work) {
    Translation translation = Translation.of(work);
    Source source = translation.source();
    return problems(source, SourceTools.warnings(source, translation.machine()));
  }

  /** The source as {@code bf fmt} lays it out. */
  @JSExport
  public static String format(Work work) {
    return SourceTools.format(Translation.of(work).source());
  }

  /** The source's commands alone. */
  @JSExport
  public static String minify(Work work) {
    return SourceTools.minify(Translation.of(work).source());
  }

  /** The IR after a pass, with the names of all passes. */
  @JSExport
  public static JSObject listing(Work work, String pass) throws IOException {
    Translation translation = Translation.of(work);
    return newListing(
        Listings.after(translation, pass), String.join(" ", Listings.passes(translation)));
  }

  /** What became of the innermost loop around a place, or null if there is none. */
  @JSExport
  public static @Nullable JSObject loop(Work work, int place) {
    Translation translation = Translation.of(work);
    LoopFates known =
        fates != null && fates.isFor(translation) ? fates : new LoopFates(translation);
    fates = known;
    Span loop = known.loopAt(place);
    return loop == null
        ? null
        : newFate(loop.start(), loop.end(), known.kind(loop).label(), known.code(loop));
  }

  /** The module to run, which leaves the buffering of its output to the host. */
  @JSExport
  public static Int8Array module(Work work) throws IOException {
    Map<String, String> options = Map.of(WasmBackend.BUFFERING, "host");
    return Int8Array.copyFromJavaArray(
        Translation.of(work).compile(Translation.WASM, options, PassListener.NONE));
  }

  /** The file that the command line writes for a target. */
  @JSExport
  public static Int8Array download(Work work, String target) throws IOException {
    Backend backend = Objects.requireNonNull(TARGETS.get(target));
    return Int8Array.copyFromJavaArray(
        Translation.of(work).compile(backend, Map.of(), PassListener.NONE));
  }

  /** The module of a {@link LoopTrace}, with its loops. */
  @JSExport
  public static JSObject trace(Work work) throws IOException {
    LoopTrace trace = new LoopTrace(Translation.of(work));
    JSArray<JSObject> loops = new JSArray<>();
    for (LoopTrace.Loop loop : trace.loops()) {
      loops.push(newLoop(loop.span().start(), loop.span().end(), loop.work()));
    }
    byte[] module =
        Translation.emit(trace.program(), Translation.WASM, Map.of(), PassListener.NONE);
    return newTrace(Int8Array.copyFromJavaArray(module), loops);
  }

  /** A run of the program as it is written, which stands before its first command. */
  @JSExport
  public static Debugger debug(Work work, Debugger.Console console) {
    Translation translation = Translation.of(work);
    return new Debugger(translation.source(), translation.machine(), console);
  }

  private static JSArray<JSObject> problems(Source source, List<Diagnostic> diagnostics) {
    JSArray<JSObject> problems = new JSArray<>();
    for (Diagnostic diagnostic : diagnostics) {
      Span span = diagnostic.span();
      String place = span.isEmpty() ? "" : source.position(span.start()) + ": ";
      problems.push(
          newProblem(
              span.start(),
              span.end(),
              diagnostic.severity().label(),
              place + diagnostic.message()));
    }
    return problems;
  }

  @JSBody(
      params = {"from", "to", "severity", "message"},
      script = "return {from: from, to: to, severity: severity, message: message};")
  private static native JSObject newProblem(int from, int to, String severity, String message);

  @JSBody(
      params = {"text", "passes"},
      script = "return {text: text, passes: passes.split(' ')};")
  private static native JSObject newListing(String text, String passes);

  @JSBody(
      params = {"from", "to", "kind", "code"},
      script = "return {from: from, to: to, kind: kind, code: code};")
  private static native JSObject newFate(int from, int to, String kind, String code);

  @JSBody(
      params = {"from", "to", "work"},
      script = "return {from: from, to: to, work: work};")
  private static native JSObject newLoop(int from, int to, double work);

  @JSBody(
      params = {"module", "loops"},
      script = "return {module: module, loops: loops};")
  private static native JSObject newTrace(Int8Array module, JSArray<JSObject> loops);
}
