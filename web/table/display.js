// Shows a session: the board, the words, and which buttons can be used.

import { byId, part, write } from "./dom.js";
import { bodyOf, moveShape, pieceShapes, ring, slideIn, writing } from "./shapes.js";
import { BAN_SIGNS, banWords, guidanceWords, statusWords } from "./words.js";

/** @import { Board } from "./board.js" */
/** @import { Session } from "./session.js" */

export class Display {
  /** @type {View | null} */
  #shown = null;
  /** @type {Map<number, SVGElement>} */
  pieces = new Map();

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** @param {Table} table */
  lay({ title, goal, markup, cells, size, twoPlayers }) {
    write("title", title);
    write("goal", goal);
    byId("definitions", SVGElement).innerHTML = markup.definitions;
    part("target").innerHTML = markup.goal ?? "";
    part("rules").innerHTML = markup.rules;
    part("seats").hidden = !twoPlayers;
    this.board.lay(cells, size);
    this.#shown = null;
  }

  /**
   * @param {Session} session
   * @param {string} remark Stands in place of the guidance.
   */
  show(session, remark) {
    const { table, view, solution, ahead, seat } = session;
    const [made, [status, mood]] = [view.steps.length, statusWords(session)];
    this.#draw(session);
    write("status", status);
    part("status").className = mood;
    const number = table.played + made;
    write("move", made > 0 ? `${number}. ${view.steps[made - 1].text}` : "");
    write("guidance", remark || guidanceWords(session));
    write("bans", banWords(view));
    write("record", made > 0 ? `played ${view.turns.join(" ")}` : "");
    const command = view.status === "ongoing" ? session.finding?.command : undefined;
    write("command", command ?? "");
    part("ask").hidden = !command;
    const isAsked =
      solution?.from === made && `${solution.moves.slice(0, made)}` === `${session.moves}`;
    const proof = (isAsked && solution.proof) || "";
    part("proof").innerHTML = proof;
    part("why").hidden = !proof;

    const [isFirst, isLast] = [made === 0, ahead.length === 0];
    const idle = {
      start: isFirst,
      back: isFirst,
      next: isLast && !session.awaitsReply,
      play: isLast,
      end: isLast,
    };
    // A disabled button would drop the keyboard's focus.
    for (const [id, isIdle] of Object.entries({ ...idle, undo: !session.canUndo })) {
      part(id).setAttribute("aria-disabled", `${isIdle}`);
    }
    part("rejoin").hidden = !session.hasStrayed;
    const slider = byId("slider", HTMLInputElement);
    slider.hidden = session.hasStrayed || !solution || solution.moves.length === solution.from;
    slider.max = `${solution?.moves.length ?? 0}`;
    slider.value = `${made}`;
    for (const button of part("seats").querySelectorAll("button")) {
      button.setAttribute("aria-pressed", `${button.value === `${seat}`}`);
    }
  }

  /** @param {Session} session */
  #draw({ table, view, hand }) {
    const { cells, kinds } = table;
    const { contents, steps } = view;
    const [last, bans] = [steps.at(-1)?.ends, new Map(view.forbidden)];
    this.pieces = pieceShapes(table, contents);
    if (last && this.#shown?.steps.length === steps.length - 1) {
      slideIn(table, this.pieces, this.#shown.contents, contents, last);
    }
    this.#shown = view;

    const numbers = new Map(table.numbers);
    for (const [index, { ends }] of table.numbers ? steps.entries() : []) {
      for (const cell of ends ?? []) numbers.set(cell, table.played + index + 1);
    }
    const held = hand.held === null ? [] : bodyOf(table, contents, hand.held);
    const offered = new Set(hand.movesFrom(hand.held).flatMap(({ targets }) => targets));
    byId("pieces", SVGElement).replaceChildren(
      ...this.pieces.values(),
      ...[...numbers].flatMap(([cell, number]) => {
        const kind = contents[cell];
        return kind === null ? [] : [writing(cells[cell], `${number}`, { fill: kinds[kind].ink })];
      }),
      ...[...bans].map(([cell, ban]) => writing(cells[cell], BAN_SIGNS[ban], { class: "ban" })),
      ...(last ? [moveShape(table, contents, last, "trail")] : []),
      ...view.lines.map((cell) => ring(cells[cell], "line")),
      ...(view.foul ? [ring(cells[view.foul.cell], "foul")] : []),
      ...[...offered].map((cell) => ring(cells[cell], "offered")),
      ...held.map((cell) => ring(cells[cell], "held")),
    );
    this.board.label((cell) => {
      const kind = contents[cell];
      return kind === null ? (bans.get(cell) ?? "empty") : kindName(kinds, kind);
    });
  }
}

/**
 * @param {Kind[]} kinds
 * @param {number} kind
 * @returns {string} In a family, with its symbol.
 */
export function kindName(kinds, kind) {
  const { name, symbol } = kinds[kind];
  return kinds.filter((other) => other.name === name).length > 1 ? `${name} ${symbol}` : name;
}
