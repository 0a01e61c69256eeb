// A browser's storages and tabs, without the browser.
import { Programs } from "../../main/site/js/page/programs.js";
import { Shelf } from "../../main/site/js/page/storage.js";
import { BLANK } from "../../main/site/js/page/work.js";

export const sizeOf = (entries) => Object.entries(entries).flat().join("").length;

/** Refuses a write that takes it over `quota.size` characters. */
function storage(entries, quota) {
  return new Proxy(entries, {
    set(_, key, text) {
      if (sizeOf({ ...entries, [key]: text }) > quota.size) {
        throw new Error("QuotaExceededError");
      }
      return Reflect.set(entries, key, text);
    },
  });
}

export class Browser {
  localQuota = { size: Infinity };
  sessionQuota = { size: Infinity };
  tabs = [];
  clock = 0;

  constructor(local = {}) {
    this.local = storage({ ...local }, this.localQuota);
  }

  newTab(session = {}) {
    const tab = new Tab(this, storage({ ...session }, this.sessionQuota));
    this.tabs.push(tab);
    return tab;
  }
}

/** Calls `Programs` as the page's `Workspace` does. Edits wait for `save`, as for a pause. */
class Tab {
  constructor(browser, session) {
    this.browser = browser;
    this.session = session;
    this.#load();
  }

  #load() {
    const shelf = new Shelf(this.browser.local, this.session);
    this.programs = new Programs(shelf, () => ++this.browser.clock);
    this.work = this.programs.restore() ?? BLANK;
  }

  get sources() {
    return this.programs.list().map(({ work }) => work.source);
  }

  placeOf(source) {
    return this.programs.list().find(({ work }) => work.source === source).place;
  }

  edit(fields) {
    this.work = { ...this.work, ...fields };
    return this;
  }

  save() {
    this.programs.save(this.work);
    return this;
  }

  /** Opens an example, a file or a link. */
  start(fields) {
    this.save().work = { ...BLANK, ...fields };
    this.programs.start(this.work);
    return this;
  }

  open(place) {
    this.work = this.save().programs.open(place) ?? this.work;
    return this;
  }

  delete(place) {
    if (this.programs.isShown(place)) {
      this.start(BLANK);
    }
    this.programs.delete(place);
    return this.save();
  }

  reload() {
    this.save().#load();
    return this;
  }

  close() {
    this.save();
    this.browser.tabs = this.browser.tabs.filter((tab) => tab !== this);
  }
}
