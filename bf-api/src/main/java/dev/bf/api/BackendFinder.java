package dev.bf.api;

import com.google.common.base.Throwables;
import dev.bf.api.internal.FileErrors;
import dev.bf.spi.Backend;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** Gathers backends. One that cannot be used becomes a problem, and costs the others nothing. */
final class BackendFinder {
  private static final String CLASS_PATH = "the class path";

  private final Map<String, InstalledBackend> found = new TreeMap<>();
  private final List<String> problems = new ArrayList<>();
  private final Set<Path> jars = new HashSet<>();

  private BackendFinder() {}

  /** The given backends, those on the class path and the plugins. The first of a name wins. */
  static Targets find(List<Backend> given, List<Path> plugins) {
    BackendFinder finder = new BackendFinder();
    Set<Class<?>> replaced = new HashSet<>();
    for (Backend backend : given) {
      finder.add(backend, originOf(backend));
      replaced.add(backend.getClass());
    }
    for (Backend backend : finder.load(BackendFinder.class.getClassLoader(), CLASS_PATH)) {
      if (!replaced.contains(backend.getClass())) {
        finder.add(backend, originOf(backend));
      }
    }
    for (Path plugin : plugins) {
      finder.addPlugins(plugin);
    }
    return new Targets(new ArrayList<>(finder.found.values()), finder.problems);
  }

  /** The first usable backend of a name on the class path, or null. Later ones are not loaded. */
  static @Nullable InstalledBackend onClassPath(String name) {
    BackendFinder finder = new BackendFinder();
    Providers providers = finder.new Providers(BackendFinder.class.getClassLoader(), CLASS_PATH);
    Backend backend;
    while (!finder.found.containsKey(name) && (backend = providers.next()) != null) {
      finder.add(backend, originOf(backend));
    }
    return finder.found.get(name);
  }

  private void addPlugins(Path path) {
    if (!Files.isDirectory(path)) {
      addJar(path);
      return;
    }
    Set<Path> sorted = new TreeSet<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(path, "*.jar")) {
      entries.forEach(sorted::add);
    } catch (IOException e) {
      problems.add(path + ": cannot list the plugins: " + FileErrors.reason(e));
    }
    sorted.forEach(this::addJar);
  }

  private void addJar(Path jar) {
    ClassLoader loader;
    try {
      if (!jars.add(jar.toRealPath())) {
        return;
      }
      // A class loader would take a corrupt jar for an empty one.
      new JarFile(jar.toFile()).close();
      loader = new PluginClassLoader(jar.toUri().toURL());
    } catch (IOException e) {
      problems.add(jar + ": cannot be read as a jar: " + FileErrors.reason(e));
      return;
    }
    int earlierProblems = problems.size();
    List<Backend> backends = load(loader, jar.toString());
    if (backends.isEmpty() && problems.size() == earlierProblems) {
      problems.add(jar + ": lists no backend in META-INF/services/" + Backend.class.getName());
    }
    for (Backend backend : backends) {
      add(backend, jar.toString());
    }
  }

  private List<Backend> load(ClassLoader loader, String origin) {
    List<Backend> backends = new ArrayList<>();
    Providers providers = new Providers(loader, origin);
    for (Backend backend = providers.next(); backend != null; backend = providers.next()) {
      backends.add(backend);
    }
    return backends;
  }

  private void add(Backend backend, String origin) {
    try {
      if (backend.spiVersion() != Backend.SPI_VERSION) {
        problems.add(
            origin
                + ": built for SPI version "
                + backend.spiVersion()
                + ", but this compiler has version "
                + Backend.SPI_VERSION);
        return;
      }
      // Listings ask every backend for these, so one that cannot answer is left out now.
      Objects.requireNonNull(backend.options(), "options");
      Objects.requireNonNull(backend.toolchain(), "toolchain")
          .ifPresent(toolchain -> toolchain.defaultFlags().forEach(Objects::requireNonNull));
      InstalledBackend installed = new InstalledBackend(backend.target(), backend, origin);
      InstalledBackend holder = found.putIfAbsent(installed.name(), installed);
      if (holder != null) {
        problems.add(
            origin + ": the target name '" + holder.name() + "' is taken by " + holder.origin());
      }
    } catch (Throwable e) {
      problems.add(origin + ": cannot load a backend: " + describe(e));
    }
  }

  private static String describe(Throwable failure) {
    return failure instanceof ServiceConfigurationError && failure.getCause() == null
        ? String.valueOf(failure.getMessage())
        : Throwables.getRootCause(failure).toString();
  }

  private static String originOf(Backend backend) {
    CodeSource code = backend.getClass().getProtectionDomain().getCodeSource();
    if (code == null || code.getLocation() == null) {
      return CLASS_PATH;
    }
    try {
      return Path.of(code.getLocation().toURI()).toString();
    } catch (URISyntaxException | IllegalArgumentException | FileSystemNotFoundException e) {
      // Such as a jar inside another jar.
      return code.getLocation().toString();
    }
  }

  /** The backends that a class loader lists. */
  private final class Providers {
    private final Iterator<Backend> iterator;
    private final String origin;
    private final Set<String> failures = new HashSet<>();

    Providers(ClassLoader loader, String origin) {
      iterator = ServiceLoader.load(Backend.class, loader).iterator();
      this.origin = origin;
    }

    /** The next one that loads, or null. */
    @Nullable Backend next() {
      while (true) {
        try {
          return iterator.hasNext() ? iterator.next() : null;
        } catch (ServiceConfigurationError | LinkageError e) {
          // The iterator goes on to the next provider if it can, and fails alike if it cannot.
          if (!failures.add(e.toString())) {
            return null;
          }
          problems.add(origin + ": cannot load a backend: " + describe(e));
        }
      }
    }
  }
}
