import { notLoaded } from "../loading.js";
import { button, download, part } from "./dom.js";
import { notify } from "./notice.js";
import { needsTerminal } from "./output-text.js";
import { TerminalScreen } from "./terminal-screen.js";
import { TextScreen } from "./text-screen.js";

/** @import { Bytes } from "../messages.js" */

const MAX_SAVED_MIB = 32;

const newDecoder = () => new TextDecoder("utf-8", { ignoreBOM: true });

/** The program's output: its exact bytes, and the screen that shows them. */
export class Output {
  #cut = part("output-cut");
  #save = button("save-output");
  #decoder = newDecoder();
  #bytes = new Uint8Array(0);
  #size = 0;
  #onCut = () => {
    this.#cut.hidden = false;
    this.#cut.textContent =
      "Only the end of the output is shown" +
      (this.#bytes.length > 0 ? "." : `, and over ${MAX_SAVED_MIB} MiB cannot be saved.`);
  };
  /** @type {TextScreen | TerminalScreen} */
  #screen = new TextScreen(this.#onCut);
  #triedTerminal = false;
  #lastCharacter = "";

  constructor() {
    this.#save.onclick = () => download("output.bin", [this.#bytes.subarray(0, this.#size)]);
  }

  clear() {
    this.#screen.close();
    this.#screen = new TextScreen(this.#onCut);
    this.#decoder = newDecoder();
    this.#bytes = new Uint8Array(0);
    this.#size = 0;
    this.#triedTerminal = false;
    this.#lastCharacter = "";
    this.#cut.hidden = this.#save.disabled = true;
  }

  /** @param {Bytes} bytes */
  write(bytes) {
    this.#keep(bytes);
    this.#save.disabled = this.#bytes.length === 0;
    const text = this.#decoder.decode(bytes, { stream: true });
    if (!this.#triedTerminal && needsTerminal(this.#lastCharacter + text)) {
      this.#triedTerminal = true;
      this.#turnTo(new TerminalScreen(this.#onCut, () => this.#doWithoutTerminal()));
    }
    this.#lastCharacter = text.slice(-1);
    this.#screen.write(text);
  }

  /** Takes back the last byte. A terminal cannot, so the others are shown anew. */
  unwrite() {
    const others = this.#bytes.subarray(0, this.#size - 1);
    this.clear();
    this.write(others);
    this.catchUp();
  }

  /**
   * Shows what the user answered.
   * @param {string} text
   */
  echo(text) {
    this.#screen.echo(text);
    this.#screen.showEnd();
  }

  /** Brings the newest output into view, since the program waits for an answer to it. */
  showQuestion() {
    this.#screen.showEnd();
  }

  catchUp() {
    this.#screen.catchUp();
  }

  /**
   * Shows all that is left, an unfinished character included.
   * @param {boolean} paced whether an animation may take its time
   */
  finish(paced) {
    this.#screen.write(this.#decoder.decode());
    if (!paced || this.#screen instanceof TextScreen) {
      this.catchUp();
    }
  }

  /** @param {TextScreen | TerminalScreen} screen */
  #turnTo(screen) {
    screen.write(this.#screen.close());
    this.#screen = screen;
  }

  #doWithoutTerminal() {
    notify(notLoaded("The terminal"));
    this.#turnTo(new TextScreen(this.#onCut));
  }

  /** @param {Bytes} bytes */
  #keep(bytes) {
    const start = this.#size;
    this.#size += bytes.length;
    if (this.#size > MAX_SAVED_MIB << 20) {
      this.#bytes = new Uint8Array(0);
      return;
    }
    if (this.#size > this.#bytes.length) {
      const larger = new Uint8Array(2 * this.#size);
      larger.set(this.#bytes);
      this.#bytes = larger;
    }
    this.#bytes.set(bytes, start);
  }
}
