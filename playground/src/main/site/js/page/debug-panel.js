import { button, part } from "./dom.js";
import { Tape } from "./tape.js";

/** @import { Order, Snapshot } from "../messages.js" */
/** @import { Editor } from "./editor.js" */
/** @import { State } from "./status.js" */

/** The debugger's buttons, its tape and its mark in the source. */
export class DebugPanel {
  #editor;
  #tape;
  /** @type {Snapshot | undefined} */
  #snapshot;
  #running = false;

  /**
   * @param {Editor} editor
   * @param {(order: Order) => void} send
   */
  constructor(editor, send) {
    this.#editor = editor;
    this.#tape = new Tape((watches) => send({ type: "watches", watches }));
    for (const type of /** @type {const} */ (["back", "step", "leave"])) {
      button(type).onclick = () => send({ type });
    }
    button("continue").onclick = () => send({ type: this.#running ? "pause" : "continue" });
    button("breakpoint").onclick = () => editor.toggleBreakpointAtCursor();
  }

  /** @param {Snapshot} snapshot */
  update(snapshot) {
    this.#snapshot = snapshot;
    this.#tape.show(snapshot);
  }

  /**
   * Offers the moves that can be made in a state.
   * @param {State} state
   */
  show(state) {
    const paused = ["paused", "breakpoint", "watch"].includes(state);
    const { canGoBack, inLoop } = this.#snapshot ?? {};
    this.#running = state === "running";
    part("debugger").hidden = false;
    button("back").disabled = this.#running || !canGoBack;
    button("step").disabled = !paused;
    button("leave").disabled = !paused || !inLoop;
    button("continue").disabled = !(paused || this.#running || state === "waiting");
    button("continue").firstElementChild?.replaceChildren(this.#running ? "Pause" : "Continue");
    this.#editor.markCommand(this.#running ? undefined : this.#snapshot);
  }

  /** On a phone the source and the tape may have been scrolled away. */
  bringIntoView() {
    for (const id of ["editor", "debugger"]) {
      part(id).scrollIntoView({ block: "nearest" });
    }
  }

  close() {
    part("debugger").hidden = true;
    for (const id of ["back", "step", "leave", "continue"]) {
      button(id).disabled = true;
    }
    this.#snapshot = undefined;
    this.#tape.clear();
    this.#editor.markCommand();
  }
}
