// The user's work, and the versioned form in which links and storage hold it.

/** @typedef {keyof typeof CHOICES} Setting */
/** @typedef {Record<"source" | "input" | Setting, string>} Work */

/** Old links and saved work must keep opening: a new version needs a reader for each older one. */
const VERSION = 1;

/**
 * Each setting's label, and the text of each value that it can have, its default first. Work from
 * before a setting was added gets the default, so a new one needs no new version.
 */
export const CHOICES = {
  afterInput: {
    label: "When it runs out",
    values: { ask: "ask for lines", keys: "take key by key", end: "end the input" },
  },
  dialect: {
    label: "Dialect",
    values: { brainfuck: "Brainfuck", whitefuck: "Whitefuck", yawf: "YaWf", ook: "Ook!" },
  },
  cellSize: {
    label: "Cells",
    values: { 8: "8 bits", 16: "16 bits", 32: "32 bits", 64: "64 bits" },
  },
  eof: {
    label: "At EOF",
    values: { unchanged: "unchanged", zero: "zero", "minus-one": "minus one" },
  },
  tape: {
    label: "Tape",
    values: {
      endless: "endless",
      "bounded 30000": "30,000 cells",
      "bounded 65536": "65,536 cells",
      "ring 30000": "ring of 30,000",
      "ring 65536": "ring of 65,536",
    },
  },
  io: { label: "Text", values: { bytes: "bytes", "utf-8": "UTF-8" } },
  level: { label: "Optimise", values: { O2: "-O2", O1: "-O1", O0: "-O0" } },
};

export const SETTINGS = /** @type {Setting[]} */ (Object.keys(CHOICES));

/** @param {Setting} name */
const valuesOf = (name) => Object.keys(CHOICES[name].values);

export const BLANK = /** @type {Work} */ ({
  source: "",
  input: "",
  ...Object.fromEntries(SETTINGS.map((name) => [name, valuesOf(name)[0]])),
});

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
    SETTINGS.every((name) => valuesOf(name).includes(fields[name] ?? BLANK[name]));
  if (!valid) {
    throw new Error("a field is missing or invalid");
  }
  const work = { ...BLANK, source: fields.source, input: fields.input };
  for (const name of SETTINGS) {
    work[name] = fields[name] ?? BLANK[name];
  }
  return work;
}

/** @type {Record<string, string>} */
const EXTENSIONS = { wf: "whitefuck", wwf: "yawf", ook: "ook" };

/**
 * The dialect that a file's extension stands for, under any `.txt` that an editor has added.
 * @param {string} name
 */
export function dialectOf(name) {
  const found = Object.keys(EXTENSIONS).find((end) =>
    RegExp(`\\.${end}(\\.txt)?$`, "i").test(name),
  );
  return found ? EXTENSIONS[found] : "brainfuck";
}
