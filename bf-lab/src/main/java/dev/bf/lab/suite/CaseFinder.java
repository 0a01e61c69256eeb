package dev.bf.lab.suite;

import static com.google.common.io.Files.getNameWithoutExtension;

import dev.bf.ir.Dialect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** Finds the cases that lie beside programs. It lists each folder once. */
public final class CaseFinder {
  private final Map<Path, Listing> listings = new HashMap<>();

  /** A finder that has seen no folder yet. */
  public CaseFinder() {}

  /**
   * A program's cases, in order of name. {@code a.big.out} is not {@code a.b}'s if {@code a.big.b}
   * exists.
   */
  public List<CaseFiles> casesOf(Path program) throws IOException {
    Path folder = program.resolveSibling("");
    Listing listing = listings.get(folder);
    if (listing == null) {
      listing = Listing.of(folder);
      listings.put(folder, listing);
    }
    String stem = stem(program.toString());
    List<CaseFiles> cases = new ArrayList<>();
    if (listing.cases.contains(stem)) {
      cases.add(new CaseFiles(folder, stem));
    }
    for (String name : listing.cases.subSet(stem + '.', stem + (char) ('.' + 1))) {
      if (!listing.hasCloserProgram(name, stem)) {
        cases.add(new CaseFiles(folder, name));
      }
    }
    return cases;
  }

  private static String stem(String file) {
    return getNameWithoutExtension(Dialect.withoutTxt(file));
  }

  /** The names in a folder, without their extensions. */
  private record Listing(Set<String> programs, NavigableSet<String> cases) {
    static Listing of(Path folder) throws IOException {
      String[] names = folder.toAbsolutePath().toFile().list();
      if (names == null) {
        throw new IOException("cannot read the folder " + folder.toAbsolutePath());
      }
      Listing listing = new Listing(new HashSet<>(), new TreeSet<>());
      for (String name : names) {
        if (name.endsWith(CaseFiles.INPUT) || name.endsWith(CaseFiles.OUTPUT)) {
          listing.cases.add(stem(name));
        } else if (Dialect.isSourceName(name)) {
          listing.programs.add(stem(name));
        }
      }
      return listing;
    }

    boolean hasCloserProgram(String name, String stem) {
      for (int end = name.length(); end > stem.length(); end = name.lastIndexOf('.', end - 1)) {
        if (programs.contains(name.substring(0, end))) {
          return true;
        }
      }
      return false;
    }
  }
}
