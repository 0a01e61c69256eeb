// Runs a trace on the input of an earlier run, and counts the rounds of each loop.
import { InputQueue } from "./streams.js";
import { runModule } from "./wasi.js";

/** @import { Input, Trace } from "../messages.js" */

const MILLIS_PER_MESSAGE = 250;

/**
 * Counts the numbers in some bytes, spelt as `LoopTrace.java` says.
 * @param {Uint8Array} bytes
 * @param {Float64Array} rounds
 * @param {number} begun the start of a number that the bytes before left unfinished
 * @returns {number} the same for these bytes
 */
function count(bytes, rounds, begun) {
  let number = begun;
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index];
    number = (number << 7) | (byte & 0x7f);
    if (byte < 0x80) {
      rounds[number]++;
      number = 0;
    }
  }
  return number;
}

/** @param {MessageEvent<Trace & Input>} event */
self.onmessage = ({ data }) => {
  const rounds = new Float64Array(data.loops.length);
  const input = new InputQueue();
  input.add(data);
  let begun = 0;
  let due = performance.now() + MILLIS_PER_MESSAGE;
  const counter = {
    /** @param {Uint8Array} bytes */
    writeAll(bytes) {
      begun = count(bytes, rounds, begun);
      if (performance.now() > due) {
        postMessage({ rounds, done: false });
        due = performance.now() + MILLIS_PER_MESSAGE;
      }
    },
    rewind() {},
  };
  const finish = () => postMessage({ rounds, done: true });
  // The earlier run got no further than its input.
  runModule(data.module, input, counter, () => new Promise(finish)).then(finish, reportError);
};
