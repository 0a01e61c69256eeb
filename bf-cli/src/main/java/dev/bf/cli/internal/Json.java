package dev.bf.cli.internal;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.IOException;

/** Writes what {@code --format=json} asks for. */
final class Json {
  private static final Gson GSON =
      new GsonBuilder().setPrettyPrinting().serializeNulls().disableHtmlEscaping().create();

  private Json() {}

  /** Prints a value made of records, lists, maps, enums, strings, numbers, booleans and nulls. */
  static void print(Object value, StandardStreams io) throws IOException {
    io.println(of(value));
  }

  static String of(Object value) {
    return GSON.toJson(value);
  }
}
