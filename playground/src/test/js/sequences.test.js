// Random use of several tabs, against the rule that nothing typed is lost.
import { deepEqual, equal, ok, throws } from "node:assert/strict";
import { test } from "node:test";
import { Shelf } from "../../main/site/js/page/storage.js";
import { CHOICES } from "../../main/site/js/page/work.js";
import { Browser } from "./browser.js";

const STEPS = 40;
const MAX_TABS = 4;

const writingOf = ({ source, input }) => `${source}|${input}`;

/** Does random things, and notes what the list owes it. */
class User {
  #state;
  #words = 0;
  #browser = new Browser();
  /** Each source with its input, as last typed. */
  #owed = new Set();
  #links = [{ source: "link", input: "" }];
  /** The tabs that show a program of the list, rather than an example or a link. */
  #holders = new Set();

  constructor(seed, localQuota, sessionQuota) {
    this.#state = Math.imul(seed, 0x9e3779b9);
    this.#browser.localQuota.size = localQuota;
    this.#browser.sessionQuota.size = sessionQuota;
  }

  #pick(choices) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((this.#state / 2 ** 32) * choices.length)];
  }

  #arrived(tab) {
    const listed = tab.programs.list().some(({ place }) => tab.programs.isShown(place));
    this.#holders[listed ? "add" : "delete"](tab);
  }

  /** An edit supersedes the version before it, unless another tab shows that when it is saved. */
  #type(tab, field) {
    const before = writingOf(tab.work);
    tab.edit({ [field]: `${tab.work[field]} w${this.#words++}` });
    const shown = (other) => this.#holders.has(other) && writingOf(other.work) === before;
    const saved = this.#pick([true, false]) && tab.save();
    if (this.#holders.has(tab) && !(saved && this.#browser.tabs.some(shown))) {
      this.#owed.delete(before);
    }
    this.#holders.add(tab);
    this.#owed.add(writingOf(tab.work));
  }

  #onProgram(tab, action) {
    const program = this.#pick(tab.save().programs.list());
    if (program) {
      action(program);
    }
  }

  #newTab(session) {
    if (this.#browser.tabs.length < MAX_TABS) {
      this.#arrived(this.#browser.newTab(session));
    }
  }

  #actions = [
    (tab) => this.#type(tab, "source"),
    (tab) => this.#type(tab, "source"),
    (tab) => this.#type(tab, "input"),
    (tab) => tab.edit({ cellSize: this.#pick(Object.keys(CHOICES.cellSize.values)) }),
    (tab) => tab.save(),
    (tab) => this.#arrived(tab.start({ source: this.#pick(["hello", "cat", ""]) })),
    (tab) => this.#links.push(tab.work),
    (tab) => this.#arrived(tab.start(this.#pick(this.#links))),
    () => this.#newTab(),
    (tab) => this.#newTab(tab.save().session),
    (tab) => this.#onProgram(tab, ({ place }) => this.#arrived(tab.open(place))),
    (tab) => this.#onProgram(tab, ({ place }) => tab.programs.rename(place, `n${this.#words++}`)),
    (tab) => {
      this.check();
      this.#onProgram(tab, ({ place, work }) => {
        this.#owed.delete(writingOf(work));
        this.#arrived(tab.delete(place));
      });
    },
    // The user heeds the page's warning, and stays if leaving would lose something.
    (tab) => tab.save().programs.atRisk || tab.close(),
    (tab) => {
      const { work, programs } = tab.save();
      if (programs.list().every(({ place }) => place.tier !== "memory")) {
        this.#arrived(tab.reload());
        if (this.#browser.sessionQuota.size === Infinity && work.source !== "") {
          deepEqual(tab.work, work, "a tab reloads its own work");
        }
      }
    },
  ];

  act() {
    const tab = this.#pick(this.#browser.tabs);
    (tab ? this.#pick(this.#actions) : () => this.#newTab())(tab);
  }

  /** Lets every tab hear of the others' writes. Between checks they need not. */
  check() {
    const { tabs } = this.#browser;
    for (const tab of [...tabs, ...tabs]) {
      tab.save();
    }
    this.#checkLists(tabs);
  }

  /** With room enough, all that is owed outlives every tab. */
  leave() {
    this.#browser.localQuota.size = Infinity;
    for (const tab of this.#browser.tabs) {
      equal(tab.save().programs.atRisk, false);
      tab.close();
    }
    this.#checkLists([this.#browser.newTab()]);
  }

  #checkLists(tabs) {
    const listed = tabs.flatMap((tab) => tab.programs.list()).map(({ work }) => writingOf(work));
    for (const writing of this.#owed) {
      ok(listed.includes(writing), `lost "${writing}"`);
    }
  }
}

function play(sequences, localQuota, sessionQuota) {
  for (let seed = 1; seed <= sequences; seed++) {
    const user = new User(seed, localQuota, sessionQuota);
    try {
      for (let step = 0; step < STEPS; step++) {
        user.act();
      }
      user.leave();
    } catch (cause) {
      throw new Error(`seed ${seed}: ${cause.message}`, { cause });
    }
  }
}

test("nothing typed is lost", () => play(2000, Infinity, Infinity));
test("nor when the shared storage fills", () => play(500, 700, Infinity));
test("nor when both storages fill", () => play(500, 450, 500));
test("nor when both are blocked", () => play(200, 0, 0));

test("the rule catches a list that has one slot", (context) => {
  const { put } = Shelf.prototype;
  context.mock.method(Shelf.prototype, "put", function (program) {
    return put.call(this, { ...program, place: this.list()[0]?.place });
  });
  throws(() => play(20, Infinity, Infinity), /lost "/);
});
