import { Compiler, dismiss, spawn } from "./compiler.js";
import { button } from "./dom.js";
import { shadeLoops } from "./marks.js";
import { notify } from "./notice.js";

/** @import { Rounds, Span, Trace } from "../messages.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Work } from "./work.js" */

const MIN_SHARE = 0.005;
const MAX_SECONDS = 30;
const NO_LOOPS = "No loop went round in the compiled program. With -O1 every loop is kept.";

/**
 * The source's loops, hottest first. A pass may have made several loops of one.
 * @param {Trace["loops"]} loops
 * @param {Float64Array} rounds
 */
function rank(loops, rounds) {
  const total = loops.reduce((sum, { work }, index) => sum + work * rounds[index], 0);
  /** @type {Map<number, Span & {share: number}>} */
  const ranked = new Map();
  loops.forEach(({ from, to, work }, index) => {
    if (rounds[index] > 0 && from < to) {
      const share = (work * rounds[index]) / total + (ranked.get(from)?.share ?? 0);
      ranked.set(from, { from, to, share });
    }
  });
  return [...ranked.values()].sort((one, other) => other.share - one.share);
}

/** Repeats the last run with its loops counted, and shades them by their share of the time. */
export class Shading {
  #button = button("shade");
  #compiler = new Compiler();
  #editor;
  /** @type {Worker | undefined} */
  #worker;
  #timer = 0;
  /** @type {ReturnType<typeof rank>} */
  #ranked = [];

  /**
   * @param {Editor} editor
   * @param {() => Work} lastRun
   */
  constructor(editor, lastRun) {
    this.#editor = editor;
    this.#button.onclick = () =>
      this.#button.ariaPressed === "true" ? this.reset(true) : this.#start(lastRun());
  }

  /** @param {Span} loop */
  shareOf(loop) {
    return this.#ranked.find(({ from }) => from === loop.from)?.share;
  }

  /** @param {boolean} offered whether the source on show is that of the last run */
  reset(offered) {
    this.#stop();
    this.#ranked = [];
    this.#editor.mark("shading");
    this.#button.ariaPressed = "false";
    this.#button.disabled = !offered;
  }

  /** @param {Work} work */
  async #start(work) {
    this.#button.ariaPressed = this.#button.ariaBusy = "true";
    const worker = spawn("trace", (message) => this.#giveUp(message));
    this.#worker = worker;
    const compiled = await this.#compiler.request("trace", work);
    if (worker !== this.#worker) {
      return;
    }
    if ("failure" in compiled) {
      this.#giveUp(compiled.failure);
      return;
    }
    const bytes = new TextEncoder().encode(work.input);
    worker.onmessage = ({ data }) => this.#show(compiled.product, data);
    worker.postMessage({ ...compiled.product, bytes, ended: work.afterInput === "end" });
    this.#timer = window.setTimeout(() => {
      this.#stop();
      notify(`The shading counts only the start of the run: ${MAX_SECONDS} seconds' worth.`);
    }, MAX_SECONDS * 1000);
  }

  /**
   * @param {Trace} trace
   * @param {Rounds} counts
   */
  #show({ loops }, { rounds, done }) {
    const first = this.#ranked.length === 0;
    this.#ranked = rank(loops, rounds);
    this.#editor.mark(
      "shading",
      shadeLoops(this.#ranked.filter(({ share }) => share >= MIN_SHARE)),
    );
    if (this.#ranked.length === 0) {
      this.#giveUp(NO_LOOPS);
    } else if (first) {
      this.#editor.reveal(this.#ranked[0].from);
    }
    if (done) {
      this.#stop();
    }
  }

  /** @param {string} message */
  #giveUp(message) {
    this.reset(true);
    notify(message);
  }

  #stop() {
    this.#compiler.cancel();
    dismiss(this.#worker);
    this.#worker = undefined;
    clearTimeout(this.#timer);
    this.#button.ariaBusy = null;
  }
}
