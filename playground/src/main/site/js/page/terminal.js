// Sets up xterm.js so that a program can only draw. Nothing listens to its replies or its title.
import { fetchFile } from "../loading.js";
import { part } from "./dom.js";
import { MAX_LINES } from "./output-text.js";

/** @import { Terminal } from "@xterm/xterm" */

const MIN_COLUMNS = 80;
const MIN_ROWS = 25;
const HYPERLINK = 8;
/** These sequences take time or memory in proportion to a count, which may be in the billions. */
const COUNTED_SEQUENCES = "@ILMPSTZb";
const MAX_COUNT = 256;

/** Loads the library, and returns the function that opens a terminal. */
export async function loadTerminal() {
  const [{ Terminal }] = await Promise.all([import("@xterm/xterm"), loadStyles()]);
  return () => {
    const host = part("terminal");
    const { fontFamily, color, backgroundColor } = getComputedStyle(host);
    const terminal = new Terminal({
      convertEol: true,
      disableStdin: true,
      scrollback: MAX_LINES,
      fontFamily,
      theme: { foreground: color, background: backgroundColor, selectionBackground: "#fff4" },
    });
    terminal.parser.registerOscHandler(HYPERLINK, () => true);
    for (const final of COUNTED_SEQUENCES) {
      terminal.parser.registerCsiHandler({ final }, ([count]) => Number(count) > MAX_COUNT);
    }
    // Keys are the browser's, Tab among them, but for those that scroll.
    terminal.attachCustomKeyEventHandler(({ key }) => key.startsWith("Page"));
    terminal.open(host);
    terminal.textarea?.setAttribute("inputmode", "none");
    followSize(terminal, host);
    followFinger(terminal, host);
    return terminal;
  };
}

async function loadStyles() {
  if (document.adoptedStyleSheets.length === 0) {
    const rules = new TextDecoder().decode(await fetchFile("vendor/xterm/xterm.css", "Its styles"));
    document.adoptedStyleSheets = [await new CSSStyleSheet().replace(rules)];
  }
}

/**
 * The style sheet picks a font at which the least size fits. Any room beyond that is filled.
 * @param {Terminal} terminal
 * @param {HTMLElement} host
 */
function followSize(terminal, host) {
  const fit = () => {
    terminal.options.fontSize = Number.parseFloat(getComputedStyle(host).fontSize);
    const screen = host.querySelector(".xterm-screen")?.getBoundingClientRect();
    if (screen?.width) {
      terminal.resize(
        Math.max(MIN_COLUMNS, Math.floor((terminal.cols * host.clientWidth) / screen.width)),
        Math.max(MIN_ROWS, Math.floor((terminal.rows * host.clientHeight) / screen.height)),
      );
    }
  };
  const observer = new ResizeObserver(fit);
  terminal.loadAddon({
    activate: () => observer.observe(host),
    dispose: () => observer.disconnect(),
  });
  fit();
}

/**
 * @param {Terminal} terminal
 * @param {HTMLElement} host
 */
function followFinger(terminal, host) {
  let from = 0;
  host.ontouchstart = ({ touches }) => {
    from = touches[0].clientY;
  };
  host.ontouchmove = (event) => {
    const { viewportY, baseY } = terminal.buffer.active;
    const lineHeight = host.clientHeight / terminal.rows;
    const distance = from - event.touches[0].clientY;
    // At either end, and for a pinch, the page moves instead.
    if (event.touches.length === 1 && (distance < 0 ? viewportY > 0 : viewportY < baseY)) {
      event.preventDefault();
      const lines = Math.trunc(distance / lineHeight);
      terminal.scrollLines(lines);
      from -= lines * lineHeight;
    }
  };
}
