// Wires the page together.
import { Compiler } from "./compiler.js";
import { button, download, part } from "./dom.js";
import { offerDownloads } from "./downloads.js";
import { Editor } from "./editor.js";
import { Listing } from "./listing.js";
import { loopHints } from "./loop-hints.js";
import { notify, notifyError } from "./notice.js";
import { Problems } from "./problems.js";
import { Session } from "./session.js";
import { Shading } from "./shading.js";
import { share } from "./share.js";
import { Tabs } from "./tabs.js";
import { Workspace } from "./workspace.js";
import "./shortcuts.js";
import "./splitter.js";

/** @import { Compiled } from "../messages.js" */
/** @import { Work } from "./work.js" */

const SETTLE_MILLIS = 300;

let settleTimer = 0;

const hints = loopHints(
  () => workspace.work,
  (loop) => shading.shareOf(loop),
);
/** @type {Editor} */
const editor = new Editor(part("editor"), hints, {
  onEdit(replaced) {
    workspace.edited(replaced);
    changed("source");
  },
  onBreakpoints: () => session.updateBreakpoints(),
});
/** @type {Session} */
const session = new Session(editor, {
  onErrors: (errors) => problems.goToFirst(errors),
  onOutputWanted() {
    tabs.select("console");
    part("result-pane").scrollIntoView({ block: "nearest" });
  },
  onRunning: () => shading.reset(session.lastRun.source === editor.text),
});
/** @type {Workspace} */
const workspace = new Workspace(editor, {
  onChange: changed,
  onReplace() {
    session.reset();
    shading.reset(false);
    settle();
  },
});
const problems = new Problems(editor);
const shading = new Shading(editor, () => session.lastRun);
const listing = new Listing(showListing);
const tabs = new Tabs(showListing);
const exporter = new Compiler();
const rewriter = new Compiler();

/** @param {keyof Work} what */
function changed(what) {
  notify("");
  session.changed(what);
  if (what !== "input" && what !== "afterInput") {
    shading.reset(false);
  }
  clearTimeout(settleTimer);
  settleTimer = window.setTimeout(settle, SETTLE_MILLIS);
}

/** Catches up with the work, once the user has paused. */
function settle() {
  clearTimeout(settleTimer);
  session.prepare(workspace.work);
  problems.check(workspace.work);
  showListing();
  workspace.save();
}

function showListing() {
  if (tabs.selected === "listing") {
    listing.show(workspace.work);
  }
}

/**
 * Waits for what the user asked of the compiler, and says so if that cannot be had.
 * @template Product
 * @param {string} what
 * @param {Promise<Compiled<Product>>} answer
 */
async function attempt(what, answer) {
  const compiled = await answer;
  if ("product" in compiled) {
    return compiled.product;
  }
  problems.goToFirst(compiled.errors);
  notify(`Could not ${what}: ${compiled.failure}`);
}

/** @param {"format" | "minify"} how */
async function rewrite(how) {
  const { work } = workspace;
  const text = await attempt(how, rewriter.request(how, work));
  // What was typed meanwhile must not be lost.
  if (text !== undefined && text !== work.source && editor.text === work.source) {
    editor.rewrite(text, how === "format");
  }
}

button("format").onclick = () => rewrite("format");
button("minify").onclick = () => rewrite("minify");
button("run").onclick = () => session.run(workspace.work);
button("stop").onclick = () => session.stop();
button("share").onclick = () => share(workspace.work).catch(notifyError);
button("debug").onclick = () => {
  tabs.select("console");
  shading.reset(false);
  session.debug(workspace.work);
};
offerDownloads(async (target, file) => {
  const bytes = await attempt("download", exporter.request("download", workspace.work, target));
  if (bytes) {
    download(file, [bytes]);
  }
});
// How the last action went is no news once the next begins.
for (const id of ["run", "debug", "share", "download", "format", "minify", "shade"]) {
  button(id).addEventListener("click", () => notify(""));
}

await workspace.restore().catch(notifyError);
document.body.removeAttribute("aria-busy");
// Where the browser allows no service worker, the page only needs its connection.
navigator.serviceWorker?.register("service-worker.js").catch(() => {});
