// Keeps the work across reloads.
import { deserialize, serialize } from "./work.js";

/** @import { Work } from "./work.js" */

/**
 * `work` is what the page shows. `replaced` is the last edited work that an example, a file or a
 * link took the place of. Saved work also says whether it is `untouched` since it was opened.
 * @typedef {"work" | "replaced"} Slot
 */

/** @param {Slot} slot */
const keyOf = (slot) => `bf-playground:${slot}`;

/** The `work` that this tab last read or wrote. Any other in the shared store is another tab's. */
let ownWork = "";

/** Keeps another tab's edits, which that tab may no longer be open to hold. */
function setAsideOtherWork() {
  const shared = localStorage.getItem(keyOf("work"));
  if (shared && shared !== ownWork && parse(shared)?.untouched === false) {
    localStorage.setItem(keyOf("replaced"), shared);
  }
}

/** @param {string} text */
function parse(text) {
  try {
    return { work: deserialize(text), untouched: JSON.parse(text).untouched === true };
  } catch {
    return undefined;
  }
}

/**
 * Returns whether the browser took it.
 * @param {Slot} slot
 * @param {Work} work
 * @param {boolean} untouched
 */
export function save(slot, work, untouched) {
  const saved = { ...work, untouched };
  const text = serialize(saved);
  try {
    sessionStorage.setItem(keyOf(slot), text);
    if (slot === "work") {
      setAsideOtherWork();
    }
    localStorage.setItem(keyOf(slot), text);
    ownWork = slot === "work" ? text : ownWork;
    return true;
  } catch {
    return false;
  }
}

/**
 * The work in a slot, if there is any that can be read.
 * @param {Slot} slot
 */
export function load(slot) {
  try {
    // A tab finds its own copy first, so two tabs do not swap programs when they reload.
    const text = sessionStorage.getItem(keyOf(slot)) ?? localStorage.getItem(keyOf(slot)) ?? "";
    ownWork = slot === "work" ? text : ownWork;
    return parse(text);
  } catch {
    return undefined;
  }
}
