// The line below the panes.
import { part } from "./dom.js";

const STATUSES = {
  ready: "Ready",
  compiling: "Compiling…",
  running: "Running…",
  waiting: "Waiting for input",
  endless: "In an endless loop",
  paused: "Paused",
  breakpoint: "Paused at a breakpoint",
  watch: "Paused: a watched cell changed",
  finished: "Finished",
  stopped: "Stopped",
  exhausted: "Stopped, tape exhausted: the program went past its end",
  failed: "Failed",
};

/** @typedef {keyof typeof STATUSES} State */

/**
 * @param {State} state
 * @param {string} [detail]
 */
export function showStatus(state, detail) {
  part("status").dataset.state = state;
  part("status").textContent = STATUSES[state] + (detail ? `: ${detail}` : "");
}

/** @param {number} millis */
function duration(millis) {
  return millis < 1000
    ? `${Math.max(1, Math.round(millis))} ms`
    : `${(millis / 1000).toFixed(2)} s`;
}

/**
 * @param {"compile" | "run"} what
 * @param {number} [millis]
 */
export function showTime(what, millis) {
  part(`${what}-time`).textContent = millis === undefined ? "" : `${what} ${duration(millis)}`;
}
