import { create, part } from "./dom.js";

/** @import { Snapshot } from "../messages.js" */

/** @param {number} value */
const characterOf = (value) => (value > 32 && value < 127 ? String.fromCharCode(value) : "");

let frame = 0;

/**
 * Shows the tape in the next frame. A run can report it more often than a slow page can draw it.
 * @param {Snapshot} snapshot
 */
export function showTape(snapshot) {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => draw(snapshot));
}

/**
 * Draws the cells around the pointer, and keeps the pointer's in view.
 * @param {Snapshot} snapshot
 */
function draw({ first, cells, pointer }) {
  const tape = part("tape");
  const items = cells.map((value, index) => {
    const item = create("li", value === "0" ? "cell zero" : "cell");
    item.append(
      create("span", "cell-position", String(first + index)),
      create("span", "cell-value", value),
      create("span", "cell-character", characterOf(Number(value))),
    );
    return item;
  });
  const current = items[pointer - first];
  current.setAttribute("aria-current", "true");
  tape.replaceChildren(...items);
  const left = current.offsetLeft - tape.scrollLeft;
  if (left < 0 || left + current.offsetWidth > tape.clientWidth) {
    tape.scrollLeft = current.offsetLeft - (tape.clientWidth - current.offsetWidth) / 2;
  }
}
