// Finds commands in a source, and decides where breakpoints go.
/** @import { Span } from "../messages.js" */

/** @type {Record<string, string>} */
const CHARACTERS = { brainfuck: "+-<>[].,", whitefuck: " \t", yawf: " \t\n", ook: ".?!" };

/**
 * @param {string} character
 * @param {string} dialect
 */
export const isCommand = (character, dialect) =>
  character !== "" && CHARACTERS[dialect].includes(character);

/**
 * The place of the next command or, if none follows, of the last.
 * @param {string} text
 * @param {string} dialect
 * @param {number} from
 */
function commandNear(text, dialect, from) {
  const characters = [...CHARACTERS[dialect]];
  const later = characters.map((one) => text.indexOf(one, from)).filter((place) => place >= 0);
  return later.length > 0
    ? Math.min(...later)
    : Math.max(...characters.map((one) => text.lastIndexOf(one)));
}

/**
 * @param {number[]} places
 * @param {number} place is left out if it is negative
 */
const withOne = (places, place) =>
  place < 0 || places.includes(place) ? places : [...places, place];

/**
 * The breakpoints with the one at the cursor's command set or cleared.
 * @param {number[]} places
 * @param {string} text
 * @param {string} dialect
 * @param {number} cursor
 */
export function toggledAt(places, text, dialect, cursor) {
  const near = commandNear(text, dialect, cursor);
  return places.includes(near) ? places.filter((place) => place !== near) : withOne(places, near);
}

/**
 * The breakpoints without those of a line or, if it has none, with one at its next command.
 * @param {number[]} places
 * @param {string} text
 * @param {string} dialect
 * @param {Span} line
 */
export function toggledOnLine(places, text, dialect, { from, to }) {
  const others = places.filter((place) => place < from || place > to);
  return others.length < places.length ? others : withOne(places, commandNear(text, dialect, from));
}
