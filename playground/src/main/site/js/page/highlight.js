// Colours for the source and the IR. Only the visible text is matched, so size costs nothing.
import { Decoration, highlightWhitespace, MatchDecorator, ViewPlugin } from "@codemirror/view";

/**
 * @param {RegExp} regexp has one group for each kind of token
 * @param {string[]} kinds
 */
function tokens(regexp, kinds) {
  const marks = kinds.map((kind) => Decoration.mark({ class: `token-${kind}` }));
  const matcher = new MatchDecorator({
    regexp,
    decoration: (match) => marks[match.findLastIndex((group) => group !== undefined) - 1],
  });
  return ViewPlugin.define(
    (view) => ({
      decorations: matcher.createDeco(view),
      update(update) {
        this.decorations = matcher.updateDeco(update, this.decorations);
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  );
}

const commands = tokens(/([+-]+)|([<>]+)|([[\]]+)|([.,]+)/g, ["change", "move", "loop", "io"]);
const words = tokens(/(ook[.?!])/gi, ["change"]);

/** @param {string} dialect */
export function highlightSource(dialect) {
  return { brainfuck: commands, ook: words }[dialect] ?? highlightWhitespace();
}

export const highlightListing = tokens(
  /("(?:[^"\\]|\\.)*"|\b(?:read|write|print)\b)|(;.*)|(\b(?:procedure|while|if|else|call|hang)\b)|(\b(?:move|scan|mark|seek)\b)|(\[-?\d+\])/g,
  ["io", "comment", "loop", "move", "change"],
);
