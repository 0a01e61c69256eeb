import { button, part } from "./dom.js";

const NAMES = /** @type {const} */ (["console", "listing"]);

/** The two tabs beside the source. */
export class Tabs {
  /** @type {(typeof NAMES)[number]} */
  selected = "console";
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    NAMES.forEach((name, index) => {
      const other = NAMES[1 - index];
      button(`${name}-tab`).onclick = () => this.select(name);
      button(`${name}-tab`).onkeydown = ({ key }) => {
        if (key === "ArrowLeft" || key === "ArrowRight") {
          this.select(other);
          button(`${other}-tab`).focus();
        }
      };
    });
  }

  /** @param {(typeof NAMES)[number]} selected */
  select(selected) {
    if (selected === this.selected) {
      return;
    }
    this.selected = selected;
    for (const name of NAMES) {
      button(`${name}-tab`).setAttribute("aria-selected", String(name === selected));
      button(`${name}-tab`).tabIndex = name === selected ? 0 : -1;
      // Not hidden, which would forget how far it is scrolled.
      part(name).inert = name !== selected;
    }
    this.#onChange();
  }
}
