package dev.bf.playground;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.bf.chain.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chromium.HasCdp;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The built playground in a headless browser, and what a user can do with it. */
final class Page implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final Duration POLL = Duration.ofMillis(20);

  private final Workspace scratch = Workspace.create();
  private final FileHost host = new FileHost(Path.of("target", "site").toAbsolutePath());
  private final RemoteWebDriver browser;

  private Page(Function<Path, RemoteWebDriver> launcher) throws IOException {
    try {
      browser = launcher.apply(scratch.folder());
    } catch (RuntimeException e) {
      try (scratch;
          host) {
        throw e;
      }
    }
    browser.manage().timeouts().scriptTimeout(PATIENCE);
  }

  static Page launch() throws IOException {
    return new Page(Browsers::chromium);
  }

  static Page launchFirefox(Map<String, Object> preferences) throws IOException {
    return new Page(downloads -> Browsers.firefox(downloads, preferences));
  }

  RemoteWebDriver browser() {
    return browser;
  }

  FileHost host() {
    return host;
  }

  /** Sends Chromium a command of its DevTools protocol. */
  void devTools(String command, Map<String, Object> parameters) {
    ((HasCdp) browser).executeCdpCommand(command, parameters);
  }

  /** Gives the page this size in Chromium. Zeros give it the window's again. */
  void resize(int width, int height) {
    devTools(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 0, "mobile", false));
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
    // All of the source, where the editor draws only the lines that are near the view. Firefox's
    // driver has no import map, so it cannot load the library and call findFromDOM.
    Object source =
        script(
            "return document.querySelector('#editor .cm-content').cmTile.root.view.state.doc.toString()");
    return new Writing((String) source, value("#input"));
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

  /** Presses keys in the editor. */
  void type(CharSequence... keys) {
    find("#editor .cm-content").sendKeys(keys);
  }

  /** Presses keys wherever the cursor is. */
  void press(CharSequence... keys) {
    browser.switchTo().activeElement().sendKeys(keys);
  }

  /** Answers the prompt with a line, once the program asks. */
  void answer(String line) {
    awaitState("waiting");
    find("#answer").sendKeys(line, Keys.ENTER);
  }

  /** The rows that the terminal shows, without the blanks at their ends. */
  String terminal() {
    return (String)
        script(
            "return [...document.querySelectorAll('.xterm-rows > div')]"
                + ".map(row => row.textContent.replaceAll('\\xa0', ' ').trimEnd())"
                + ".join('\\n').trimEnd()");
  }

  void awaitTerminal(String expected) {
    await(
        () -> terminal().equals(expected), () -> expected + ", but the terminal has " + terminal());
  }

  /** Waits for a JavaScript expression to be true. */
  void awaitTrue(String expression) {
    await(() -> (Boolean) script("return Boolean(" + expression + ")"), () -> expression);
  }

  /** Waits until the first and last characters that an element has drawn are both in view. */
  void awaitInView(String selector) {
    await(() -> isInView(selector, true) && isInView(selector, false), () -> selector + " in view");
  }

  /** Whether the first or the last visible character of an element is what a finger would touch. */
  boolean isInView(String selector, boolean first) {
    return (Boolean)
        script(
            """
            const [element, first] = [document.querySelector(arguments[0]), arguments[1]];
            if (!element) return false;
            const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
            const texts = [];
            while (walker.nextNode()) if (walker.currentNode.data.trim()) texts.push(walker.currentNode);
            const text = texts.at(first ? 0 : -1);
            if (!text) return false;
            const at = first ? text.data.search(/\\S/) : text.data.trimEnd().length - 1;
            const range = new Range();
            range.setStart(text, at);
            range.setEnd(text, at + 1);
            const { x, y, width, height } = range.getBoundingClientRect();
            const touched = document.elementFromPoint(x + width / 2, y + height / 2);
            return element.contains(touched);
            """,
            selector,
            first);
  }

  /** Downloads the compiled program. */
  byte[] downloadTarget(String target, String name) throws IOException {
    click("#download");
    return download("#download-" + target, name);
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
