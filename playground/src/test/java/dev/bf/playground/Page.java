package dev.bf.playground;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.bf.chain.Tools;
import dev.bf.chain.Workspace;
import dev.bf.testkit.Requirements;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The built playground in headless Chromium, and what a user can do with it. */
final class Page implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final Duration POLL = Duration.ofMillis(20);

  private final Workspace scratch = Workspace.create();
  private final FileHost host = new FileHost(Path.of("target", "site").toAbsolutePath());
  private final ChromeDriver browser;

  private Page() throws IOException {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Tools.find("chromium").orElseThrow())
            .addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run")
            .addArguments("--disable-background-networking", "--disable-component-update")
            .addArguments("--disable-sync", "--disable-dev-shm-usage", "--window-size=1280,800")
            // No other host can be reached, so a page that needed one would fail its tests.
            .addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost");
    options.setScriptTimeout(PATIENCE);
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setExperimentalOption(
        "prefs", Map.of("download.default_directory", scratch.folder().toString()));
    ChromeDriverService driver =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(Tools.find("chromedriver").orElseThrow())
            .withTimeout(PATIENCE)
            .build();
    browser = new ChromeDriver(driver, options);
  }

  static Page launch() throws IOException {
    Requirements.tool("chromium");
    Requirements.tool("chromedriver");
    return new Page();
  }

  ChromeDriver browser() {
    return browser;
  }

  /** Opens the page as on a first visit. */
  void visitAfresh() {
    visitWithStorage(Map.of(), Map.of());
  }

  /** Opens the page in the only tab, with just these entries in its storages. */
  void visitWithStorage(Map<String, String> local, Map<String, String> session) {
    while (browser.getWindowHandles().size() > 1) {
      closeTab();
    }
    browser.get(host.address() + "icon.svg");
    script(
        """
        localStorage.clear();
        sessionStorage.clear();
        Object.assign(localStorage, arguments[0]);
        Object.assign(sessionStorage, arguments[1]);
        """,
        local,
        session);
    visit("");
  }

  /** Loads the page anew, with this fragment in its address. */
  void visit(String fragment) {
    browser.get(host.address() + "icon.svg");
    browser.get(host.address() + fragment);
    awaitLoad();
  }

  void reload() {
    browser.navigate().refresh();
    awaitLoad();
  }

  private void awaitLoad() {
    await(() -> all("body[aria-busy]").isEmpty(), () -> "the page to load");
  }

  /** Opens the page in a new tab, and returns the tab that was in front. */
  String newTab() {
    String before = browser.getWindowHandle();
    browser.switchTo().newWindow(WindowType.TAB).get(host.address());
    awaitLoad();
    return before;
  }

  /** Leaves the page, closes its tab and turns to another. */
  void closeTab() {
    browser.get(host.address() + "icon.svg");
    browser.close();
    browser.switchTo().window(browser.getWindowHandles().iterator().next());
  }

  void openExample(String name) {
    // The menu names the example at once, so only the editor shows that it has arrived.
    script("window.oldLine = document.querySelector('#editor .cm-line')");
    choose("#examples", name);
    await(() -> (Boolean) script("return !oldLine.isConnected"), () -> name + " to open");
  }

  /** What a user types. */
  record Writing(String source, String input) {}

  Writing writing() {
    return new Writing(all(".cm-placeholder").isEmpty() ? source() : "", value("#input"));
  }

  /** Opens each of the listed programs in turn. */
  List<Writing> programs() {
    List<Writing> programs = new ArrayList<>();
    click("#programs");
    for (int count = all(".program").size(); programs.size() < count; click("#programs")) {
      all(".program-open").get(programs.size()).click();
      programs.add(writing());
    }
    click("#close-programs");
    return programs;
  }

  WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  List<WebElement> all(String selector) {
    return browser.findElements(By.cssSelector(selector));
  }

  void click(String selector) {
    find(selector).click();
  }

  void choose(String menu, String value) {
    click(menu + " [value='" + value + "']");
  }

  String value(String selector) {
    return find(selector).getDomProperty("value");
  }

  /** The exact text of an element, or the empty string if there is none. */
  String text(String selector) {
    return (String)
        script("return document.querySelector(arguments[0])?.textContent ?? ''", selector);
  }

  /** The lines of the source that the editor has drawn. */
  String source() {
    return (String)
        script(
            "return [...document.querySelectorAll('#editor .cm-line')]"
                + ".map(line => line.textContent).join('\\n')");
  }

  String state() {
    return find("#status").getDomAttribute("data-state");
  }

  Object script(String script, Object... arguments) {
    return browser.executeScript(script, arguments);
  }

  void open(String source) throws IOException {
    open("program.bf", source.getBytes(UTF_8));
  }

  /** Opens a file with this name and content. */
  void open(String name, byte[] content) throws IOException {
    String before = source();
    find("#file").sendKeys(Files.write(scratch.folder().resolve(name), content).toString());
    await(() -> !source().equals(before), () -> name + " to open");
  }

  /** Presses a button, and returns the file that it downloads. */
  byte[] download(String button, String name) throws IOException {
    Path file = scratch.folder().resolve(name);
    Files.deleteIfExists(file);
    click(button);
    await(() -> file.toFile().length() > 0, () -> name + " to download");
    return Files.readAllBytes(file);
  }

  /** Runs the program to its end, and returns the output. */
  String run() {
    click("#run");
    awaitState("finished");
    return text("#output");
  }

  void awaitState(String state) {
    await(
        () -> {
          String now = state();
          if (now.equals("failed") && !state.equals("failed")) {
            throw new AssertionError(text("#status"));
          }
          return now.equals(state);
        },
        () -> state + ", but the status is: " + text("#status"));
  }

  void awaitText(String selector, String expected) {
    await(
        () -> Objects.equals(expected, text(selector)),
        () -> "'" + expected + "' in " + selector + ", which holds '" + text(selector) + "'");
  }

  void await(BooleanSupplier condition, Supplier<String> what) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() > deadline) {
        throw new AssertionError("waited in vain for " + what.get());
      }
      Uninterruptibles.sleepUninterruptibly(POLL);
    }
  }

  @Override
  public void close() throws IOException {
    try (scratch;
        host) {
      browser.quit();
    }
  }
}
