// Pointing at a loop shows its kind, and what it became.
import { hoverTooltip } from "@codemirror/view";
import { isCommand } from "./commands.js";
import { Compiler } from "./compiler.js";
import { create } from "./dom.js";

/** @import { Span } from "../messages.js" */
/** @import { Work } from "./work.js" */

const MAX_LINES = 10;
const MAX_LINE_LENGTH = 200;
const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });

/** @type {Record<string, string>} */
const KINDS = {
  clear: "It only brings its cell to zero, and perhaps sets others.",
  counted: "The number of its rounds is known when compiling.",
  multiply: "It adds multiples of its cell to others.",
  general: "It fits none of the simple patterns.",
};

/** @param {string} code */
function shorten(code) {
  const lines = code.split("\n");
  const shown = lines.slice(0, MAX_LINES).map((line) => line.slice(0, MAX_LINE_LENGTH));
  const more = lines.length - MAX_LINES;
  return shown.join("\n") + (more > 0 ? `\n; and ${more} more` : "");
}

/**
 * @param {{kind: string, code: string}} loop
 * @param {number} [share]
 */
function describe({ kind, code }, share) {
  const dom = create("div", "loop-hint");
  dom.append(create("b", "", `A ${kind} loop`));
  if (share !== undefined) {
    dom.append(create("b", "loop-share", `${PERCENT.format(share)} of the time`));
  }
  const fate = code ? "At -O2 it becomes:" : "At -O2 no code of its own is left.";
  dom.append(create("p", "", `${KINDS[kind]} ${fate}`), create("pre", "", shorten(code)));
  return dom;
}

/**
 * The editor's extension.
 * @param {() => Work} currentWork
 * @param {(loop: Span) => number | undefined} shareOf
 */
export function loopHints(currentWork, shareOf) {
  const compiler = new Compiler();
  return hoverTooltip(
    async (_view, between, side) => {
      const work = currentWork();
      const place = side < 0 ? between - 1 : between;
      if (!isCommand(work.source.charAt(place), work.dialect)) {
        return null;
      }
      const answer = await compiler.request("loop", work, place);
      const loop = "product" in answer ? answer.product : null;
      return (
        loop && {
          pos: place,
          end: place + 1,
          create: () => ({ dom: describe(loop, shareOf(loop)) }),
        }
      );
    },
    { hideOnChange: true },
  );
}
