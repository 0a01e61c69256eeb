import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { breakpoints, breakpointsOf, setBreakpoints, toggleBreakpoint } from "./breakpoints.js";
import { highlightListing, highlightSource } from "./highlight.js";

/** @import { ViewUpdate } from "@codemirror/view" */
/** @import { Problem } from "../messages.js" */

const MAX_BRACKET_DISTANCE = 200_000;
const currentCommand = Decoration.mark({ class: "current-command" });

/** @param {string} text */
const unixLines = (text) => text.replaceAll("\r\n", "\n");

/**
 * The text before an edit, if the edit replaced all of it. Rubbing out a last character does not count.
 * @param {ViewUpdate} update
 */
function replacedText({ changes, startState: { doc } }) {
  let kept = 0;
  changes.iterGaps((_before, _after, length) => {
    kept += length;
  });
  return kept === 0 && doc.length > 1 ? doc.toString() : undefined;
}

/** The source editor. Tab leaves it, except in the dialects where a tab is part of a command. */
export class Editor {
  #view;
  #extensions;
  #dialect = "brainfuck";
  #highlighting = new Compartment();
  #current = new Compartment();

  /**
   * @param {HTMLElement} parent
   * @param {{onEdit: (replaced?: string) => void, onBreakpoints: () => void}} listeners
   */
  constructor(parent, { onEdit, onBreakpoints }) {
    this.#extensions = [
      // A lone carriage return is a comment in YaWf, so it must not become a line feed.
      EditorState.lineSeparator.of("\n"),
      EditorView.clipboardInputFilter.of(unixLines),
      EditorView.contentAttributes.of({ "aria-label": "Source" }),
      lineNumbers({ domEventHandlers: { click: (_, line) => this.#toggle(line.from, line.to) } }),
      placeholder("Write a program here, or pick an example."),
      EditorView.lineWrapping,
      history(),
      highlightSpecialChars(),
      bracketMatching({ brackets: "[]", maxScanDistance: MAX_BRACKET_DISTANCE }),
      keymap.of([
        { key: "Enter", run: () => this.#type("\n") },
        { key: "Tab", run: () => this.#dialect !== "brainfuck" && this.#type("\t") },
        ...standardKeymap,
        ...historyKeymap,
      ]),
      breakpoints,
      this.#highlighting.of(highlightSource(this.#dialect)),
      this.#current.of([]),
      EditorView.updateListener.of((update) => {
        const { docChanged, transactions } = update;
        if (docChanged) {
          onEdit(replacedText(update));
        } else if (transactions.some(({ effects }) => effects.some((e) => e.is(setBreakpoints)))) {
          onBreakpoints();
        }
      }),
    ];
    this.#view = new EditorView({ parent, extensions: this.#extensions });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /**
   * Shows another program. Its history is new, so that Undo cannot turn it into the one before.
   * @param {string} text
   * @param {string} dialect
   */
  load(text, dialect) {
    this.#view.setState(EditorState.create({ doc: unixLines(text), extensions: this.#extensions }));
    this.#view.dispatch({ scrollIntoView: true });
    this.setDialect(dialect);
  }

  /** @param {string} dialect */
  setDialect(dialect) {
    this.#dialect = dialect;
    this.#view.dispatch({ effects: this.#highlighting.reconfigure(highlightSource(dialect)) });
  }

  get breakpoints() {
    return breakpointsOf(this.#view.state);
  }

  toggleBreakpointAtCursor() {
    const { from } = this.#view.state.selection.main;
    this.#toggle(from, from);
  }

  /** @param {Problem[]} problems */
  showProblems(problems) {
    const { state } = this.#view;
    const placed = problems.filter(({ from, to }) => from < to && to <= state.doc.length);
    this.#view.dispatch(
      setDiagnostics(
        state,
        placed.map((problem) => ({ ...problem, severity: "error" })),
      ),
    );
  }

  /** @param {number} place */
  goTo(place) {
    const anchor = Math.min(place, this.#view.state.doc.length);
    this.#view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.#view.focus();
  }

  /**
   * Marks the debugger's next command, or none.
   * @param {{from: number, to: number}} [span]
   */
  markCommand(span) {
    if (!span || span.from === span.to) {
      this.#view.dispatch({ effects: this.#current.reconfigure([]) });
      return;
    }
    const mark = Decoration.set(currentCommand.range(span.from, span.to));
    this.#view.dispatch({
      effects: [
        this.#current.reconfigure(EditorView.decorations.of(mark)),
        EditorView.scrollIntoView(span.from, { xMargin: 60, yMargin: 40 }),
      ],
    });
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #toggle(from, to) {
    toggleBreakpoint(this.#view, this.#dialect, from, to);
    return true;
  }

  /**
   * Types without indenting or trimming, which would change a whitespace program.
   * @param {string} text
   */
  #type(text) {
    const change = this.#view.state.replaceSelection(text);
    this.#view.dispatch(change, { scrollIntoView: true, userEvent: "input" });
    return true;
  }
}

/**
 * Makes a read-only view of the IR, and returns the function that fills it.
 * @param {HTMLElement} parent
 */
export function createListing(parent) {
  const view = new EditorView({
    parent,
    extensions: [
      EditorState.readOnly.of(true),
      EditorView.contentAttributes.of({ "aria-label": "Optimised IR", inputmode: "none" }),
      highlightListing,
    ],
  });
  return (/** @type {string} */ insert) =>
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
}
