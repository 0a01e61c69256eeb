package dev.bf.spi;

import java.util.Objects;

/**
 * What a backend writes.
 *
 * @param name what users give to {@code --target}
 * @param description a line for {@code bf targets}
 * @param extension the output's extension with its dot, or the empty string
 * @param executable whether the output file gets permission to execute
 */
public record Target(String name, String description, String extension, boolean executable) {
  /** Refuses a missing part here, where its backend can still be named. */
  public Target {
    Objects.requireNonNull(name, "name");
    Objects.requireNonNull(description, "description");
    Objects.requireNonNull(extension, "extension");
  }
}
