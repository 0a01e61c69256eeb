package dev.bf.spi;

import java.util.HashMap;
import java.util.Map;

/** The text of the block that is being written. */
final class Lines {
  private static final int MAX_REMEMBERED = 10_000;

  private final Templates templates;

  /** Long programs repeat a few moves and assignments, each of which is rendered once. */
  private final Map<Object, String> rendered = new HashMap<>();

  private StringBuilder text = new StringBuilder();

  /** What goes before each line that is added: nothing, or a mark for {@link LineDirectives}. */
  private String mark = "";

  Lines(Templates templates) {
    this.templates = templates;
  }

  void mark(String next) {
    mark = next;
  }

  void add(String section, Map<String, ?> values) {
    append(templates.render(section, values).stripTrailing());
  }

  /** Adds what the content adds, which must be the same whenever the key is. */
  void addRemembered(Object key, Runnable content) {
    if (rendered.size() == MAX_REMEMBERED) {
      rendered.clear();
    }
    append(rendered.computeIfAbsent(key, absent -> block(content)));
  }

  /** The lines that the content adds, as a block of their own and without the last one's end. */
  String block(Runnable content) {
    StringBuilder outer = text;
    String outerMark = mark;
    text = new StringBuilder();
    mark = "";
    content.run();
    if (text.isEmpty() && templates.has("empty")) {
      add("empty", Map.of());
    }
    String block = text.toString();
    text = outer;
    mark = outerMark;
    return block;
  }

  private void append(String lines) {
    if (!lines.isEmpty()) {
      text.append(text.isEmpty() ? "" : "\n").append(mark).append(lines);
    }
  }
}
