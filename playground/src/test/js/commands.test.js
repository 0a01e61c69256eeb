import assert from "node:assert/strict";
import test from "node:test";
import { toggledAt, toggledOnLine } from "../../main/site/js/page/commands.js";

const TEXT = "note\na +-\nend";
const [NOTE, CODE, END] = [
  { from: 0, to: 4 },
  { from: 5, to: 9 },
  { from: 10, to: 13 },
];

test("the cursor toggles the next command, or else the last", () => {
  assert.deepEqual(toggledAt([8], TEXT, "brainfuck", 0), [8, 7]);
  assert.deepEqual(toggledAt([7, 8], TEXT, "brainfuck", 7), [8]);
  assert.deepEqual(toggledAt([], TEXT, "brainfuck", TEXT.length), [8]);
  assert.deepEqual(toggledAt([8], TEXT, "brainfuck", TEXT.length), []);
  assert.deepEqual(toggledAt([], TEXT, "whitefuck", 0), [6]);
  assert.deepEqual(toggledAt([], "no commands", "brainfuck", 3), []);
});

test("a line's number clears only its own breakpoints", () => {
  assert.deepEqual(toggledOnLine([], TEXT, "brainfuck", NOTE), [7]);
  assert.deepEqual(toggledOnLine([7], TEXT, "brainfuck", NOTE), [7]);
  assert.deepEqual(toggledOnLine([8], TEXT, "brainfuck", END), [8]);
  assert.deepEqual(toggledOnLine([7, 8], TEXT, "brainfuck", CODE), []);
});
