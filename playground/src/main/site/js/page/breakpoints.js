// Breakpoints lie on single commands, since a line of Brainfuck can be a whole program.
import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, lineNumberMarkers } from "@codemirror/view";
import { toggledAt, toggledOnLine } from "./commands.js";

/** @import { EditorState } from "@codemirror/state" */

const onCommand = Decoration.mark({ class: "breakpoint" });

class LineMarker extends GutterMarker {
  elementClass = "breakpoint-line";
}
const onLine = new LineMarker();

/** @type {import("@codemirror/state").StateEffectType<number[]>} */
export const setBreakpoints = StateEffect.define();

const field = StateField.define({
  create: () => Decoration.none,
  update(marks, transaction) {
    const effect = transaction.effects.find((candidate) => candidate.is(setBreakpoints));
    /** @type {number[] | undefined} */
    const places = effect?.value;
    return places
      ? Decoration.set(
          places.map((place) => onCommand.range(place, place + 1)),
          true,
        )
      : marks.map(transaction.changes);
  },
});

export const breakpoints = [
  field,
  EditorView.decorations.from(field),
  lineNumberMarkers.compute([field, "doc"], (state) =>
    RangeSet.of(breakpointsOf(state).map((place) => onLine.range(state.doc.lineAt(place).from))),
  ),
];

/** @param {EditorState} state */
export function breakpointsOf(state) {
  const places = [];
  for (const cursor = state.field(field).iter(); cursor.value; cursor.next()) {
    places.push(cursor.from);
  }
  return places;
}

/**
 * Toggles a breakpoint from the cursor, or from a click on a line's number.
 * @param {EditorView} view
 * @param {string} dialect
 * @param {{from: number, to: number}} [line]
 */
export function toggleBreakpoint(view, dialect, line) {
  const { state } = view;
  const text = state.doc.toString();
  const places = line
    ? toggledOnLine(breakpointsOf(state), text, dialect, line)
    : toggledAt(breakpointsOf(state), text, dialect, state.selection.main.from);
  view.dispatch({ effects: setBreakpoints.of(places) });
}
