// What the page draws over the source.
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { create } from "./dom.js";

/** @import { Span } from "../messages.js" */

const command = Decoration.mark({ class: "current-command" });

/** A line feed has no width, yet it is part of many commands of YaWf. */
class LineFeed extends WidgetType {
  toDOM() {
    return create("span", "current-command line-feed");
  }
}
const lineFeed = Decoration.widget({ widget: new LineFeed(), side: 1 });

/**
 * @param {number} from
 * @param {string} text the command, with any comments inside it
 */
export function markCommand(from, text) {
  const feeds = [...text.matchAll(/\n/g)].map(({ index }) => lineFeed.range(from + index));
  const marks = [command.range(from, from + text.length), ...feeds];
  return EditorView.decorations.of(Decoration.set(marks, true));
}

/**
 * @param {(Span & {share: number})[]} loops hottest first
 */
export function shadeLoops(loops) {
  const marks = loops.map(({ from, to, share }) => {
    const style = `--heat: ${(share / loops[0].share).toFixed(3)}`;
    return Decoration.mark({ class: "shaded", attributes: { style } }).range(from, to);
  });
  return EditorView.outerDecorations.of(Decoration.set(marks, true));
}
