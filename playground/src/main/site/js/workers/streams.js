// A running program's side of the console.
/** @import { Input, Report } from "../messages.js" */

/** @param {Report} message */
export function report(message) {
  postMessage(message);
}

/** All the input so far. It can be read again from the start. */
export class InputQueue {
  static END = -1;
  static NOT_YET = -2;

  #bytes = new Uint8Array(0);
  #position = 0;
  #ended = false;
  #wake = () => {};

  /** @param {Input} input */
  add({ bytes, ended }) {
    const all = new Uint8Array(this.#bytes.length + bytes.length);
    all.set(this.#bytes);
    all.set(bytes, this.#bytes.length);
    this.#bytes = all;
    this.#ended = ended;
    this.#wake();
  }

  /** The next byte, `END` or `NOT_YET`. */
  read() {
    if (this.#position < this.#bytes.length) {
      return this.#bytes[this.#position++];
    }
    return this.#ended ? InputQueue.END : InputQueue.NOT_YET;
  }

  /** Whether a read would give `NOT_YET`. */
  get starved() {
    return this.#position === this.#bytes.length && !this.#ended;
  }

  /**
   * Resolves when the page has sent more input, or its end.
   * @returns {Promise<void>}
   */
  more() {
    return new Promise((resolve) => {
      this.#wake = resolve;
    });
  }

  rewind() {
    this.#position = 0;
  }
}

const MILLIS_PER_MESSAGE = 10;
const CAPACITY = 1 << 20;

/**
 * Sends output to the page, in no more messages than that can take. No timer fires while a program
 * runs, so a module that computes for long keeps calling `writeAll` with no bytes.
 */
export class OutputQueue {
  #pending = new Uint8Array(CAPACITY);
  #length = 0;
  #due = 0;
  #written = 0;
  #repeats = 0;

  /** @param {number} byte */
  write(byte) {
    if (this.#repeats > 0) {
      this.#repeats--;
      return;
    }
    this.#written++;
    this.#pending[this.#length++] = byte;
    if (this.#length === CAPACITY) {
      this.flush();
    }
  }

  /** @param {Uint8Array} bytes */
  writeAll(bytes) {
    for (let index = 0; index < bytes.length; index++) {
      this.write(bytes[index]);
    }
    if (this.#length > 0 && performance.now() >= this.#due) {
      this.flush();
    }
  }

  flush() {
    if (this.#length > 0) {
      report({ type: "output", bytes: this.#pending.slice(0, this.#length) });
      this.#length = 0;
      this.#due = performance.now() + MILLIS_PER_MESSAGE;
    }
  }

  /** Expects the output so far to be written again, and will not send it twice. */
  rewind() {
    this.#repeats = this.#written;
  }
}
