// Runs the model's actions and endings, as src/model/play.rs does. A test compares the two.

import { piecesLeft } from "../table/words.js";
import { Referee } from "./referee.js";

export class Interpreter {
  /** @type {Map<string, number>} */
  #cellAt;

  /**
   * @param {Table} table
   * @param {Rules} rules
   */
  constructor(table, rules) {
    this.table = table;
    this.rules = rules;
    this.#cellAt = new Map(table.cells.map(({ row, column }, cell) => [`${row} ${column}`, cell]));
    const cells = [...table.cells.keys()];
    const all = cells.flatMap((cell) => rules.actions.flatMap((action) => this.#lay(action, cell)));
    /** The moves of each side. */
    this.moves = [0, 1].map((side) => all.filter(({ action }) => action.side === side));
    /** @type {Axis[]} */
    this.axes = rules.axes.map(([rows, columns]) => [
      cells.map((cell) => this.#shifted(cell, [rows, columns])),
      cells.map((cell) => this.#shifted(cell, [-rows, -columns])),
    ]);
    this.lineEndings = rules.endings.filter((ending) => ending.test === "line");
  }

  /** @type {(cell: number, offset: Offset) => number} */
  #shifted = (cell, [rows, columns]) => {
    const { row, column } = this.table.cells[cell];
    return this.#cellAt.get(`${row + rows} ${column + columns}`) ?? -1;
  };

  /**
   * @param {Action} action
   * @param {number} cell
   * @returns {Move[]} None where it does not fit.
   */
  #lay(action, cell) {
    const at = (/** @type {Offset} */ offset) => this.#shifted(cell, offset);
    const { effects, label, namesLast } = action;
    const fits = (/** @type {Effect} */ { at: offset, needs }) =>
      at(offset) < 0 ? needs.includes(-1) : needs.some((content) => content !== -1);
    if (!effects.every(fits)) return [];
    const joints = action.ends.map(at);
    const named = (namesLast ? [cell, joints[1]] : [cell]).map(
      (own) => this.table.cells[own]?.name,
    );
    const [text, from, to] = action.odd[cell] ?? [
      label + named.join("-"),
      at(action.travel[0]),
      at(action.travel[1]),
    ];
    const cells = effects.map((effect) => at(effect.at));
    const sources = effects.map(({ carry }) => (carry ? at(carry) : -1));
    return [{ text, ends: [from, to], action, cells, sources, joints }];
  }

  /**
   * @param {Content[]} contents
   * @param {Move} move
   * @returns {Content[] | null} What the cells hold after it, if it can be played.
   */
  apply(contents, { action: { effects }, cells, sources }) {
    for (let index = 0; index < cells.length; index++) {
      if (cells[index] >= 0 && !effects[index].needs.includes(contents[cells[index]])) return null;
    }
    const after = contents.slice();
    effects.forEach(({ put, carry, cycle }, index) => {
      const cell = cells[index];
      if (cell < 0) return;
      if (put !== undefined) after[cell] = put;
      if (carry) after[cell] = contents[sources[index]];
      const place = cycle?.indexOf(contents[cell]) ?? -1;
      if (cycle && place >= 0) after[cell] = cycle[(place + 1) % cycle.length];
    });
    return cells.some((cell) => after[cell] !== contents[cell]) ? after : null;
  }

  /**
   * @param {Move} previous
   * @param {Move} next
   * @returns {boolean} Whether they are links of one chain.
   */
  continues(previous, next) {
    const ways = [previous, next].map(({ action }) => action.counting);
    const isStraight = `${previous.action.stride}` === `${next.action.stride}`;
    const allows = (/** @type {string} */ way) =>
      way === "chain" || (way === "straight" && isStraight);
    return previous.joints[1] === next.joints[0] && ways.every(allows);
  }

  /**
   * @param {Position} position
   * @param {number} cell
   * @param {number} [side]
   * @returns {Ban | null}
   */
  ban({ contents, turn }, cell, side = turn) {
    const [line] = this.lineEndings;
    return line ? new Referee(line, this.axes, contents, side).ban(cell) : null;
  }

  /**
   * @param {Position} position
   * @returns {[cell: number, ban: Ban][]} For the side that has bans, or else the one to move.
   */
  forbidden(position) {
    const { contents, turn } = position;
    const side = [turn, 1 - turn].find((own) => this.lineEndings[0]?.sides[own].bans.length);
    return contents.flatMap((content, cell) => {
      const ban = content === null && side !== undefined && this.ban(position, cell, side);
      return ban ? [[cell, ban]] : [];
    });
  }

  /**
   * @param {Position} position
   * @returns {number[]} The stones of the lines that end the game.
   */
  lines({ contents }) {
    const stones = this.lineEndings.map((line) =>
      [0, 1].flatMap((side) => this.#lineStones(line, contents, side, [...contents.keys()])),
    );
    return stones.find((cells) => cells.length > 0) ?? [];
  }

  /**
   * @param {Position} position
   * @param {number[]} [suspects] The cells through which a new line could run.
   * @returns {Status}
   */
  status(position, suspects = [...position.contents.keys()]) {
    const { contents, turn, foul, passes } = position;
    const isStuck = () => !this.moves[turn].some((move) => this.apply(contents, move));
    if (!this.table.twoPlayers) {
      const [goal] = this.rules.endings;
      if (goal.test === "holds" && holds(goal, contents)) return "solved";
      if (!isStuck()) return "ongoing";
      const isLeast = piecesLeft(this.table, contents) <= 1;
      return goal.test === "no-move" && (goal.seeks === "most" || isLeast) ? "solved" : "stuck";
    }
    const won = (/** @type {number} */ side) => (side === 0 ? "black-wins" : "white-wins");
    if (foul) return won(turn);
    for (const ending of this.rules.endings) {
      const meets = (/** @type {number} */ side) => {
        if (ending.test === "holds") return side === ending.side && holds(ending, contents);
        if (ending.test === "no-move") return side !== turn && isStuck();
        return this.#lineStones(ending, contents, side, suspects).length > 0;
      };
      const winner = [1 - turn, turn].find(meets);
      if (winner !== undefined) return won(ending.loses ? 1 - winner : winner);
    }
    return passes >= 2 || isStuck() ? "draw" : "ongoing";
  }

  /** @type {(line: LineRules, contents: Content[], side: number, cells: number[]) => number[]} */
  #lineStones = (line, contents, side, cells) => {
    const referee = new Referee(line, this.axes, contents, side);
    return cells.filter((cell) => contents[cell] === side && referee.winsAt(cell));
  };
}

/**
 * @param {Condition} condition
 * @param {Content[]} contents
 * @returns {boolean}
 */
function holds({ every, some, occupied, blocks }, contents) {
  const isThere = (/** @type {[number, Content[]]} */ [cell, set]) => set.includes(contents[cell]);
  return (
    every.every(isThere) &&
    (some.length === 0 || some.some(isThere)) &&
    (occupied === null || contents.filter((kind) => kind !== null).length === occupied) &&
    blocks.every((cells) => cells.every((cell) => contents[cell] === contents[cells[0]])) &&
    new Set(blocks.map(([cell]) => contents[cell])).size === blocks.length
  );
}
