package dev.bf.chain;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.io.Resources;
import dev.bf.api.Brainfuck;
import dev.bf.ir.CellSize;
import dev.bf.ir.Eof;
import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A program whose right output is known. A folder of them holds {@code NAME.b}, {@code NAME.out}
 * and, if the program reads, {@code NAME.in}. Its {@code cases.tsv} has a row for each, with at
 * least the columns {@code name}, {@code bits} and {@code eof}.
 */
public final class Case {
  private final URL table;
  private final Map<String, String> row;

  private Case(URL table, Map<String, String> row) {
    this.table = table;
    this.row = row;
  }

  /** The cases of a folder. */
  public static List<Case> readAll(Path folder) throws IOException {
    return readAll(folder.resolve("cases.tsv").toUri().toURL());
  }

  /** The cases that a table lists, which may be a resource in a jar. */
  public static List<Case> readAll(URL table) throws IOException {
    List<String> lines = Resources.readLines(table, UTF_8);
    List<String> columns = Splitter.on('\t').splitToList(lines.get(0));
    List<Case> cases = new ArrayList<>();
    for (String line : lines.subList(1, lines.size())) {
      List<String> values = Splitter.on('\t').splitToList(line);
      ImmutableMap.Builder<String, String> row = ImmutableMap.builder();
      for (int column = 0; column < Math.min(columns.size(), values.size()); column++) {
        row.put(columns.get(column), values.get(column));
      }
      cases.add(new Case(table, row.buildOrThrow()));
    }
    return cases;
  }

  /** The stem of this case's files. */
  public String name() {
    return column("name");
  }

  /** The name of the folder that holds this case. */
  public String folder() {
    List<String> parts = Splitter.on('/').splitToList(table.getPath());
    return parts.get(parts.size() - 2);
  }

  /** What the table says in a column, or the empty string. */
  public String column(String name) {
    return row.getOrDefault(name, "");
  }

  /** The machine that the program needs. */
  public Machine machine() {
    return Machine.DEFAULT
        .withCellSize(CellSize.ofBits(Integer.parseInt(column("bits"))))
        .withEof(Eof.ofLabel(column("eof")));
  }

  /** The program. */
  public Source source() throws IOException {
    try (InputStream in = file(".b").openStream()) {
      return Brainfuck.create().read(name() + ".b", in);
    }
  }

  /** What the program is given to read. */
  public byte[] input() throws IOException {
    try {
      return Resources.toByteArray(file(".in"));
    } catch (FileNotFoundException e) {
      return new byte[0];
    }
  }

  /** What the program must write. */
  public byte[] output() throws IOException {
    return Resources.toByteArray(file(".out"));
  }

  private URL file(String extension) throws IOException {
    return new URL(table, name() + extension);
  }

  @Override
  public String toString() {
    return name();
  }
}
