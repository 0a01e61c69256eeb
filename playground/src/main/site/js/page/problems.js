import { Compiler } from "./compiler.js";
import { create, part } from "./dom.js";

/** @import { Problem } from "../messages.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Work } from "./work.js" */

const MAX_LISTED = 20;

/** The source's errors or, if it has none, its warnings: in the editor, and in a list below it. */
export class Problems {
  #compiler = new Compiler();
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  /** @param {Work} work */
  async check(work) {
    const checked = await this.#compiler.request("warnings", work);
    if ("product" in checked) {
      this.#show(checked.product);
    } else if (checked.errors.length > 0) {
      this.#show(checked.errors);
    } else {
      this.#show([
        { from: 0, to: 0, severity: "warning", message: `Not checked. ${checked.failure}` },
      ]);
    }
  }

  /**
   * Takes the user to the first of the errors that kept something from being done.
   * @param {Problem[]} errors
   */
  goToFirst(errors) {
    if (errors.length > 0) {
      this.#show(errors);
      this.#editor.goTo(errors[0].from);
    }
  }

  /** @param {Problem[]} problems */
  #show(problems) {
    this.#editor.showProblems(problems);
    const items = problems.slice(0, MAX_LISTED).map(({ from, severity, message }) => {
      const item = create("button", `problem ${severity}`, message);
      item.onclick = () => this.#editor.goTo(from);
      return item;
    });
    part("problems").replaceChildren(...items);
  }
}
