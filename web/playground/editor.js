// The puzzle's text, with the library's errors and fixes in place.

import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { element, part } from "../table/dom.js";
import { puzzleLanguage } from "./language.js";

/** Marks a change that was not typed. */
const byProgram = Annotation.define();

export class Editor {
  /** @param {() => void} onType */
  constructor(onType) {
    this.extensions = [
      lineNumbers(),
      history(),
      puzzleLanguage,
      placeholder("Type a puzzle, or paste a level"),
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        ...defaultKeymap,
        ...historyKeymap,
        ...lintKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The puzzle's text" }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged && !transactions.some((own) => own.annotation(byProgram))) onType();
      }),
    ];
    this.view = new EditorView({ parent: part("editor") });
  }

  /** @returns {string} */
  get text() {
    return `${this.view.state.doc}`;
  }

  /** Changes only what differs, so that the cursor and the scroll stay. */
  set text(text) {
    const old = this.text;
    let [from, tail] = [0, 0];
    while (from < old.length && old[from] === text[from]) from++;
    const most = Math.min(old.length, text.length) - from;
    while (tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    const changes = { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
    this.view.dispatch({ changes, annotations: byProgram.of(true) });
  }

  /** @param {string} doc Another puzzle, with no way back to the last. */
  open(doc) {
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
  }

  /** @param {Problem[]} problems */
  report(problems) {
    const { view } = this;
    const found = problems.map((problem) => {
      const from = this.#offset(problem.line, problem.column);
      const to = Math.max(from, this.#offset(problem.end_line, problem.end_column));
      const meant = to > from ? problem.help?.match(/^did you mean `([^`]+)`\?$/)?.[1] : undefined;
      /** @type {(view: EditorView, from: number, to: number) => void} */
      const apply = (own, start, end) =>
        own.dispatch({ changes: { from: start, to: end, insert: meant } });
      const message = [problem.message, problem.help].filter(Boolean).join("\n");
      const actions = meant ? [{ name: `Write ${meant}`, apply }] : [];
      return { problem, from, to, severity: problem.severity, message, actions };
    });
    view.dispatch(setDiagnostics(view.state, found));
    const { doc } = view.state;
    const items = found.map(({ problem: { severity, line, message, help }, from, to, actions }) => {
      /** @type {(action: () => void) => () => void} */
      const ifCurrent = (action) => () => {
        if (view.state.doc === doc) action();
        view.focus();
      };
      const select = () =>
        view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      const place = element(
        "button",
        { className: "place", onclick: ifCurrent(select) },
        `Line ${line ?? 1}`,
      );
      const fixes = actions.map(({ name, apply }) =>
        element("button", { onclick: ifCurrent(() => apply(view, from, to)) }, name),
      );
      const words = element("p", {}, place, ...withCode(message));
      return element(
        "li",
        { className: severity },
        words,
        element("p", { className: "help" }, ...withCode(help ?? "")),
        ...fixes,
      );
    });
    part("problems").replaceChildren(...items);
  }

  /**
   * The library counts characters, and the editor UTF-16 units.
   * @param {number | null} number
   * @param {number | null} column
   * @returns {number}
   */
  #offset(number, column) {
    const { doc } = this.view.state;
    const line = doc.line(Math.min(number ?? 1, doc.lines));
    return line.from + [...line.text].slice(0, (column ?? 1) - 1).join("").length;
  }
}

/**
 * @param {string} text A message, in which backquotes surround the author's words.
 * @returns {(string | HTMLElement)[]}
 */
export function withCode(text) {
  return text
    .split("`")
    .map((words, index) => (index % 2 === 1 ? element("code", {}, words) : words));
}
