package dev.bf.spi;

import dev.bf.ir.PassListener;
import dev.bf.ir.Source;
import java.util.Map;
import java.util.Optional;

/**
 * What a backend knows of a compilation besides the program. Both names are the user's text, and
 * may hold any character.
 *
 * @param sourceName the source's file name, without its folder
 * @param outputName the output's file name, without its folder or extension
 * @param options the values given for {@link Backend#options}
 * @param templates the text of templates that replace the backend's own, by name without {@code
 *     .mustache}
 * @param listener what to give {@link dev.bf.lower.Lowering#apply}, so that users can see and time
 *     its passes
 * @param debugSource the source that statements' spans refer to, if the user asked for debug
 *     information; see {@link Backend#writesDebugInfo}
 */
public record BackendContext(
    String sourceName,
    String outputName,
    Map<String, String> options,
    Map<String, String> templates,
    PassListener listener,
    Optional<Source> debugSource) {
  /** Copies the maps. */
  public BackendContext {
    options = Map.copyOf(options);
    templates = Map.copyOf(templates);
  }

  /** A context with no debug information. */
  public BackendContext(
      String sourceName,
      String outputName,
      Map<String, String> options,
      Map<String, String> templates,
      PassListener listener) {
    this(sourceName, outputName, options, templates, listener, Optional.empty());
  }

  /** A context with no options and the backend's own templates. */
  public BackendContext(String sourceName, String outputName) {
    this(sourceName, outputName, Map.of(), Map.of(), PassListener.NONE);
  }
}
