// Highlighting and completion. The words come from the grammar, and errors from the library.

import { autocompletion, snippetCompletion } from "@codemirror/autocomplete";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

/** @import { CompletionContext, CompletionResult } from "@codemirror/autocomplete" */

/** Whole statements, where #{…} is a place to fill in. */
const SNIPPETS = [
  "board {\n  #{o o . o}\n}",
  "board #{7} x #{7}",
  "move jump-capture",
  "move place-stone",
  "move #{slide} { #{o .} -> #{. o} }",
  "goal one peg",
  "goal #{five} in a line",
  'piece #{box} "#{$}"',
];

const language = StreamLanguage.define({
  startState: () => ({ isPicture: false }),
  languageData: { commentTokens: { line: "#" } },
  token(stream, state) {
    if (stream.eatSpace()) return null;
    if (stream.match(/^[{}]/)) {
      state.isPicture = stream.current() === "{";
      return "punctuation";
    }
    if (state.isPicture) {
      if (stream.match(/^(->|→)/)) return "keyword";
      return /[.-]/.test(stream.next() ?? "") ? "punctuation" : "atom";
    }
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^("(\\.|[^"])*"?|“[^”]*”?)/)) return "string";
    const isFirst = stream.string.slice(0, stream.start).trim() === "";
    if (!stream.match(/^[^\s,#{}"“]+/)) stream.next();
    const word = stream.current().toLowerCase();
    if (isFirst && BUILD.statements.includes(word)) return "keyword";
    return BUILD.words.includes(word)
      ? "typeName"
      : /^[a-z]?\d+(-[a-z]?\d+)*$/.test(word)
        ? "number"
        : null;
  },
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--accent)", fontWeight: "600" },
  { tag: tags.typeName, color: "var(--word)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.number, color: "var(--number)" },
  { tag: tags.atom, fontWeight: "700" },
  { tag: [tags.comment, tags.punctuation], color: "var(--faint)" },
]);

/**
 * @param {CompletionContext} context
 * @returns {CompletionResult | null}
 */
function complete(context) {
  const { state, pos, explicit } = context;
  const word = context.matchBefore(/[a-z][\w-]*/i);
  const from = word?.from ?? pos;
  const before = state.sliceDoc(state.doc.lineAt(pos).from, from);
  const isInPicture = /\{[^}]*$/.test(state.sliceDoc(0, from));
  if ((!word && !explicit) || isInPicture || /#|^[^"]*("[^"]*"[^"]*)*"[^"]*$/.test(before))
    return null;
  const validFor = /^[a-z-]*$/i;
  if (before.trim() === "") {
    const keywords = BUILD.statements.map((label) => ({ label, apply: `${label} `, boost: 1 }));
    const whole = SNIPPETS.map((text) =>
      snippetCompletion(text, { label: text.replace(/#\{(.*?)\}/g, "$1").replace(/\s+/g, " ") }),
    );
    return { from, options: [...keywords, ...whole], validFor };
  }
  // A list would get in the way of a cell's name, and of the x in `7 x 7`.
  if (!explicit && (pos - from < 2 || /\d/.test(word?.text ?? ""))) return null;
  const declared = [...`${state.doc}`.matchAll(/^\s*(?:piece|block)\s+(\S+)/gim)].map(
    (match) => match[1],
  );
  const labels = new Set([...BUILD.words, ...declared, "peg", "pegs"]);
  if (!explicit && labels.has(word?.text ?? "")) return null;
  return { from, options: [...labels].map((label) => ({ label })) };
}

export const puzzleLanguage = [
  language,
  syntaxHighlighting(colours),
  autocompletion({ override: [complete], icons: false }),
];
