// A position that is being set up. It may be no valid puzzle yet, so the text is written from it.

import { PITCH } from "../table/shapes.js";
import { restated, statements } from "./statements.js";

/**
 * @typedef {object} Draft
 * @property {string[][]} rows A symbol for each place, that for no cell included.
 * @property {string[]} targets The places that the goal names, as `row column`.
 * @property {number | null} turn The side to move, if it has to be said.
 */

/** A goal whose cells can be marked: its subject, and the word that joins them. */
const MARKABLE = /^goal\s+((?:one|1)\s+[^\s]+(?=$|\s+at\b)|[^\s]+(?=\s+at\b))(?:.*?\s(and|or)\s)?/i;

/**
 * @param {Table} table
 * @param {View} view
 * @returns {Draft}
 */
export function draftOf({ grid, cells, kinds, targets, twoPlayers, numbers }, view) {
  const rows = Array.from({ length: grid.rows }, () => Array(grid.columns).fill(grid.none));
  for (const [cell, { row, column }] of cells.entries()) {
    rows[row][column] = kinds[view.contents[cell] ?? -1]?.symbol ?? grid.empty;
  }
  // Where stones are only added, their numbers tell whose turn it is.
  const turn = twoPlayers && !numbers && view.steps.length > 0 ? view.turn : null;
  return { rows, targets: targets.map((cell) => `${cells[cell].row} ${cells[cell].column}`), turn };
}

/**
 * Every place of a square draft, and the cells of a hex one.
 * @param {Table} table
 * @param {Draft} draft
 * @returns {Place[]}
 */
export function placesOf({ grid, cells }, { rows }) {
  const left = Math.min(...cells.map(({ x }) => x));
  if (grid.isHex) return cells.map((cell) => ({ ...cell, x: cell.x - left + 32 }));
  return rows.flatMap((symbols, row) =>
    symbols.map((_, column) => {
      const name = columnName(column) + (grid.countsUp ? rows.length - row : row + 1);
      return { name, row, column, x: 44 + column * PITCH, y: 44 + row * PITCH };
    }),
  );
}

/**
 * @param {number} column
 * @returns {string}
 */
export function columnName(column) {
  const letter = String.fromCharCode(97 + (column % 26));
  return column < 26 ? letter : columnName(Math.floor(column / 26) - 1) + letter;
}

/**
 * @param {Table} table
 * @param {string} text
 * @returns {boolean}
 */
export function hasMarkableGoal({ twoPlayers }, text) {
  return !twoPlayers && MARKABLE.test(statements(text, "goal")[0]?.text ?? "");
}

/**
 * The text, with this draft as its start.
 * @param {string} text In the puzzle language.
 * @param {Table} table
 * @param {Draft} draft
 * @returns {string}
 */
export function written(text, table, draft) {
  const { isHex, countsUp, none } = table.grid;
  const drawsGaps = statements(text, "board")[0]?.text.split("{")[1]?.includes(none) ?? false;
  /** @type {Record<string, string | null>} */
  const changes = {
    board: `board ${isHex ? "hex " : ""}${picture(draft.rows, table.grid, drawsGaps)}`,
    start: null,
    played: null,
  };
  // The coordinates beside the old picture may have said this.
  if (countsUp !== (table.twoPlayers && !isHex))
    changes.origin = `origin ${countsUp ? "bottom" : "top"}-left`;
  if (draft.turn !== null) changes.turn = `turn ${draft.turn === 0 ? "black" : "white"}`;
  if (hasMarkableGoal(table, text))
    changes.goal = marked(statements(text, "goal")[0].text, table, draft);
  return Object.entries(changes).reduce((all, [keyword, own]) => restated(all, keyword, own), text);
}

/**
 * @param {string} goal
 * @param {Table} table
 * @param {Draft} draft
 * @returns {string} The goal, with the cells that the draft marks.
 */
function marked(goal, table, draft) {
  const places = placesOf(table, draft);
  const names = places
    .filter(({ row, column }) => draft.targets.includes(`${row} ${column}`))
    .map(({ name }) => name);
  const [, subject, joiner = "and"] = goal.match(MARKABLE) ?? [];
  const [isLastPiece, isRow] = [/\s/.test(subject), /\sat\s+row\b/i.test(goal)];
  if (isRow && `${names}` === `${table.targets.map((cell) => table.cells[cell].name)}`) return goal;
  if (isLastPiece && names.length === 0) return `goal ${subject}`;
  return `goal ${subject} at ${names.join(` ${isLastPiece || isRow ? "or" : joiner} `)}`.trimEnd();
}

/**
 * A spaced picture. Blanks stand for missing cells, unless a whole row or an edge would vanish.
 * @param {string[][]} rows
 * @param {Table["grid"]} grid
 * @param {boolean} drawsGaps
 * @returns {string}
 */
function picture(rows, { isHex, none }, drawsGaps) {
  const edges = [0, -1].map((column) => rows.map((row) => row.at(column)));
  const isFramed = [...rows, ...edges].some((line) => line.every((symbol) => symbol === none));
  const lines = rows.map((symbols, row) => {
    const shown = symbols.map((symbol) =>
      symbol === none && !isFramed && !drawsGaps ? " " : symbol,
    );
    return " ".repeat(isHex ? rows.length - 1 - row : 0) + shown.join(" ").trimEnd();
  });
  const indent = Math.min(...lines.map((line) => line.search(/\S/)));
  return `{\n${lines.map((line) => `  ${line.slice(indent)}\n`).join("")}}`;
}
