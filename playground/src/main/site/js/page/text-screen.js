import { create, part } from "./dom.js";
import { MAX_CHARACTERS, shapeOf, tailOf } from "./output-text.js";

/** Drawing takes at most one part in this many of the page's time. */
const DRAWING_SHARE = 10;
const MILLIS_BETWEEN_DRAWINGS = 80;

/** Shows the end of an output as plain text, which the browser can search, copy and read aloud. */
export class TextScreen {
  #text = part("output");
  #scroller = part("output-scroller");
  #onCut;
  #shown = "";
  #pending = "";
  #dialogue = false;
  #timer = 0;
  #restUntil = 0;

  /** @param {() => void} onCut */
  constructor(onCut) {
    this.#onCut = onCut;
    this.#scroller.hidden = false;
  }

  /** @param {string} text */
  write(text) {
    // A hidden tab's timers can be a minute late.
    this.#pending = (this.#pending + text).slice(-MAX_CHARACTERS - 1);
    this.#timer ||= window.setTimeout(() => this.catchUp(), this.#restUntil - performance.now());
  }

  /**
   * An answer is no part of the text that is copied.
   * @param {string} text
   */
  echo(text) {
    this.catchUp();
    const echo = create("span", "echo");
    echo.dataset.text = text;
    this.#text.append(echo);
  }

  showEnd() {
    this.#dialogue = true;
    this.catchUp();
    // The scroller runs upwards from its end, so it stays there whatever changes its size.
    this.#scroller.scrollTop = 0;
  }

  catchUp() {
    const start = performance.now();
    clearTimeout(this.#timer);
    this.#timer = 0;
    const all = this.#shown + this.#pending;
    const tail = tailOf(all);
    if (tail.length < this.#pending.length) {
      // Under a flood, new text is laid out in far less time than text that was edited.
      this.#text.replaceChildren(tail);
      this.#onCut();
    } else {
      this.#append(this.#pending);
      this.#drop(all.length - tail.length);
    }
    this.#shown = tail;
    this.#pending = "";
    const { columns, rows } = shapeOf(tail, this.#dialogue);
    this.#text.style.cssText = `--columns: ${columns}; --rows: ${rows}`;
    this.#text.classList.toggle("picture", columns > 1);
    // Measured, the text is laid out now, and that counts as drawing.
    this.#text.getBoundingClientRect();
    this.#restUntil =
      start + Math.max(MILLIS_BETWEEN_DRAWINGS, DRAWING_SHARE * (performance.now() - start));
  }

  /** Goes away, and returns all that it had. */
  close() {
    clearTimeout(this.#timer);
    const pieces = [...this.#text.childNodes].map((node) =>
      node instanceof HTMLElement ? node.dataset.text : node.textContent,
    );
    this.#text.replaceChildren();
    this.#scroller.hidden = true;
    return pieces.join("") + this.#pending;
  }

  /** @param {string} text */
  #append(text) {
    if (this.#text.lastChild instanceof Text) {
      this.#text.lastChild.appendData(text);
    } else if (text) {
      this.#text.append(text);
    }
  }

  /** @param {number} count */
  #drop(count) {
    for (let left = count; left > 0 && this.#text.firstChild; ) {
      const oldest = this.#text.firstChild;
      const length = oldest instanceof Text ? oldest.length : 0;
      if (oldest instanceof Text && left < length) {
        oldest.deleteData(0, left);
      } else {
        oldest.remove();
      }
      left -= length;
      this.#onCut();
    }
  }
}
