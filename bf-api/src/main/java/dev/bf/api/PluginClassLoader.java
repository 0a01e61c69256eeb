package dev.bf.api;

import dev.bf.spi.Backend;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/**
 * Loads one plugin. The plugin's own classes and resources come before the host's, so it may bring
 * any version of a library; only the types of the contract are always the host's.
 */
final class PluginClassLoader extends URLClassLoader {
  private static final ClassLoader HOST = Backend.class.getClassLoader();

  PluginClassLoader(URL jar) {
    super(new URL[] {jar}, ClassLoader.getPlatformClassLoader());
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    boolean contract =
        name.startsWith("dev.bf.ir.")
            || name.startsWith("dev.bf.lower.")
            || name.startsWith("dev.bf.spi.");
    return contract || findResource(name.replace('.', '/') + ".class") == null
        ? HOST.loadClass(name)
        : super.findClass(name);
  }

  @Override
  public @Nullable URL getResource(String name) {
    URL own = super.getResource(name);
    return own != null ? own : HOST.getResource(name);
  }

  /** Only the plugin's own, so that the host's backends are not found a second time. */
  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    return findResources(name);
  }
}
