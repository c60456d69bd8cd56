// A game in progress: the moves made, what is known of them, and the way back.

import { Hand } from "./hand.js";
import { between, PITCH } from "./shapes.js";

/**
 * A finding with the moves that led to its position, which are its first `from`.
 * @typedef {Finding & {from: number}} Line
 */

/** @type {Partial<Record<Verdict, Verdict>>} */
const REVERSED = { win: "loss", loss: "win", "no-win": "unknown" };

/**
 * @param {string[]} one
 * @param {string[]} other
 * @returns {number} How many moves they start with alike.
 */
export function inCommon(one, other) {
  const strayed = one.findIndex((move, index) => move !== other[index]);
  return strayed < 0 ? one.length : strayed;
}

export class Session {
  /** @type {Seat} */
  seat = null;
  /**
   * The answer that was asked for.
   * @type {Line | null}
   */
  solution = null;
  /** @type {Line[]} */
  #lines = [];
  /** @type {string[][]} */
  #earlier = [];

  /**
   * @param {Table} table
   * @param {Game} game
   * @param {View} view
   */
  constructor(table, game, view) {
    this.table = table;
    this.game = game;
    this.view = view;
    this.hand = new Hand(table, view);
  }

  /** @returns {string[]} */
  get moves() {
    return this.view.steps.map(({ text }) => text);
  }

  /** @returns {boolean} */
  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** @returns {boolean} Whether the side that the person does not play is to move. */
  get awaitsReply() {
    const { seat, view } = this;
    return typeof seat === "number" && view.turn !== seat && view.status === "ongoing";
  }

  /** @returns {boolean} */
  get hasStrayed() {
    const { moves, solution } = this;
    if (solution === null || solution.moves.length === solution.from) return false;
    return inCommon(moves, solution.moves) < moves.length;
  }

  /**
   * The known lines that pass through this position, the solution first and then the latest.
   * @returns {Line[]}
   */
  get #through() {
    const { moves, solution } = this;
    const lines = solution ? [solution, ...this.#lines] : this.#lines;
    return lines.filter((line) => inCommon(moves, line.moves) === moves.length);
  }

  /**
   * What Next would play, and what follows.
   * @returns {string[]}
   */
  get ahead() {
    const made = this.view.steps.length;
    return this.#through.find(({ moves }) => moves.length > made)?.moves.slice(made) ?? [];
  }

  /**
   * What is known of this very position.
   * @returns {Finding | undefined}
   */
  get finding() {
    const { moves } = this;
    const isDeadEnd = (/** @type {Line} */ line) =>
      line.verdict === "unsolvable" && inCommon(line.moves, moves) === line.from;
    if (this.#lines.some(isDeadEnd)) return { verdict: "unsolvable", moves: [] };
    const lines = this.#through.filter(({ from }) => from <= moves.length);
    const decided = lines.filter(({ verdict }) => verdict !== "unknown");
    const line =
      decided.find((own) => own.moves.length > moves.length) ??
      decided[0] ??
      lines.find(({ from }) => from === moves.length);
    if (!line) return undefined;
    const isReversed = (moves.length - line.from) % 2 === 1;
    const verdict = (isReversed && REVERSED[line.verdict]) || line.verdict;
    return { verdict, moves: line.moves.slice(moves.length), command: line.command };
  }

  /**
   * @param {string[]} moves Those that led to the position.
   * @param {Finding} finding
   * @returns {Line}
   */
  learn(moves, finding) {
    const line = { ...finding, moves: [...moves, ...finding.moves], from: moves.length };
    this.#lines.unshift(line);
    return line;
  }

  /**
   * Puts these moves in place of those made, as one action that can be undone.
   * @param {string[]} moves
   */
  async goTo(moves) {
    if (`${moves}` !== `${this.moves}`) this.#earlier.push(this.moves);
    await this.replay(moves);
  }

  /** @param {string[]} moves */
  async replay(moves) {
    this.view = await this.game.view(moves);
    this.hand = new Hand(this.table, this.view);
  }

  async undo() {
    await this.replay(this.#earlier.pop() ?? this.moves);
  }

  /** Takes back a move or, where the person has a side, theirs and its answer. */
  async back() {
    await this.goTo(this.moves.slice(0, -1));
    if (this.awaitsReply) await this.replay(this.moves.slice(0, -1));
  }

  /** Goes to where the solution was left. */
  async rejoin() {
    const { moves, from } = this.solution ?? { moves: [], from: 0 };
    await this.goTo(moves.slice(0, Math.max(from, inCommon(this.moves, moves))));
  }

  /**
   * Makes the person's own move.
   * @param {Option} option
   */
  async play({ text, ends }) {
    const { table, view } = this;
    if (table.twoPlayers) this.seat ??= view.turn === 0 ? 0 : 1;
    await this.goTo([...this.moves, text]);
    // The one piece that does all the walking need not be picked up for each step.
    const kind = ends && this.view.contents[ends[1]];
    const isWalker = (/** @type {View} */ { options, contents }) =>
      options.every((own) => own.ends && contents[own.ends[0]] === kind) &&
      contents.filter((own) => own === kind).length === 1;
    const walks = !table.twoPlayers && isWalker(view) && isWalker(this.view);
    if (ends && walks && this.view.status === "ongoing") this.hand.walk(ends[1]);
  }

  /**
   * The steps that bring a block nearer and nearer to where it is wanted.
   * @param {number} cell
   * @param {Shift} wanted
   * @returns {Promise<{moves: string[], arrives: boolean}>}
   */
  async glide(cell, [x, y]) {
    const [kind, moves] = [this.view.contents[cell], this.moves];
    for (let { view } = this; ; view = await this.game.view(moves)) {
      const steps = new Hand(this.table, view).movesFrom(view.contents.indexOf(kind));
      const misses = steps.map(({ shift }) => Math.hypot(x - shift[0], y - shift[1]));
      const step = steps[misses.indexOf(Math.min(...misses))];
      const miss = Math.hypot(x, y);
      if (!step || Math.min(...misses) >= miss) return { moves, arrives: miss < PITCH / 2 };
      moves.push(step.option.text);
      [x, y] = between({ x: step.shift[0], y: step.shift[1] }, { x, y });
    }
  }
}
