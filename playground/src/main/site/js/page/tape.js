import { create, element, part } from "./dom.js";

/** @import { Snapshot } from "../messages.js" */

/** @type {Record<string, string>} */
const BLANKS = { "\n": "\\n", "\r": "\\r", "\t": "\\t", " ": "' '" };

/** @param {number} code */
function characterOf(code) {
  const character = code <= 0x10ffff ? String.fromCodePoint(code) : "";
  return /[\p{L}\p{N}\p{P}\p{S}]/u.test(character) ? character : (BLANKS[character] ?? "");
}

/** The cells around the pointer. A click on one watches it. */
export class Tape {
  #list = part("tape");
  #characters = element("characters", HTMLInputElement);
  /** @type {HTMLElement[]} */
  #cells = [];
  /** @type {Set<number>} */
  #watched = new Set();
  /** @type {Snapshot | undefined} */
  #snapshot;
  #frame = 0;
  #onWatch;

  /** @param {(positions: number[]) => void} onWatch */
  constructor(onWatch) {
    this.#onWatch = onWatch;
    this.#characters.onchange = () => this.#draw();
  }

  /**
   * Draws in the next frame. A run can report more often than a slow page can draw.
   * @param {Snapshot} snapshot
   */
  show(snapshot) {
    this.#snapshot = snapshot;
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  clear() {
    this.#snapshot = undefined;
    this.#watched.clear();
    this.#cells = [];
    this.#list.replaceChildren();
  }

  /** @param {number} index */
  #addCell(index) {
    const cell = create("button", "cell");
    cell.title = "Pause when this cell changes";
    cell.append(...["position", "value", "other"].map((name) => create("span", `cell-${name}`)));
    cell.onclick = () => {
      const position = (this.#snapshot?.first ?? 0) + index;
      if (!this.#watched.delete(position)) {
        this.#watched.add(position);
      }
      cell.ariaPressed = String(this.#watched.has(position));
      this.#onWatch([...this.#watched]);
    };
    cell.onkeydown = ({ key }) => {
      this.#cells[index + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0)]?.focus();
    };
    this.#cells.push(cell);
    return this.#list.appendChild(cell);
  }

  /** Changes the cells in place, so that they keep the focus and a click that has begun. */
  #draw() {
    if (!this.#snapshot) {
      return;
    }
    const { first, cells, pointer } = this.#snapshot;
    cells.forEach((value, index) => {
      const cell = this.#cells[index] ?? this.#addCell(index);
      const position = first + index;
      const character = characterOf(Number(value));
      const shown = this.#characters.checked && character ? [character, value] : [value, character];
      [String(position), ...shown].forEach((text, row) => {
        cell.children[row].textContent = text;
      });
      cell.classList.toggle("zero", value === "0");
      cell.ariaPressed = String(this.#watched.has(position));
      cell.ariaCurrent = position === pointer ? "true" : null;
      cell.tabIndex = position === pointer ? 0 : -1;
    });
    const { offsetLeft, offsetWidth } = this.#cells[pointer - first];
    const { scrollLeft, clientWidth } = this.#list;
    if (offsetLeft < scrollLeft || offsetLeft + offsetWidth > scrollLeft + clientWidth) {
      this.#list.scrollLeft = offsetLeft - (clientWidth - offsetWidth) / 2;
    }
  }
}
