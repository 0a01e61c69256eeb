import { create, element, part } from "./dom.js";
import { EXAMPLES, fetchExample } from "./examples.js";
import { workOf } from "./link.js";
import { notify, notifyError, warn } from "./notice.js";
import { ProgramList } from "./program-list.js";
import { Programs } from "./programs.js";
import { browserStore, isProgramKey, Shelf } from "./storage.js";
import { BLANK, CHOICES, dialectOf, SETTINGS } from "./work.js";

/** @import { Editor } from "./editor.js" */
/** @import { Place } from "./storage.js" */
/** @import { Setting, Work } from "./work.js" */

const MAX_FILE_MIB = 32;
const AT_RISK =
  "The browser's storage is full or blocked, so some of your work is only in this tab." +
  " Delete other programs to make room, or copy it elsewhere before you leave.";

/** @param {string} name */
const setting = (name) => element(name, HTMLSelectElement);

/** @param {Setting} name */
function addMenu(name) {
  const { label, values } = CHOICES[name];
  const menu = Object.assign(document.createElement("select"), { id: name });
  menu.append(...Object.entries(values).map(([value, text]) => new Option(text, value)));
  const labelled = create("label", "", `${label} `);
  labelled.append(menu);
  part(name === "afterInput" ? "input-bar" : "settings").append(labelled);
  return menu;
}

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

/** The work that the page shows, and the places that it comes from. */
export class Workspace {
  #editor;
  #onReplace;
  #input = element("input", HTMLTextAreaElement);
  #menu = element("examples", HTMLSelectElement);
  #programs = new Programs(
    new Shelf(browserStore("localStorage"), browserStore("sessionStorage")),
    Date.now,
  );
  /** The example on show, if it has not been edited. */
  #example = "";
  /** @type {Promise<Work> | undefined} */
  #arriving;

  /**
   * @param {Editor} editor
   * @param {{onChange: (what: keyof Work) => void, onReplace: () => void}} listeners
   */
  constructor(editor, { onChange, onReplace }) {
    this.#editor = editor;
    this.#onReplace = onReplace;
    this.#input.oninput = () => onChange("input");
    for (const name of SETTINGS) {
      addMenu(name).onchange = () => {
        editor.setDialect(setting("dialect").value);
        onChange(name);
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
    const list = new ProgramList(this.#programs, {
      save: () => this.save(),
      create: () => this.#create(),
      open: (place) => this.#openProgram(place),
      delete: (place) => this.#delete(place),
    });
    window.onstorage = ({ key }) => {
      if (isProgramKey(key)) {
        this.save();
        list.refresh();
      }
    };
    // A phone may end a hidden page without another word.
    document.onvisibilitychange = window.onpagehide = () => this.save();
    window.onbeforeunload = (event) => {
      this.save();
      if (this.#programs.atRisk) {
        event.preventDefault();
      }
    };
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
    const saved = this.#programs.restore();
    if (saved) {
      this.#show(saved);
      this.#onReplace();
    } else {
      await this.#choose(Object.keys(EXAMPLES)[0]).catch(notifyError);
    }
    await this.#openLink();
  }

  save() {
    this.#programs.save(this.work);
    warn(this.#programs.atRisk ? AT_RISK : "");
  }

  /**
   * Follows an edit of the source.
   * @param {string} [replaced] the source before an edit that replaced all of it
   */
  edited(replaced) {
    // Unticked, the example can be chosen again.
    this.#tick("");
    if (replaced) {
      // Typing or pasting over a whole program begins another.
      this.#programs.save({ ...this.work, source: replaced });
      this.#programs.start({ ...this.work, source: "" });
    }
  }

  /** @param {string} name */
  #choose(name) {
    return this.#replace(fetchExample(name), name);
  }

  #create() {
    this.save();
    this.#start(BLANK);
  }

  /** @param {Place} place */
  #openProgram(place) {
    this.save();
    const work = this.#programs.open(place);
    if (work) {
      this.#show(work);
      this.#replaced();
    }
  }

  /** @param {Place} place */
  #delete(place) {
    if (this.#programs.isShown(place)) {
      this.#start(BLANK);
    }
    this.#programs.delete(place);
    this.save();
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
  async #replace(arriving, example = "") {
    this.#arriving = arriving;
    const work = await arriving.catch((error) => {
      this.#tick(this.#example);
      throw error;
    });
    if (arriving === this.#arriving) {
      this.save();
      this.#start(work);
      this.#tick(example);
    }
  }

  /** @param {Work} work */
  #start(work) {
    this.#show(work);
    // As the page holds it, so that changed line ends do not count as an edit.
    this.#programs.start(this.work);
    this.#replaced();
  }

  #replaced() {
    this.#arriving = undefined;
    this.#tick("");
    notify("");
    // A warning that was dismissed comes back with other work.
    warn("");
    this.#onReplace();
  }

  /** @param {string} example */
  #tick(example) {
    this.#example = example;
    this.#menu.value = example;
  }

  /** @param {Work} work */
  #show(work) {
    this.#input.value = work.input;
    for (const name of SETTINGS) {
      setting(name).value = work[name];
    }
    this.#editor.load(work.source, work.dialect);
  }
}
