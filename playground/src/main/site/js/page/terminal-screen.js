import { part } from "./dom.js";
import { frameLength, MAX_LINES } from "./output-text.js";
import { loadTerminal } from "./terminal.js";

/** @import { Terminal } from "@xterm/xterm" */

/** A flood loses what is older than this, since a program can write faster than a terminal draws. */
const MAX_BACKLOG = 1 << 19;
/** The terminal lets the page answer only between two writes. */
const MAX_WRITE = 2048;
const FRAME_MILLIS = 16;

/** Shows an output on a terminal, and plays an animation at a speed that the eye can follow. */
export class TerminalScreen {
  /** @type {Terminal | undefined} */
  #terminal;
  #onCut;
  #backlog = "";
  /** How much of the backlog is to be drawn without pauses. */
  #overdue = 0;
  #playing = false;
  #closed = false;

  /**
   * @param {() => void} onCut
   * @param {() => void} onFailure is called if the terminal cannot be loaded
   */
  constructor(onCut, onFailure) {
    this.#onCut = onCut;
    part("terminal-frame").hidden = false;
    loadTerminal().then(
      (open) => {
        if (!this.#closed) {
          this.#terminal = open();
          this.#play();
        }
      },
      () => this.#closed || onFailure(),
    );
  }

  /** @param {string} text */
  write(text) {
    this.#backlog += text;
    if (this.#backlog.length > MAX_BACKLOG) {
      this.#backlog = this.#backlog.slice(-MAX_BACKLOG / 2);
      this.catchUp();
      this.#onCut();
    }
    this.#play();
  }

  /** @param {string} text */
  echo(text) {
    this.write(text);
  }

  showEnd() {
    this.catchUp();
    this.#terminal?.scrollToBottom();
  }

  catchUp() {
    this.#overdue = this.#backlog.length;
  }

  /** Goes away, and returns what it has not drawn. */
  close() {
    this.#closed = true;
    this.#terminal?.dispose();
    this.#terminal = undefined;
    part("terminal-frame").hidden = true;
    return this.#backlog;
  }

  async #play() {
    if (this.#playing) {
      return;
    }
    this.#playing = true;
    while (this.#terminal && this.#backlog) {
      const frame = this.#backlog.slice(0, this.#overdue || frameLength(this.#backlog));
      const paced = this.#overdue === 0;
      this.#backlog = this.#backlog.slice(frame.length);
      this.#overdue = 0;
      for (let start = 0; start < frame.length; start += MAX_WRITE) {
        this.#terminal.write(frame.slice(start, start + MAX_WRITE));
      }
      await new Promise((resolve) => {
        this.#terminal?.write("", () => setTimeout(resolve, paced ? FRAME_MILLIS : 0));
      });
      if (this.#terminal?.buffer.normal.baseY === MAX_LINES) {
        this.#onCut();
      }
    }
    this.#playing = false;
  }
}
