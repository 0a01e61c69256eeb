import assert from "node:assert/strict";
import test from "node:test";
import { BLANK, deserialize, dialectOf, serialize } from "../../main/site/js/page/work.js";

test("a setting that stored work lacks gets its default, and a wrong one is refused", () => {
  const text = '{"version":1,"source":"+","input":"","cellSize":"16"}';
  assert.deepEqual(deserialize(text), { ...BLANK, source: "+", cellSize: "16" });
  assert.throws(() => deserialize(text.replace("16", "17")));
  assert.throws(() => deserialize('{"version":1,"input":""}'));
});

test("settings that release 1.0.0 lacked are stored", () => {
  const work = { ...BLANK, afterInput: "keys", dialect: "ook" };
  assert.deepEqual(deserialize(serialize(work)), work);
});

test("the extension picks the dialect", () => {
  assert.deepEqual(["a.WF", "a.wwf", "a.ook.txt", "a.wf.b", "awf"].map(dialectOf), [
    "whitefuck",
    "yawf",
    "ook",
    "brainfuck",
    "brainfuck",
  ]);
});
