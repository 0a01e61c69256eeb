// The user's programs in the browser's storage, each under its own key.
import { deserialize, serialize } from "./work.js";

/** @import { Work } from "./work.js" */

/**
 * A store may throw at any write.
 * @typedef {Record<string, string>} Store
 */

/**
 * How long a store lasts: `local` for good, `session` as long as the tab, `memory` until a reload.
 * @typedef {"local" | "session" | "memory"} Tier
 */

/** @typedef {{tier: Tier, key: string}} Place */

/**
 * @typedef {object} Program
 * @property {Work} work
 * @property {string} name empty unless the user gave one
 * @property {number} edited in milliseconds since 1970, or 0 if that is not known
 * @property {Place} [place] where the list holds it, if it does
 */

/** @typedef {Program & {place: Place}} Listed */

/** @type {Tier[]} */
const TIERS = ["local", "session", "memory"];
const PROGRAM = "bf-playground:program:";
/** Release 1.0.0 kept the work on show, and one earlier work, under these keys in both storages. */
export const OLD_WORK = "bf-playground:work";
const OLD_KEYS = [OLD_WORK, "bf-playground:replaced"];

/** @param {Tier} tier */
const newPlace = (tier) => ({ tier, key: PROGRAM + Math.random().toString(36).slice(2) });

/** @param {string | null} key */
export const isProgramKey = (key) => key?.startsWith(PROGRAM) === true;

/** @param {Place} place */
const isSettled = ({ tier, key }) => tier === "local" && isProgramKey(key);

/**
 * @param {Place | undefined} one
 * @param {Place} other
 */
export const samePlace = (one, other) => one?.tier === other.tier && one.key === other.key;

/**
 * @param {Work} one
 * @param {Work} other
 */
export const sameWork = (one, other) => serialize(one) === serialize(other);

/** Holds each program in the longest-lasting store that has room for it. */
export class Shelf {
  /** @type {Record<Tier, Store>} */
  #stores;

  /**
   * @param {Store} local
   * @param {Store} session
   */
  constructor(local, session) {
    this.#stores = { local, session, memory: {} };
  }

  /** The programs, with the last edited first. */
  list() {
    return this.#programsAt(this.#places()).sort((one, other) => other.edited - one.edited);
  }

  /** Whether closing the tab would lose a program. */
  get atRisk() {
    return this.#programsAt(this.#places().filter(({ tier }) => tier !== "local")).length > 0;
  }

  /**
   * What is damaged, or from a later release, reads as nothing.
   * @param {Place} place
   * @returns {Program | undefined}
   */
  read({ tier, key }) {
    try {
      const text = this.#stores[tier][key];
      const { name = "", edited = 0, place } = JSON.parse(text);
      return { work: deserialize(text), name: String(name), edited: Number(edited), place };
    } catch {
      return undefined;
    }
  }

  /**
   * Returns whether the store took it.
   * @param {Place} place
   * @param {Program} program
   */
  write(place, { work, ...details }) {
    return this.#set(place, serialize({ ...work, ...details }));
  }

  /** @param {Place} place */
  remove({ tier, key }) {
    delete this.#stores[tier][key];
  }

  /**
   * Lists a program at its place. If it has none, or no longer fits there, it gets a new one.
   * @param {Program} program
   * @returns {Listed}
   */
  put({ place: own, ...program }) {
    for (const place of [own ?? [], TIERS.map(newPlace)].flat()) {
      if (this.write(place, program)) {
        return { ...program, place };
      }
    }
    throw new Error("This program is too large to keep.");
  }

  /**
   * Gives a lasting key of its own, where there is room, to each program that lacks one.
   * @param {number} now
   * @returns {{from: Place, to: Place}[]}
   */
  settle(now) {
    const strays = this.#programsAt(this.#places().filter((place) => !isSettled(place)));
    return strays.flatMap(({ place: from, ...program }) => {
      const text = this.#stores[from.tier][from.key];
      // Removed first, since a large program does not fit twice.
      this.remove(from);
      const twin = this.#programsAt(this.#places().filter(isSettled)).find(
        ({ work, name }) => name === program.name && sameWork(work, program.work),
      );
      const to = twin?.place ?? newPlace("local");
      const edited = from.key === OLD_WORK ? now : program.edited;
      if (twin || this.write(to, { ...program, edited })) {
        return { from, to };
      }
      if (!this.#set(from, text)) {
        this.put(program);
      }
      return [];
    });
  }

  #places() {
    return TIERS.flatMap((tier) =>
      Object.keys(this.#stores[tier])
        .filter((key) => isProgramKey(key) || OLD_KEYS.includes(key))
        .map((key) => ({ tier, key })),
    );
  }

  /**
   * @param {Place[]} places
   * @returns {Listed[]}
   */
  #programsAt(places) {
    return places.flatMap((place) => {
      const program = this.read(place);
      return program ? { ...program, place } : [];
    });
  }

  /**
   * @param {Place} place
   * @param {string} text
   */
  #set({ tier, key }, text) {
    try {
      this.#stores[tier][key] = text;
      return true;
    } catch {
      return false;
    }
  }
}

/**
 * One of the browser's storages or, if the user has blocked it, a store that takes nothing.
 * @param {"localStorage" | "sessionStorage"} name
 * @returns {Store}
 */
export function browserStore(name) {
  const blocked = Object.freeze({});
  try {
    return window[name] ?? blocked;
  } catch {
    return blocked;
  }
}
