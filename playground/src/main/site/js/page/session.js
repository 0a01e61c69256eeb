import { Compiler, dismiss, spawn } from "./compiler.js";
import { DebugPanel } from "./debug-panel.js";
import { button } from "./dom.js";
import { Output } from "./output.js";
import { Prompt } from "./prompt.js";
import { showStatus, showTime } from "./status.js";
import { BLANK, CHOICES } from "./work.js";

/** @import { Compiled, Order, Problem, Report } from "../messages.js" */
/** @import { Editor } from "./editor.js" */
/** @import { State } from "./status.js" */
/** @import { Work } from "./work.js" */

/**
 * @typedef {object} Listeners
 * @property {(errors: Problem[]) => void} onErrors
 * @property {() => void} onOutputWanted
 * @property {() => void} onRunning
 */

const MAX_PREPARED_LENGTH = 200_000;

/** @param {State} state */
const hasEnded = (state) => state === "finished" || state === "exhausted";

/** Runs or debugs one program at a time, and keeps the controls and the status in step with it. */
export class Session {
  #editor;
  #listeners;
  #panel;
  #compiler = new Compiler();
  #output = new Output();
  #prompt = new Prompt((text, ended) => this.#reply(text, ended));
  /** @type {Worker | undefined} */
  #worker;
  /** @type {State} */
  #state = "ready";
  #debugging = false;
  /** The work of the latest run. Its input grows by the user's answers. */
  #work = BLANK;

  /**
   * @param {Editor} editor
   * @param {Listeners} listeners
   */
  constructor(editor, listeners) {
    this.#editor = editor;
    this.#listeners = listeners;
    this.#panel = new DebugPanel(editor, (order) => {
      this.#prompt.expect();
      this.#send(order);
    });
    this.#compiler.warmUp();
  }

  /** What would repeat the latest run, as far as it got. */
  get lastRun() {
    return this.#work;
  }

  /**
   * Compiles a program of modest size while nothing runs, so that Run need not wait. For a larger
   * one it only ends a compilation that nobody waits for.
   * @param {Work} work
   */
  prepare(work) {
    if (this.#worker) {
      return;
    }
    if (work.source.length <= MAX_PREPARED_LENGTH) {
      this.#compiler.request("module", work);
    } else {
      this.#compiler.cancel();
    }
  }

  /** @param {Work} work */
  async run(work) {
    const worker = this.#start("run", work);
    const compiled = await this.#compiler.request("module", work);
    if (worker === this.#worker && this.#accept(compiled)) {
      showTime("compile", compiled.millis);
      this.#send({ type: "run", module: compiled.product });
      this.#listeners.onOutputWanted();
      this.#listeners.onRunning();
    }
  }

  /**
   * Starts the debugger before the first command.
   * @param {Work} work
   */
  async debug(work) {
    const worker = this.#start("debug", work);
    const checked = await this.#compiler.request("errors", work);
    const errors = "product" in checked ? checked.product : [];
    const answer = errors.length > 0 ? { failure: errors[0].message, errors } : checked;
    if (worker === this.#worker && this.#accept(answer)) {
      this.#send({ type: "debug", work, breakpoints: this.#editor.breakpoints });
    }
  }

  updateBreakpoints() {
    if (this.#debugging) {
      this.#send({ type: "breakpoints", breakpoints: this.#editor.breakpoints });
    }
  }

  /**
   * Follows a change of the work. The debugger must not go on with other work than the page shows.
   * @param {keyof Work} what
   */
  changed(what) {
    if (this.#debugging && what !== "level") {
      const name =
        what === "source" || what === "input" ? `the ${what}` : `“${CHOICES[what].label}”`;
      this.stop(`you changed ${name}`);
    } else if (this.#state === "failed") {
      this.#enter("ready");
    }
  }

  /** @param {string} [reason] */
  stop(reason) {
    if (hasEnded(this.#state)) {
      this.#end(this.#state);
    } else if (this.#worker) {
      this.#compiler.cancel();
      this.#end("stopped", reason);
    }
  }

  /** Forgets the last run, and ends it if need be. A compilation goes on, as it may be wanted. */
  reset() {
    this.#end("ready");
    this.#output.clear();
    showTime("compile");
    showTime("run");
  }

  /**
   * @param {"run" | "debug"} mode
   * @param {Work} work
   */
  #start(mode, work) {
    this.reset();
    this.#work = work;
    this.#debugging = mode === "debug";
    this.#worker = spawn(mode, (message) => this.#end("failed", message));
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#sendInput(work.input, work.afterInput === "end");
    this.#prompt.expect();
    this.#enter("compiling");
    return this.#worker;
  }

  /**
   * @template Product
   * @param {Compiled<Product>} compiled
   * @returns {compiled is {product: Product, millis: number}}
   */
  #accept(compiled) {
    if ("failure" in compiled) {
      this.#end("failed", compiled.failure);
      this.#listeners.onErrors(compiled.errors);
    }
    return "product" in compiled;
  }

  /** @param {Order} order */
  #send(order) {
    this.#worker?.postMessage(order);
  }

  /**
   * @param {string} text
   * @param {boolean} ended
   */
  #sendInput(text, ended) {
    this.#send({ type: "input", bytes: new TextEncoder().encode(text), ended });
  }

  /**
   * @param {string} text
   * @param {boolean} ended
   */
  #reply(text, ended) {
    const { input, afterInput } = this.#work;
    if (afterInput !== "keys") {
      this.#output.echo(text);
    }
    this.#work = { ...this.#work, input: input + text, afterInput: ended ? "end" : afterInput };
    this.#sendInput(text, ended);
    this.#listeners.onOutputWanted();
    if (ended) {
      this.#prompt.close();
    }
    if (this.#state === "waiting") {
      this.#enter("running");
    }
  }

  /** @param {Report} report */
  #receive(report) {
    switch (report.type) {
      case "output":
        this.#output.write(report.bytes);
        break;
      case "unwrite":
        this.#output.unwrite();
        break;
      case "tape":
        this.#panel.update(report.snapshot);
        break;
      default:
        showTime("run", report.millis);
        if (hasEnded(report.type) && !this.#debugging) {
          this.#end(report.type);
        } else if (report.type !== "running" || this.#state !== "running") {
          this.#enter(report.type);
        }
    }
  }

  /**
   * @param {State} state
   * @param {string} [detail]
   */
  #end(state, detail) {
    dismiss(this.#worker);
    this.#worker = undefined;
    this.#debugging = false;
    this.#panel.close();
    this.#enter(state, detail);
  }

  /**
   * @param {State} state
   * @param {string} [detail]
   */
  #enter(state, detail) {
    this.#state = state;
    showStatus(state, detail);
    button("stop").disabled = !this.#worker;
    if (this.#debugging) {
      this.#panel.show(state);
    }
    if (!this.#worker || hasEnded(state) || state === "endless") {
      this.#prompt.close();
      // An animation plays on after its program has finished, but not after Stop.
      this.#output.finish(state !== "stopped" && !this.#debugging);
    } else if (state === "waiting") {
      this.#ask();
    } else if (this.#debugging && state !== "running") {
      this.#output.catchUp();
      this.#panel.bringIntoView();
    }
  }

  #ask() {
    const { afterInput } = this.#work;
    this.#output.showQuestion();
    // The question may have crossed the end of the input on its way.
    if (afterInput !== "end" && this.#prompt.open(afterInput === "keys")) {
      this.#listeners.onOutputWanted();
    }
  }
}
