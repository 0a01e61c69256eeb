import { element, notify, notifyError } from "./dom.js";
import { EXAMPLES, fetchExample } from "./examples.js";
import { workOf } from "./link.js";
import { load, save } from "./storage.js";
import { BLANK, dialectOf, SETTINGS, serialize } from "./work.js";

/** @import { Editor } from "./editor.js" */
/** @import { Work } from "./work.js" */

const MAX_FILE_MIB = 32;
const REPLACED = "replaced";

/** @param {string} name */
const setting = (name) => element(name, HTMLSelectElement);

/**
 * Decodes by the byte-order mark, and else as UTF-8.
 * @param {File} file
 * @returns {Promise<string>}
 */
function readText(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
    reader.readAsText(file);
  });
}

/**
 * The part of the work that took effort. Settings are quickly chosen again.
 * @param {Work} work
 */
const writingOf = ({ source, input }) => JSON.stringify([source, input]);

/** The work that the page shows, and the places that it comes from. */
export class Workspace {
  #editor;
  #onReplace;
  #input = element("input", HTMLTextAreaElement);
  #menu = element("examples", HTMLSelectElement);
  /** The example, file or link as it was opened. Replacing that loses nothing. */
  #opened = writingOf(BLANK);
  #saved = serialize(BLANK);
  /** @type {Promise<Work> | undefined} */
  #arriving;

  /**
   * @param {Editor} editor
   * @param {{onChange: () => void, onReplace: () => void}} listeners
   */
  constructor(editor, { onChange, onReplace }) {
    this.#editor = editor;
    this.#onReplace = onReplace;
    this.#input.oninput = onChange;
    for (const name of SETTINGS) {
      setting(name).onchange = () => {
        editor.setDialect(setting("dialect").value);
        onChange();
      };
    }
    for (const [name, { title }] of Object.entries(EXAMPLES)) {
      this.#menu.add(new Option(title, name));
    }
    this.#menu.onchange = () => this.#choose(this.#menu.value).catch(notifyError);
    const picker = element("file", HTMLInputElement);
    element("open", HTMLButtonElement).onclick = () => picker.click();
    picker.onchange = () => {
      for (const file of picker.files ?? []) {
        this.#openFile(file).catch(notifyError);
      }
      picker.value = "";
    };
    window.onhashchange = () => this.#openLink().catch(notifyError);
  }

  /** @returns {Work} */
  get work() {
    const work = { ...BLANK, source: this.#editor.text, input: this.#input.value };
    for (const name of SETTINGS) {
      work[name] = setting(name).value;
    }
    return work;
  }

  /** Shows what the address carries, or else the saved work, or else the first example. */
  async restore() {
    this.#offerReplaced();
    const saved = load("work");
    if (saved) {
      this.#show(saved.work);
      this.#saved = serialize(this.work);
      this.#opened = saved.untouched ? writingOf(this.work) : this.#opened;
    } else {
      await this.#choose(Object.keys(EXAMPLES)[0]).catch(notifyError);
    }
    await this.#openLink();
  }

  /** Saves the work if it has changed, so that an idle tab never overwrites another's. */
  save() {
    const { work } = this;
    const text = serialize(work);
    if (text !== this.#saved) {
      this.#saved = text;
      if (!save("work", work, writingOf(work) === this.#opened)) {
        notify("The browser has no room for this work, so it will not survive a reload.");
      }
    }
  }

  /** @param {string} name */
  async #choose(name) {
    if (name !== REPLACED) {
      await this.#replace(fetchExample(name), { example: name });
      return;
    }
    const previous = load(REPLACED);
    if (previous) {
      await this.#replace(Promise.resolve(previous.work), { edited: true });
    }
  }

  /** @param {File} file */
  async #openFile(file) {
    if (file.size > MAX_FILE_MIB << 20) {
      throw new Error(`${file.name} is over the playground's limit of ${MAX_FILE_MIB} MiB.`);
    }
    const dialect = dialectOf(file.name);
    await this.#replace(readText(file).then((source) => ({ ...this.work, source, dialect })));
  }

  async #openLink() {
    const { hash } = location;
    if (hash) {
      // Left in the address, the link would undo later edits at each reload.
      history.replaceState(null, "", location.pathname + location.search);
      await this.#replace(workOf(hash));
    }
  }

  /**
   * Shows other work when it arrives, unless the user has asked for yet another by then.
   * @param {Promise<Work>} arriving
   */
  async #replace(arriving, { example = "", edited = false } = {}) {
    this.#arriving = arriving;
    const work = await arriving;
    if (arriving === this.#arriving && this.#setAside()) {
      notify("");
      this.#show(work);
      this.#menu.value = example;
      this.#opened = writingOf(edited ? BLANK : this.work);
      this.#onReplace();
    }
  }

  /** Keeps edited work as the previous one, and returns whether it may now be replaced. */
  #setAside() {
    const { work } = this;
    if (work.source === "" || writingOf(work) === this.#opened) {
      return true;
    }
    const kept = save(REPLACED, work, false);
    this.#offerReplaced();
    this.edited();
    return kept || confirm("The browser has no room to keep your edited work. Replace it anyway?");
  }

  /** @param {Work} work */
  #show(work) {
    this.#input.value = work.input;
    for (const name of SETTINGS) {
      setting(name).value = work[name];
    }
    this.#editor.setDialect(work.dialect);
    this.#editor.text = work.source;
  }

  /** Unticks the menu's example, so that it can be chosen again. */
  edited() {
    this.#menu.value = "";
  }

  #offerReplaced() {
    if (load(REPLACED) && !this.#menu.querySelector(`[value=${REPLACED}]`)) {
      this.#menu.add(new Option("Your previous work", REPLACED));
    }
  }
}
