// The message above the panes.
import { button, part } from "./dom.js";

let news = "";
let warning = "";
let warningDismissed = false;

function show() {
  const message = news || (warningDismissed ? "" : warning);
  if (part("notice-text").textContent !== message) {
    part("notice-text").textContent = message;
  }
  part("notice").hidden = message === "";
}

/**
 * Says how the user's last action went, until the next one. An empty message clears it.
 * @param {string} message
 */
export function notify(message) {
  news = message;
  show();
}

/** @param {unknown} error */
export function notifyError(error) {
  notify(error instanceof Error ? error.message : String(error));
}

/**
 * Says what holds until it is withdrawn, by an empty message.
 * @param {string} message
 */
export function warn(message) {
  warningDismissed &&= message === warning;
  warning = message;
  show();
}

button("dismiss").onclick = () => {
  warningDismissed = news === "";
  notify("");
};
