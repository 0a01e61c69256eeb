// Runs one of our modules, with as much of WASI as they use.
import { InputQueue } from "./streams.js";

/** @import { Binary } from "../messages.js" */

const STDOUT = 1;
const SUCCESS = 0;

/** @typedef {{writeAll(bytes: Uint8Array): void, rewind(): void}} Sink */
/** @typedef {"finished" | "exhausted" | "endless" | "starved"} Ending */

/** Unwinds the module's stack. */
class Halt {
  /** @param {Ending} ending */
  constructor(ending) {
    this.ending = ending;
  }
}

/**
 * Runs a module to its end. A worker cannot block on a read, so a program that lacks input is
 * suspended where the browser can do that, and elsewhere run again from its start.
 *
 * @param {Binary} bytes
 * @param {InputQueue} input
 * @param {Sink} output
 * @param {() => Promise<void>} askForInput
 * @returns {Promise<Exclude<Ending, "starved">>}
 */
export async function runModule(bytes, input, output, askForInput) {
  const module = await WebAssembly.compile(bytes);
  for (;;) {
    const ending = await attempt(module, input, output, askForInput);
    if (ending !== "starved") {
      return ending;
    }
    await askForInput();
    input.rewind();
    output.rewind();
  }
}

/**
 * @param {WebAssembly.Module} module
 * @param {InputQueue} input
 * @param {Sink} output
 * @param {() => Promise<void>} askForInput
 * @returns {Promise<Ending>}
 */
async function attempt(module, input, output, askForInput) {
  const { Suspending, promising } = /** @type {any} */ (WebAssembly);
  const calls = new SystemCalls(input, output);
  /** @type {SystemCalls["read"]} */
  const read = (...args) => calls.read(...args);
  /** @param {Parameters<typeof read>} args */
  const awaitAndRead = async (...args) => {
    while (input.starved) {
      await askForInput();
    }
    return read(...args);
  };
  const { exports } = await WebAssembly.instantiate(module, {
    wasi_snapshot_preview1: {
      fd_read: Suspending ? new Suspending(awaitAndRead) : read,
      fd_write: calls.write.bind(calls),
      fd_fdstat_get: () => SUCCESS,
      // Reads and writes never fail here, which leaves one reason to sleep and one to exit.
      poll_oneoff: () => halt("endless"),
      proc_exit: () => halt("exhausted"),
    },
  });
  calls.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  try {
    await (Suspending ? promising(exports._start) : exports._start)();
    return "finished";
  } catch (error) {
    if (error instanceof Halt) {
      return error.ending;
    }
    throw error;
  }
}

/** @param {Ending} ending */
function halt(ending) {
  throw new Halt(ending);
}

/** Reads and writes. Our modules pass one I/O vector: an address, then a length. */
class SystemCalls {
  memory = new WebAssembly.Memory({ initial: 0 });
  #bytes = new Uint8Array(0);
  #words = new Uint32Array(0);
  #input;
  #output;

  /**
   * @param {InputQueue} input
   * @param {Sink} output
   */
  constructor(input, output) {
    this.#input = input;
    this.#output = output;
  }

  /** @type {(descriptor: number, vector: number, vectors: number, result: number) => number} */
  read(_descriptor, vector, _vectors, result) {
    if (this.#input.starved) {
      halt("starved");
    }
    this.#attach();
    const start = this.#words[vector / 4];
    let count = 0;
    for (; count < this.#words[vector / 4 + 1]; count++) {
      const byte = this.#input.read();
      if (byte === InputQueue.END || byte === InputQueue.NOT_YET) {
        break;
      }
      this.#bytes[start + count] = byte;
    }
    this.#words[result / 4] = count;
    return SUCCESS;
  }

  /** @type {(descriptor: number, vector: number, vectors: number, result: number) => number} */
  write(descriptor, vector, _vectors, result) {
    this.#attach();
    const start = this.#words[vector / 4];
    const length = this.#words[vector / 4 + 1];
    if (descriptor === STDOUT) {
      this.#output.writeAll(this.#bytes.subarray(start, start + length));
    }
    this.#words[result / 4] = length;
    return SUCCESS;
  }

  /** Views of a memory become empty when it grows. */
  #attach() {
    if (this.#bytes.length === 0) {
      this.#bytes = new Uint8Array(this.memory.buffer);
      this.#words = new Uint32Array(this.memory.buffer);
    }
  }
}
