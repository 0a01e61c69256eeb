// Wires the page together.
import { Compiler } from "./compiler.js";
import { button, create, download, element, notify, notifyError, part } from "./dom.js";
import { createListing, Editor } from "./editor.js";
import { linkTo } from "./link.js";
import { Session } from "./session.js";
import { Tabs } from "./tabs.js";
import { Workspace } from "./workspace.js";

/** @import { Problem } from "../messages.js" */

const SETTLE_MILLIS = 300;
const MAX_PROBLEMS_LISTED = 20;

const analyser = new Compiler();
/** @type {Compiler | undefined} */
let exporter;
let settleTimer = 0;

const editor = new Editor(part("editor"), {
  onEdit(replaced) {
    // The debugger's places in the source no longer hold.
    if (session.debugging) {
      session.stop();
    }
    workspace.edited(replaced);
    changed();
  },
  onBreakpoints: () => session.updateBreakpoints(),
});
const session = new Session(editor, showProblems);
const workspace = new Workspace(editor, {
  onChange: changed,
  onReplace() {
    session.reset();
    settle();
  },
});
const showListing = createListing(part("listing"));
const tabs = new Tabs(() => tabs.selected === "listing" && analyse());

function changed() {
  clearTimeout(settleTimer);
  settleTimer = window.setTimeout(settle, SETTLE_MILLIS);
}

/** Catches up with the work, once the user has paused. */
function settle() {
  clearTimeout(settleTimer);
  session.prepare(workspace.work);
  analyse();
  workspace.save();
}

async function analyse() {
  const product = tabs.selected === "listing" ? "listing" : "problems";
  part("listing").setAttribute("aria-busy", "true");
  const { problems, listing } = await analyser.request(product, workspace.work);
  part("listing").removeAttribute("aria-busy");
  showProblems(problems);
  showListing(listing ?? (problems.length > 0 ? "; The source has errors." : ""));
}

/** @param {Problem[]} problems */
function showProblems(problems) {
  editor.showProblems(problems);
  const items = problems.slice(0, MAX_PROBLEMS_LISTED).map(({ from, message }) => {
    const item = create("button", "problem", message);
    item.onclick = () => editor.goTo(from);
    return item;
  });
  part("problems").replaceChildren(...items);
}

function run() {
  tabs.select("console");
  session.run(workspace.work);
}

function debug() {
  tabs.select("console");
  session.debug(workspace.work);
}

async function share() {
  const link = element("link", HTMLInputElement);
  link.value = await linkTo(workspace.work);
  part("copy-link").textContent = "Copy";
  element("share-dialog", HTMLDialogElement).showModal();
  link.select();
}

async function copyLink() {
  const link = element("link", HTMLInputElement);
  try {
    await navigator.clipboard.writeText(link.value);
    part("copy-link").textContent = "Copied";
  } catch {
    part("copy-link").textContent = "Press Ctrl+C";
    link.select();
  }
}

async function downloadModule() {
  exporter ??= new Compiler();
  const { problems, module } = await exporter.request("download", workspace.work);
  showProblems(problems);
  if (module) {
    download("program.wasm", [module]);
  } else {
    notify(`There is no module to download: ${problems[0].message}`);
  }
}

/** What each button does. Its `aria-keyshortcuts` names the keys that do the same. */
const ACTIONS = {
  run,
  debug,
  stop: () => session.stop(),
  step: () => (session.debugging ? session.step() : debug()),
  continue: () => (session.debugging ? session.continueOrPause() : debug()),
  breakpoint: () => editor.toggleBreakpointAtCursor(),
  share: () => share().catch(notifyError),
  download: downloadModule,
  "copy-link": copyLink,
  dismiss: () => notify(""),
};
for (const [id, action] of Object.entries(ACTIONS)) {
  button(id).onclick = action;
}

addEventListener(
  "keydown",
  (event) => {
    const keys = (event.ctrlKey || event.metaKey ? "Control+" : "") + event.key;
    const target = document.querySelector(`[aria-keyshortcuts="${CSS.escape(keys)}"]`);
    if (target instanceof HTMLButtonElement && !event.altKey && !event.shiftKey) {
      event.preventDefault();
      event.stopPropagation();
      target.click();
    }
  },
  { capture: true },
);

await workspace.restore().catch(notifyError);
document.body.removeAttribute("aria-busy");
