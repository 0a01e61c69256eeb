// What the page makes of the text of an output. It knows nothing of the page.

export const MAX_CHARACTERS = 100_000;
/** Each line takes its time to lay out, however short. */
export const MAX_LINES = 2000;

const MAX_PICTURE_COLUMNS = 160;
const MAX_PICTURE_ROWS = 60;
const MIN_PICTURE_COLUMNS = 60;
const MIN_PICTURE_ROWS = 3;
const TERMINAL_COLUMNS = 80;

const MIN_FRAME_LENGTH = 32;
/** A long animation plays faster: each frame takes at least this part of what is left. */
const FRAMES_PER_BACKLOG = 300;

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: they are what is looked for
const TERMINAL_CONTROL = /[\x1b\b]|\r[^\r\n]/;
const CURSOR_MOVE = /\x1b\[[\d;]*[AFHf]/g;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: see above

/** @param {string} text */
export const needsTerminal = (text) => TERMINAL_CONTROL.test(text);

/**
 * As much of the end of a text as can be shown.
 * @param {string} text
 */
export function tailOf(text) {
  const tail = text.slice(-MAX_CHARACTERS);
  let start = tail.length;
  for (let lines = 0; lines <= MAX_LINES && start >= 0; lines++) {
    start = start > 0 ? tail.lastIndexOf("\n", start - 1) : -1;
  }
  return tail.slice(start + 1);
}

/**
 * The columns and rows that should be in view together, each 1 if it does not matter. Many lines of
 * like length are a picture or a table, which wrapping would ruin. Other text is left to wrap.
 * @param {string} text
 * @param {boolean} dialogue whether it must stay large enough to read
 */
export function shapeOf(text, dialogue) {
  const lengths = text.split("\n").map((line) => line.replaceAll("\t", "12345678").length);
  const columns = Math.max(...lengths);
  const picture =
    columns <= (dialogue ? TERMINAL_COLUMNS : MAX_PICTURE_COLUMNS) &&
    lengths.filter((length) => length > columns / 2).length >= MIN_PICTURE_ROWS;
  const whole = !dialogue && columns >= MIN_PICTURE_COLUMNS && lengths.length <= MAX_PICTURE_ROWS;
  return { columns: picture ? columns : 1, rows: picture && whole ? lengths.length : 1 };
}

/**
 * How much of an animation to draw next: up to a move of the cursor. The optimiser removes the
 * loops that a program waits in, so at full speed only its last frame would be seen.
 * @param {string} backlog
 */
export function frameLength(backlog) {
  CURSOR_MOVE.lastIndex = Math.max(MIN_FRAME_LENGTH, backlog.length / FRAMES_PER_BACKLOG);
  return CURSOR_MOVE.exec(backlog)?.index ?? backlog.length;
}
