// Decides which of the user's programs a tab's edits belong to. It knows nothing of the page.
import { OLD_WORK, samePlace, sameWork } from "./storage.js";
import { BLANK } from "./work.js";

/** @import { Place, Program, Shelf } from "./storage.js" */
/** @import { Work } from "./work.js" */

/**
 * What this tab shows, for its next reload.
 * @type {Place}
 */
const SHOWN = { tier: "session", key: "bf-playground:shown" };
/**
 * An example, a file or a link that was opened after the last edit, for the next new tab.
 * @type {Place}
 */
const OPENED = { tier: "local", key: "bf-playground:opened" };

/** @param {Work} work */
const unlisted = (work) => ({ work, name: "", edited: 0 });

/**
 * One tab's hold on the list. Work joins the list when its source or input is first edited. A tab
 * writes only over the version that it last saw, and otherwise makes a copy.
 */
export class Programs {
  #shelf;
  #now;
  /**
   * The work on show, as it was last opened or saved.
   * @type {Program}
   */
  #shown = unlisted(BLANK);

  /**
   * @param {Shelf} shelf
   * @param {() => number} now
   */
  constructor(shelf, now) {
    this.#shelf = shelf;
    this.#now = now;
  }

  list() {
    return this.#shelf.list();
  }

  get atRisk() {
    return this.#shelf.atRisk;
  }

  /** @param {Place} place */
  isShown(place) {
    return samePlace(this.#shown.place, place);
  }

  /** The work to show on loading: the tab's own, or else the latest, if there is any. */
  restore() {
    const found =
      this.#shelf.read(SHOWN) ??
      this.#at({ tier: "session", key: OLD_WORK }) ??
      this.#at({ tier: "local", key: OLD_WORK }) ??
      this.#shelf.read(OPENED) ??
      this.list().at(0);
    this.#shown = found ?? this.#shown;
    if (found?.place?.tier === "memory") {
      this.#put({ ...found, place: undefined });
    }
    this.#settle();
    if (found) {
      this.save(found.work);
      this.#remember();
    }
    return found?.work;
  }

  /**
   * Keeps the work on show. Call it after edits, before other work is shown, and when another tab
   * has written.
   * @param {Work} work
   */
  save(work) {
    const shown = this.#shown;
    const stored = shown.place && this.#at(shown.place);
    const changed = !sameWork(work, shown.work);
    const edited = changed ? this.#now() : shown.edited;
    if (stored && !sameWork(stored.work, shown.work)) {
      this.#put({ work, name: stored.name && `${stored.name} (copy)`, edited });
    } else if (stored && changed) {
      this.#put({ ...stored, work, edited });
    } else if (work.source !== shown.work.source || work.input !== shown.work.input) {
      this.#put({ work, name: "", edited });
    } else if (changed) {
      this.start(work);
    }
    this.#settle();
  }

  /**
   * Turns to work that is not in the list.
   * @param {Work} work
   */
  start(work) {
    this.#shown = unlisted(work);
    this.#remember();
    this.#shelf.remove(OPENED);
    if (work.source !== "" && !this.atRisk) {
      this.#shelf.write(OPENED, this.#shown);
    }
  }

  /**
   * Turns to a program and returns its work, unless another tab has deleted it.
   * @param {Place} place
   */
  open(place) {
    const program = this.#at(place);
    if (program) {
      this.#shown = program;
      this.#remember();
      this.#shelf.remove(OPENED);
    }
    return program?.work;
  }

  /**
   * Returns whether the name was kept.
   * @param {Place} place
   * @param {string} name
   */
  rename(place, name) {
    const program = this.#shelf.read(place);
    return program !== undefined && this.#shelf.write(place, { ...program, name });
  }

  /**
   * A tab that shows the program goes on showing it, and lists it again only if it is edited.
   * @param {Place} place
   */
  delete(place) {
    this.#shelf.remove(place);
    this.#settle();
  }

  /** @param {Place} place */
  #at(place) {
    const program = this.#shelf.read(place);
    return program && { ...program, place };
  }

  /** @param {Program} program */
  #put(program) {
    // What was typed has the first claim on the room.
    this.#shelf.remove(OPENED);
    this.#shelf.remove(SHOWN);
    this.#shown = this.#shelf.put(program);
    this.#remember();
  }

  #settle() {
    const move = this.#shelf.settle(this.#now()).find(({ from }) => this.isShown(from));
    if (move) {
      this.#shown = { ...this.#shown, place: move.to };
      this.#remember();
    }
  }

  #remember() {
    // If the new note does not fit, the old one must not bring back other work.
    this.#shelf.remove(SHOWN);
    this.#shelf.write(SHOWN, this.#shown);
  }
}
