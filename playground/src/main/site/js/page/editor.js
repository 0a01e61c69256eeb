import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState } from "@codemirror/state";
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { breakpoints, breakpointsOf, setBreakpoints, toggleBreakpoint } from "./breakpoints.js";
import { isCommand } from "./commands.js";
import { highlightSource } from "./highlight.js";
import { markCommand } from "./marks.js";

/** @import { ViewUpdate } from "@codemirror/view" */
/** @import { Extension } from "@codemirror/state" */
/** @import { Problem, Span } from "../messages.js" */

const MAX_BRACKET_DISTANCE = 200_000;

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
  /** Marks that come and go. */
  #layers = { command: new Compartment(), shading: new Compartment() };

  /**
   * @param {HTMLElement} parent
   * @param {Extension} hints
   * @param {{onEdit: (replaced?: string) => void, onBreakpoints: () => void}} listeners
   */
  constructor(parent, hints, { onEdit, onBreakpoints }) {
    this.#extensions = [
      // A lone carriage return is a comment in YaWf, so it must not become a line feed.
      EditorState.lineSeparator.of("\n"),
      EditorView.clipboardInputFilter.of(unixLines),
      EditorView.contentAttributes.of({ "aria-label": "Source" }),
      lineNumbers({ domEventHandlers: { click: (_, line) => this.#toggle(line) } }),
      placeholder("Write a program here, or pick an example."),
      EditorView.lineWrapping,
      history(),
      highlightSpecialChars(),
      bracketMatching({ brackets: "[]", maxScanDistance: MAX_BRACKET_DISTANCE }),
      keymap.of([
        { key: "Enter", run: () => this.#type("\n") },
        { key: "Tab", run: () => isCommand("\t", this.#dialect) && this.#type("\t") },
        ...standardKeymap,
        ...historyKeymap,
      ]),
      breakpoints,
      this.#highlighting.of(highlightSource(this.#dialect)),
      Object.values(this.#layers).map((layer) => layer.of([])),
      hints,
      EditorView.updateListener.of((update) => {
        const { docChanged, transactions } = update;
        if (docChanged) {
          const inPlace = transactions.some((edit) => edit.isUserEvent("rewrite"));
          onEdit(inPlace ? undefined : replacedText(update));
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

  /**
   * Replaces the text by an edit that can be undone.
   * @param {string} insert
   * @param {boolean} inPlace whether nothing is lost, so that the text before need not be kept
   */
  rewrite(insert, inPlace) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    this.#view.dispatch({ changes, userEvent: inPlace ? "rewrite" : "replace" });
  }

  /** @param {string} dialect */
  setDialect(dialect) {
    this.#dialect = dialect;
    this.#view.dom.dataset.dialect = dialect;
    this.#view.dispatch({ effects: this.#highlighting.reconfigure(highlightSource(dialect)) });
  }

  get breakpoints() {
    return breakpointsOf(this.#view.state);
  }

  toggleBreakpointAtCursor() {
    this.#toggle();
  }

  /** @param {Problem[]} problems */
  showProblems(problems) {
    const { state } = this.#view;
    const placed = problems.filter(({ from, to }) => from < to && to <= state.doc.length);
    this.#view.dispatch(setDiagnostics(state, placed));
  }

  /** @param {number} place */
  goTo(place) {
    const anchor = Math.min(place, this.#view.state.doc.length);
    this.#view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.#view.focus();
  }

  /** @param {number} place */
  reveal(place) {
    this.#view.dispatch({
      effects: EditorView.scrollIntoView(place, { xMargin: 60, yMargin: 40 }),
    });
  }

  /**
   * Replaces one layer of marks. It must be cleared when the text changes.
   * @param {"command" | "shading"} layer
   * @param {Extension} [marks]
   */
  mark(layer, marks = []) {
    this.#view.dispatch({ effects: this.#layers[layer].reconfigure(marks) });
  }

  /**
   * Marks the debugger's next command, or none.
   * @param {Span} [span]
   */
  markCommand(span) {
    if (span && span.from < span.to) {
      this.mark("command", markCommand(span.from, this.#view.state.sliceDoc(span.from, span.to)));
      this.reveal(span.from);
    } else {
      this.mark("command");
    }
  }

  /** @param {Span} [line] */
  #toggle(line) {
    toggleBreakpoint(this.#view, this.#dialect, line);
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
