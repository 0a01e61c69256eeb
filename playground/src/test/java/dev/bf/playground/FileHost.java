package dev.bf.playground;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** The plainest of hosts: the site lies at a sub-path, and its only header is the content type. */
final class FileHost implements AutoCloseable {
  private static final String SUB_PATH = "/some/where/";

  private final Path site;
  private final HttpServer server;
  private final Map<String, Optional<String>> changes = new ConcurrentHashMap<>();
  private volatile boolean connected = true;

  FileHost(Path site) throws IOException {
    this.site = site;
    // Or each small file waits 40 ms for the acknowledgement of its headers.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server =
        HttpServer.create(new InetSocketAddress(InetAddress.getAllByName("127.0.0.1")[0], 0), 0);
    server.createContext(SUB_PATH, this::answer);
    server.start();
  }

  String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + SUB_PATH;
  }

  /** Serves a text in place of a file, in a release that is new. */
  void publish(String name, UnaryOperator<String> edit) throws IOException {
    changes.put(name, Optional.of(edit.apply(Files.readString(site.resolve(name)))));
    changes.put("release.txt", Optional.of("new" + Files.readString(site.resolve("release.txt"))));
  }

  void remove(String name) {
    changes.put(name, Optional.empty());
  }

  /** Hangs up on every request. */
  void disconnect() {
    connected = false;
  }

  /** Serves the site as it was built. */
  void mend() {
    changes.clear();
    connected = true;
  }

  private void answer(HttpExchange exchange) throws IOException {
    String name = exchange.getRequestURI().normalize().getRawPath().substring(SUB_PATH.length());
    Path file = site.resolve(name.isEmpty() ? "index.html" : name);
    try (exchange) {
      if (!connected) {
        return;
      }
      Optional<String> change = changes.get(site.relativize(file).toString().replace('\\', '/'));
      if (!file.startsWith(site) || !Files.isRegularFile(file) || Optional.empty().equals(change)) {
        exchange.sendResponseHeaders(404, -1);
        return;
      }
      String type = URLConnection.guessContentTypeFromName(file.toString());
      exchange.getResponseHeaders().set("Content-Type", type == null ? "text/plain" : type);
      byte[] body = change == null ? Files.readAllBytes(file) : change.get().getBytes(UTF_8);
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
