import assert from "node:assert/strict";
import test from "node:test";
import {
  frameLength,
  needsTerminal,
  shapeOf,
  tailOf,
} from "../../main/site/js/page/output-text.js";

const lines = (count, length) => `${"#".repeat(length)}\n`.repeat(count);

test("only escapes, backspaces and lone carriage returns need a terminal", () => {
  assert.deepEqual(["a\x1b[1m", "a\b", "a\rb"].map(needsTerminal), [true, true, true]);
  assert.deepEqual(["a\r\nb\r", "\t\x07é[1m"].map(needsTerminal), [false, false]);
});

test("the tail is bounded in lines and in characters, and a short text is whole", () => {
  for (const text of ["", "\n", "\n\na", lines(2000, 1)]) {
    assert.equal(tailOf(text), text);
  }
  assert.equal(tailOf(`${lines(2001, 1)}end`), `${lines(2000, 1)}end`);
  assert.equal(tailOf("\n".repeat(50_000)), "\n".repeat(2000));
  assert.equal(tailOf("a".repeat(200_000)).length, 100_000);
});

test("a picture is fitted whole, a long table only by its width, and prose not at all", () => {
  assert.deepEqual(shapeOf(lines(48, 129), false), { columns: 129, rows: 49 });
  assert.deepEqual(shapeOf(lines(500, 70), false), { columns: 70, rows: 1 });
  assert.deepEqual(shapeOf(lines(30, 70), true), { columns: 70, rows: 1 });
  assert.deepEqual(shapeOf(lines(1, 129), false), { columns: 1, rows: 1 });
  assert.deepEqual(shapeOf(lines(9, 129), true), { columns: 1, rows: 1 });
  assert.deepEqual(shapeOf(lines(9, 400), false), { columns: 1, rows: 1 });
});

test("an animation is cut before moves of the cursor, and colours alone are not cut", () => {
  const frame = `\x1b[H${lines(5, 20)}`;
  assert.equal(frameLength(frame.repeat(3)), frame.length);
  const colours = "\x1b[31mred\n".repeat(1000);
  assert.equal(frameLength(colours), colours.length);
});

test("a long animation plays in under a minute at sixty frames a second", () => {
  let frames = 0;
  for (let left = "\x1b[1;1H#".repeat(70_000); left; left = left.slice(frameLength(left))) {
    frames++;
  }
  assert.ok(frames > 300 && frames < 3600, `${frames} frames`);
});
