// The dialog in which the user opens, names and deletes programs.
import { button, create, element, part } from "./dom.js";

/** @import { Programs } from "./programs.js" */
/** @import { Listed, Place } from "./storage.js" */

const TITLE_LENGTH = 60;
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} text */
const startOf = (text) => text.trimStart().slice(0, TITLE_LENGTH).replace(/\s+/g, " ");

/** @param {string} text */
const sizeOf = ({ length }) => `${length.toLocaleString()} character${length === 1 ? "" : "s"}`;

/** @param {Listed} program */
const detailsOf = ({ work, edited }) =>
  [
    edited > 0 && DATE.format(edited),
    sizeOf(work.source),
    work.input && `input: ${startOf(work.input)}`,
  ]
    .filter(Boolean)
    .join(" · ");

export class ProgramList {
  #dialog = element("programs-dialog", HTMLDialogElement);
  #programs;
  #actions;

  /**
   * @param {Programs} programs
   * @param {{save(): void, create(): void, open(place: Place): void, delete(place: Place): void}} actions
   */
  constructor(programs, actions) {
    this.#programs = programs;
    this.#actions = actions;
    button("programs").onclick = () => {
      actions.save();
      this.#dialog.showModal();
      this.refresh();
    };
    button("new-program").onclick = () => {
      this.#dialog.close();
      actions.create();
    };
  }

  refresh() {
    if (this.#dialog.open) {
      const rows = this.#programs.list().map((program) => this.#row(program));
      part("program-list").replaceChildren(...rows);
      part("no-programs").hidden = rows.length > 0;
    }
  }

  /** @param {Listed} program */
  #row(program) {
    const { place, work } = program;
    const name = Object.assign(document.createElement("input"), {
      className: "program-name",
      ariaLabel: "Name",
      value: program.name,
      placeholder: startOf(work.source) || "Untitled",
      maxLength: TITLE_LENGTH,
      spellcheck: false,
    });
    name.oninput = () => {
      const kept = this.#programs.rename(place, name.value.trim());
      name.setCustomValidity(kept ? "" : "The browser has no room for this name.");
      name.reportValidity();
    };
    const open = create("button", "program-open", "Open");
    open.onclick = () => {
      this.#dialog.close();
      this.#actions.open(place);
    };
    const remove = create("button", "program-delete quiet", "Delete");
    remove.onclick = () => {
      if (confirm(`Delete “${name.value || name.placeholder}” for good?`)) {
        this.#actions.delete(place);
        this.refresh();
        button("close-programs").focus();
      }
    };
    const row = create("li", "program");
    row.ariaCurrent = String(this.#programs.isShown(place));
    row.append(name, open, remove, create("small", "program-details", detailsOf(program)));
    if (place.tier !== "local") {
      row.append(create("small", "program-warning", "Not saved: only this tab has it."));
    }
    return row;
  }
}
