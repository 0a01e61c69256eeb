// The user's work, and the versioned form in which links and storage hold it.

/**
 * @typedef {object} Work
 * @property {string} source
 * @property {string} input
 * @property {string} afterInput what a read past the input does: `ask` or `end`
 * @property {string} cellSize
 * @property {string} eof
 * @property {string} level
 * @property {string} dialect
 */

/** Old links and saved work must keep opening: a new version needs a reader for each older one. */
const VERSION = 1;

/** The values that each setting can have, its default first. */
export const CHOICES = {
  afterInput: ["ask", "end"],
  cellSize: ["8", "16", "32", "64"],
  eof: ["unchanged", "zero", "minus-one"],
  level: ["O2", "O1", "O0"],
  dialect: ["brainfuck", "whitefuck", "yawf"],
};

export const SETTINGS = /** @type {(keyof typeof CHOICES)[]} */ (Object.keys(CHOICES));

/** @type {Work} */
export const BLANK = {
  source: "",
  input: "",
  afterInput: CHOICES.afterInput[0],
  cellSize: CHOICES.cellSize[0],
  eof: CHOICES.eof[0],
  level: CHOICES.level[0],
  dialect: CHOICES.dialect[0],
};

export class NewerVersionError extends Error {}

/** @param {Work} work */
export function serialize(work) {
  return JSON.stringify({ version: VERSION, ...work });
}

/**
 * Throws unless the text is whole and every field is valid.
 * @param {string} text
 * @returns {Work}
 */
export function deserialize(text) {
  const fields = JSON.parse(text);
  if (fields.version > VERSION) {
    throw new NewerVersionError();
  }
  const valid =
    fields.version === VERSION &&
    typeof fields.source === "string" &&
    typeof fields.input === "string" &&
    SETTINGS.every((name) => CHOICES[name].includes(fields[name]));
  if (!valid) {
    throw new Error("a field is missing or invalid");
  }
  const work = { ...BLANK, source: fields.source, input: fields.input };
  for (const name of SETTINGS) {
    work[name] = fields[name];
  }
  return work;
}

/**
 * The dialect that a file's extension stands for.
 * @param {string} name
 */
export function dialectOf(name) {
  if (/\.wwf$/i.test(name)) {
    return "yawf";
  }
  return /\.wf$/i.test(name) ? "whitefuck" : "brainfuck";
}
