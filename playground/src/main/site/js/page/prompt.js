import { button, element, part } from "./dom.js";

/** @type {Record<string, string>} */
const KEY_CODES = {
  Enter: "\n",
  Backspace: "\x7f",
  Escape: "\x1b",
  ArrowUp: "\x1b[A",
  ArrowDown: "\x1b[B",
  ArrowRight: "\x1b[C",
  ArrowLeft: "\x1b[D",
};

/** Where the user answers a running program. Once open it stays so, for typing ahead. */
export class Prompt {
  #form = part("prompt");
  #answer = element("answer", HTMLTextAreaElement);
  #onReply;
  #keyByKey = false;
  #turnedAway = false;

  /** @param {(text: string, ended: boolean) => void} onReply */
  constructor(onReply) {
    this.#onReply = onReply;
    // The second click of a double click would send an empty line.
    button("send").onclick = ({ detail }) => detail < 2 && this.#reply("\n");
    button("end-input").onclick = () => this.#reply("", true);
    this.#answer.onkeydown = (event) => this.#press(event);
    // A phone's keyboard names no keys, so characters are taken as they arrive in the box.
    this.#answer.oninput = () => this.#keyByKey && this.#reply("");
    for (const type of ["keydown", "pointerdown"]) {
      document.addEventListener(type, ({ target }) => {
        this.#turnedAway =
          target instanceof Element && target.closest("#editor, #input, dialog") !== null;
      });
    }
  }

  /** Notes that the user waits for the program, wherever the cursor is. */
  expect() {
    this.#turnedAway = false;
  }

  /**
   * Asks for input. Returns whether it took the keyboard, which it leaves to a user who is writing.
   * @param {boolean} keyByKey
   */
  open(keyByKey) {
    this.#keyByKey = keyByKey;
    this.#answer.placeholder = keyByKey ? "Press keys here" : "More input";
    button("send").hidden = keyByKey;
    this.#form.hidden = false;
    if (!this.#turnedAway) {
      this.#answer.focus({ preventScroll: true });
    }
    return !this.#turnedAway;
  }

  close() {
    this.#form.hidden = true;
    this.#answer.value = "";
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const ends = event.ctrlKey && event.key === "d";
    const sends = this.#keyByKey
      ? event.key in KEY_CODES
      : event.key === "Enter" && !event.shiftKey;
    if ((ends || sends) && !event.isComposing) {
      event.preventDefault();
      this.#reply(ends ? "" : KEY_CODES[event.key], ends);
    }
  }

  /** @param {string} last follows what is in the box */
  #reply(last, ended = false) {
    const text = this.#answer.value + last;
    this.#answer.value = "";
    this.#answer.focus({ preventScroll: true });
    this.#onReply(text, ended);
  }
}
