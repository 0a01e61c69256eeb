import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { Compiler } from "./compiler.js";
import { element, part } from "./dom.js";
import { highlightListing } from "./highlight.js";

/** @import { Work } from "./work.js" */

/** The IR after the pass that the user picks. */
export class Listing {
  #compiler = new Compiler();
  #menu = element("pass", HTMLSelectElement);
  #note = part("listing-note");
  #view = new EditorView({
    parent: part("ir"),
    extensions: [
      EditorState.readOnly.of(true),
      EditorView.contentAttributes.of({ "aria-label": "IR", inputmode: "none" }),
      highlightListing,
    ],
  });

  /** @param {() => void} onPick */
  constructor(onPick) {
    this.#menu.onchange = onPick;
  }

  /** @param {Work} work */
  async show(work) {
    part("ir").ariaBusy = "true";
    const compiled = await this.#compiler.request("listing", work, this.#menu.value);
    this.#note.hidden = "product" in compiled;
    if ("failure" in compiled) {
      // The last IR stays, dimmed, so that a bracket left open does not lose the reader's place.
      this.#note.textContent = compiled.failure;
    } else {
      part("ir").ariaBusy = null;
      this.#offer(compiled.product.passes);
      this.#replace(compiled.product.text);
    }
  }

  /** @param {string[]} passes */
  #offer(passes) {
    const { value, options } = this.#menu;
    const [optimised, ...offered] = options;
    if (offered.map((option) => option.value).join() !== passes.join()) {
      this.#menu.replaceChildren(optimised, ...passes.map((pass) => new Option(pass)));
      this.#menu.value = passes.includes(value) ? value : "";
    }
  }

  /**
   * Lines are all of one height, so the same ones stay in view.
   * @param {string} insert
   */
  #replace(insert) {
    const view = this.#view;
    const { scrollTop } = view.scrollDOM;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    // After the editor's own measuring, which takes the new text for unrelated and goes to its top.
    requestAnimationFrame(() => view.scrollDOM.scrollTo({ top: scrollTop }));
  }
}
