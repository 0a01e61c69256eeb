import { Compiler, spawn } from "./compiler.js";
import { button, element, part } from "./dom.js";
import { Output } from "./output.js";
import { showTape } from "./tape.js";

/** @import { Order, Problem, Report, Snapshot } from "../messages.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Work } from "./work.js" */

const MAX_PREPARED_LENGTH = 200_000;

const STATUSES = {
  ready: "Ready",
  compiling: "Compiling…",
  running: "Running…",
  waiting: "Waiting for input",
  endless: "In an endless loop",
  paused: "Paused",
  breakpoint: "Paused at a breakpoint",
  finished: "Finished",
  stopped: "Stopped",
  exhausted: "Stopped, tape exhausted: the pointer went over 67 million cells from its start",
  failed: "Failed",
};

/** @param {number} millis */
function duration(millis) {
  return millis < 1000
    ? `${Math.max(1, Math.round(millis))} ms`
    : `${(millis / 1000).toFixed(2)} s`;
}

/** Runs or debugs one program at a time, and keeps the controls and the status in step with it. */
export class Session {
  #editor;
  #onProblems;
  #compiler = new Compiler();
  #output = new Output();
  #answer = element("answer", HTMLInputElement);
  /** @type {Worker | undefined} */
  #worker;
  /** @type {keyof typeof STATUSES} */
  #state = "ready";
  #debugging = false;
  /** @type {Snapshot | undefined} */
  #next;

  /**
   * @param {Editor} editor
   * @param {(problems: Problem[]) => void} onProblems
   */
  constructor(editor, onProblems) {
    this.#editor = editor;
    this.#onProblems = onProblems;
    part("prompt").onsubmit = (event) => {
      event.preventDefault();
      this.#reply(`${this.#answer.value}\n`, false);
    };
    button("end-input").onclick = () => this.#reply(this.#answer.value, true);
    this.#answer.onkeydown = (event) => {
      if (event.ctrlKey && event.key === "d") {
        event.preventDefault();
        this.#reply(this.#answer.value, true);
      }
    };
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
      this.#compiler.request("run", work);
    } else {
      this.#compiler.cancel();
    }
  }

  /** @param {Work} work */
  async run(work) {
    const worker = this.#start("run", work);
    const { problems, module, millis = 0 } = await this.#compiler.request("run", work);
    if (worker === this.#worker && this.#accept(problems) && module) {
      part("compile-time").textContent = `compile ${duration(millis)}`;
      this.#send({ type: "run", module });
    }
  }

  /**
   * Starts the debugger before the first command.
   * @param {Work} work
   */
  async debug(work) {
    const worker = this.#start("debug", work);
    const { problems } = await this.#compiler.request("problems", work);
    if (worker === this.#worker && this.#accept(problems)) {
      this.#send({ type: "debug", work, breakpoints: this.#editor.breakpoints });
    }
  }

  /** Whether the debugger has a program that has not ended. */
  get debugging() {
    return this.#debugging && this.#worker !== undefined;
  }

  step() {
    if (this.#isPaused()) {
      this.#send({ type: "step" });
    }
  }

  continueOrPause() {
    if (this.#isPaused()) {
      this.#send({ type: "continue" });
      this.#enter("running");
    } else if (this.#state !== "compiling") {
      this.#send({ type: this.#state === "waiting" ? "continue" : "pause" });
    }
  }

  updateBreakpoints() {
    if (this.debugging && this.#state !== "compiling") {
      this.#send({ type: "breakpoints", breakpoints: this.#editor.breakpoints });
    }
  }

  stop() {
    if (this.#worker) {
      this.#compiler.cancel();
      this.#end("stopped");
    }
  }

  /** Forgets the last run, and ends it if need be. A compilation goes on, as it may be wanted. */
  reset() {
    this.#debugging = false;
    this.#end("ready");
    this.#output.clear();
    part("compile-time").textContent = "";
    part("run-time").textContent = "";
  }

  #isPaused() {
    return this.#state === "paused" || this.#state === "breakpoint";
  }

  /**
   * @param {"run" | "debug"} mode
   * @param {Work} work
   */
  #start(mode, work) {
    this.reset();
    this.#debugging = mode === "debug";
    this.#worker = spawn(mode, (message) => this.#end("failed", message));
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#sendInput(work.input, work.afterInput === "end");
    this.#enter("compiling");
    return this.#worker;
  }

  /** @param {Problem[]} problems */
  #accept(problems) {
    this.#onProblems(problems);
    if (problems.length > 0) {
      this.#debugging = false;
      this.#end("failed", problems[0].message);
    }
    return problems.length === 0;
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
    this.#output.echo(text);
    this.#answer.value = "";
    this.#sendInput(text, ended);
    this.#enter("running");
  }

  /** @param {Report} report */
  #receive(report) {
    switch (report.type) {
      case "output":
        this.#output.write(report.bytes);
        break;
      case "tape":
        showTape(report.snapshot);
        this.#next = report.snapshot;
        break;
      case "finished":
      case "exhausted":
        part("run-time").textContent =
          report.millis === undefined ? "" : `run ${duration(report.millis)}`;
        this.#end(report.type);
        break;
      default:
        if (report.type !== "running" || this.#state !== "running") {
          this.#enter(report.type);
        }
    }
  }

  /**
   * @param {keyof typeof STATUSES} state
   * @param {string} [detail]
   */
  #end(state, detail) {
    if (this.#worker) {
      this.#worker.onmessage = null;
      this.#worker.terminate();
      this.#worker = undefined;
    }
    this.#output.finish();
    this.#next = undefined;
    this.#enter(state, detail);
  }

  /**
   * @param {keyof typeof STATUSES} state
   * @param {string} [detail]
   */
  #enter(state, detail) {
    this.#state = state;
    this.#editor.markCommand(state === "running" ? undefined : this.#next);
    part("status").dataset.state = state;
    part("status").textContent = STATUSES[state] + (detail ? `: ${detail}` : "");
    button("stop").disabled = !this.#worker;
    part("debugger").hidden = !this.#debugging;
    button("continue").firstElementChild?.replaceChildren(
      this.debugging && state === "running" ? "Pause" : "Continue",
    );
    part("prompt").hidden = state !== "waiting";
    if (state === "waiting") {
      this.#answer.focus();
    }
  }
}
