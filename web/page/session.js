// A game in progress: the moves made, the piece in hand, and the way back.

import { strategyMove } from "./strategy.js";

export class Session {
  /** @type {Move[]} */
  moves = [];
  /** @type {number | null} */
  held = null;
  /**
   * The moves to choose from, when several have the two ends that were picked.
   * @type {Move[]}
   */
  choices = [];
  /** @type {Move[][]} */
  #earlier = [];

  /**
   * @param {Data} data
   * @param {Game} game
   */
  constructor(data, game) {
    this.data = data;
    this.game = game;
    this.position = data.start;
    /** Each position of the solution, so that a player who strays back onto it can go on. */
    this.milestones = [this.#key()];
    for (const move of data.solution) {
      this.position = game.play(this.position, move);
      this.milestones.push(this.#key());
    }
    this.position = data.start;
  }

  /** @returns {boolean} */
  get canUndo() {
    return this.#earlier.length > 0;
  }

  /**
   * How many of the moves made are the solution's first.
   * @returns {number}
   */
  get agreed() {
    const strayed = this.moves.findIndex((move, index) => move !== this.data.solution[index]);
    return strayed < 0 ? this.moves.length : strayed;
  }

  /**
   * The move that the solution or the strategy makes here.
   * @returns {Move | undefined}
   */
  get advice() {
    const { data, game, moves, position } = this;
    if (game.legal(position).length === 0) return undefined;
    if (this.agreed === moves.length) return data.solution[moves.length];
    if (data.strategy) return strategyMove(data, game, moves);
    return data.solution[this.milestones.lastIndexOf(this.#key())];
  }

  /**
   * The cells on which the piece in hand can land.
   * @returns {number[]}
   */
  get landings() {
    return this.#legalWhere((from) => from === this.held).map((move) => this.game.ends(move)[1]);
  }

  /**
   * Puts these moves in place of those made, as one action that can be undone.
   * @param {Move[]} moves
   */
  goTo(moves) {
    if (moves.join() !== this.moves.join()) this.#earlier.push(this.moves);
    this.#replay(moves);
  }

  undo() {
    this.#replay(this.#earlier.pop() ?? this.moves);
  }

  /** Makes the advised move or, where there is none, goes back to the solution. */
  step() {
    const { advice, moves } = this;
    this.goTo(advice === undefined ? moves.slice(0, this.agreed) : [...moves, advice]);
  }

  /**
   * Makes the player's own move. With a strategy, the page answers it.
   * @param {Move} move
   */
  play(move) {
    this.goTo([...this.moves, move]);
    const answer = this.data.strategy ? this.advice : undefined;
    if (answer !== undefined) this.#replay([...this.moves, answer]);
  }

  /**
   * A click: picks a piece up, puts it down, or places a stone.
   * @param {number} cell
   */
  pick(cell) {
    const { held } = this;
    let fitting = this.#legalWhere((from, to) => from === held && to === cell);
    this.held = null;
    this.choices = [];
    if (fitting.length === 0 && held !== cell) {
      if (this.#legalWhere((from, to) => from === cell && to !== cell).length > 0) this.held = cell;
      else
        fitting = this.#legalWhere((from, to) => to === cell && (held === null || from === cell));
    }
    if (fitting.length === 1) this.play(fitting[0]);
    else this.choices = fitting;
  }

  /** @param {Move[]} moves */
  #replay(moves) {
    this.moves = moves;
    this.position = moves.reduce((before, move) => this.game.play(before, move), this.data.start);
    this.held = null;
    this.choices = [];
  }

  /**
   * @param {(from: number, to: number) => boolean} fits
   * @returns {Move[]}
   */
  #legalWhere(fits) {
    return this.game.legal(this.position).filter((move) => fits(...this.game.ends(move)));
  }

  /** @returns {string} */
  #key() {
    return this.position.contents.join();
  }
}
