import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";
import { Browser, sizeOf } from "./browser.js";

// What release 1.0.0 wrote. Every later release must carry it over: never edit it.
const OLD_LOCAL = {
  "bf-playground:work":
    '{"version":1,"source":",[.,] é","input":"pinned ✓","afterInput":"end","cellSize":"16","eof":"zero","level":"O1","dialect":"brainfuck","untouched":false}',
  "bf-playground:replaced":
    '{"version":1,"source":" \\t \\n","input":"","afterInput":"ask","cellSize":"8","eof":"unchanged","level":"O2","dialect":"whitefuck","untouched":false}',
};
const OLD_SESSION = {
  "bf-playground:work":
    '{"version":1,"source":"a file +.","input":"","afterInput":"ask","cellSize":"32","eof":"minus-one","level":"O0","dialect":"brainfuck","untouched":true}',
  "bf-playground:replaced":
    '{"version":1,"source":"","input":"only input\\n","afterInput":"ask","cellSize":"8","eof":"unchanged","level":"O2","dialect":"yawf","untouched":false}',
};

function workIn(text) {
  const { version, untouched, ...work } = JSON.parse(text);
  // Release 1.0.0 had only this tape and this encoding.
  return { ...work, tape: "endless", io: "bytes" };
}

const oldWorks = (...stores) => new Set(stores.flatMap(Object.values).map(workIn));
const worksOf = (tab) => new Set(tab.programs.list().map(({ work }) => work));

test("carries over all that 1.0.0 kept in both storages, once", () => {
  const browser = new Browser(OLD_LOCAL);
  const tab = browser.newTab(OLD_SESSION);
  deepEqual(tab.work, workIn(OLD_SESSION["bf-playground:work"]));
  deepEqual(tab.reload().work, workIn(OLD_SESSION["bf-playground:work"]));
  tab.close();
  deepEqual(worksOf(browser.newTab()), oldWorks(OLD_LOCAL, OLD_SESSION));
  deepEqual(worksOf(browser.newTab(OLD_LOCAL)), oldWorks(OLD_LOCAL, OLD_SESSION));
});

test("new tabs open the work of 1.0.0, and edit it in place", () => {
  const browser = new Browser(OLD_LOCAL);
  browser.newTab().close();
  const tab = browser.newTab();
  deepEqual(tab.work, workIn(OLD_LOCAL["bf-playground:work"]));
  deepEqual(tab.edit({ source: "+" }).reload().sources, ["+", " \t \n"]);
});

test("carries over the work of 1.0.0 however little room is left", () => {
  for (let room = 0; room < 600; room += 7) {
    const browser = new Browser(OLD_LOCAL);
    browser.localQuota.size = sizeOf(OLD_LOCAL) + room;
    const tab = browser.newTab(OLD_SESSION).reload();
    deepEqual(worksOf(tab), oldWorks(OLD_LOCAL, OLD_SESSION));
    ok(browser.newTab().sources.includes(",[.,] é"));
    deepEqual(tab.delete(tab.placeOf(",[.,] é")).reload().sources.length, 3);
  }
});

test("leaves alone what it cannot read", () => {
  const local = { "bf-playground:work": "{", "bf-playground:program:a": '{"version":2}', b: "c" };
  const browser = new Browser(local);
  deepEqual(browser.newTab().edit({ source: "+" }).save().sources, ["+"]);
  for (const [key, text] of Object.entries(local)) {
    equal(browser.local[key], text);
  }
});

test("lists one program however often it is edited, and no unedited example", () => {
  const tab = new Browser().newTab().start({ source: "example" }).edit({ cellSize: "64" }).reload();
  equal(tab.work.cellSize, "64");
  deepEqual(tab.browser.newTab().work, tab.work);
  deepEqual(tab.sources, []);
  tab.edit({ source: "+" }).save().edit({ input: "a" }).reload().edit({ source: "++" }).save();
  deepEqual(tab.sources, ["++"]);
  deepEqual(tab.browser.newTab().work, tab.work);
});

test("a tab keeps its version as a copy when another edits the program", () => {
  const browser = new Browser();
  const first = browser.newTab().edit({ source: "+" }).save();
  const second = browser.newTab();
  first.programs.rename(first.placeOf("+"), "Sum");
  second.edit({ source: "++" }).save();
  equal(first.reload().work.source, "+");
  deepEqual(
    first.programs.list().map(({ name, work }) => `${name}: ${work.source}`),
    ["Sum: ++", "Sum (copy): +"],
  );
});

test("another tab brings a deleted program back only by editing it", () => {
  const browser = new Browser();
  const first = browser.newTab().edit({ source: "+" }).save();
  browser.newTab().delete(first.placeOf("+"));
  deepEqual(first.reload().sources, []);
  deepEqual(first.edit({ input: "a" }).save().sources, ["+"]);
});

test("a program that did not fit is saved once another is deleted", () => {
  const browser = new Browser();
  const tab = browser.newTab().edit({ source: "old" }).save();
  browser.localQuota.size = sizeOf(browser.local) + 20;
  ok(tab.start({}).edit({ source: "new" }).reload().programs.atRisk);
  equal(tab.programs.rename(tab.placeOf("old"), "x".repeat(30)), false);
  equal(tab.delete(tab.placeOf("old")).programs.atRisk, false);
  tab.edit({ source: "newer" }).close();
  deepEqual(browser.newTab().sources, ["newer"]);
});

test("with no storage at all, the tab holds every program and says so", () => {
  const browser = new Browser();
  browser.localQuota.size = browser.sessionQuota.size = 0;
  const tab = browser.newTab().edit({ source: "+" }).start({}).edit({ source: "-" }).save();
  deepEqual(tab.sources, ["-", "+"]);
  equal(tab.open(tab.placeOf("+")).work.source, "+");
  ok(tab.programs.atRisk);
});

test("a program that has shrunk to fit the tab's storage survives a reload", () => {
  const browser = new Browser();
  browser.localQuota.size = 0;
  browser.sessionQuota.size = 1000;
  const tab = browser.newTab().edit({ source: "+".repeat(1000) });
  deepEqual(tab.save().edit({ source: "+" }).reload().sources, ["+"]);
});
