import { notLoaded } from "../loading.js";

/** @import { Compiled, Details, Products } from "../messages.js" */
/** @import { Work } from "./work.js" */

/**
 * Starts one of the workers.
 * @param {"compile" | "run" | "debug" | "trace"} name
 * @param {(message: string) => void} onFailure
 */
export function spawn(name, onFailure) {
  const worker = new Worker(new URL(`../workers/${name}.js`, import.meta.url), { type: "module" });
  worker.onerror = (event) => {
    event.preventDefault();
    onFailure(event.message?.replace(/^(Uncaught )?Error: /, "") ?? notLoaded("Part of the page"));
  };
  return worker;
}

/**
 * Ends a worker, and drops what it has sent already.
 * @param {Worker} [worker]
 */
export function dismiss(worker) {
  if (worker) {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
  }
}

/** A compiler in a worker of its own. A request for something new cancels one under way. */
export class Compiler {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {((answer: Compiled<any>) => void) | undefined} */
  #resolve;
  /** @type {{key: string, answer: Promise<Compiled<any>>} | undefined} */
  #latest;

  /** Starts the worker before the first request does. */
  warmUp() {
    this.#worker ??= spawn("compile", (failure) => {
      this.#discard();
      this.#answer({ failure, errors: [] });
    });
    this.#worker.onmessage = ({ data }) => this.#answer(data);
    return this.#worker;
  }

  /**
   * The promise of a cancelled request never settles.
   * @template {keyof Products} Name
   * @param {Name} name
   * @param {Work} work
   * @param {Details<Name>} details
   * @returns {Promise<Compiled<ReturnType<Products[Name]>>>}
   */
  request(name, work, ...details) {
    const key = [name, ...details, ...Object.values({ ...work, input: "", afterInput: "" })].join();
    if (this.#latest?.key !== key) {
      this.cancel();
      this.warmUp().postMessage({ name, work, details });
      const answer = new Promise((resolve) => {
        this.#resolve = resolve;
      });
      this.#latest = { key, answer };
    }
    return this.#latest.answer;
  }

  cancel() {
    if (this.#resolve) {
      this.#resolve = undefined;
      this.#discard();
    }
  }

  #discard() {
    dismiss(this.#worker);
    this.#worker = undefined;
    this.#latest = undefined;
  }

  /** @param {Compiled<unknown>} answer */
  #answer(answer) {
    this.#resolve?.(answer);
    this.#resolve = undefined;
  }
}
