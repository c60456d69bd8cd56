// Finds the move that a tap or a drag means.

import { between, bodyOf, PITCH } from "./shapes.js";

export class Hand {
  /**
   * The cell of the piece that is picked up.
   * @type {number | null}
   */
  held = null;
  /**
   * The moves to choose from, when several fit.
   * @type {Option[]}
   */
  choices = [];
  /** The piece is still held from its last move, and not by a tap. */
  isWalking = false;

  /**
   * @param {Table} table
   * @param {View} view
   */
  constructor(table, view) {
    this.table = table;
    this.view = view;
  }

  /**
   * The moves of the piece on this cell, each with the shift that it makes and the cells that can
   * be tapped for it. A move between two empty cells can be made from either.
   * @param {number | null} cell
   * @returns {{option: Option, shift: Shift, targets: number[]}[]}
   */
  movesFrom(cell) {
    const { table, view } = this;
    if (cell === null) return [];
    const body = bodyOf(table, view.contents, cell);
    return view.options.flatMap((option) => {
      if (!option.ends || option.ends[0] === option.ends[1]) return [];
      const isBackwards = option.ends[1] === cell && view.contents[option.ends[0]] === null;
      const [from, to] = isBackwards ? [...option.ends].reverse() : option.ends;
      if (!body.includes(from)) return [];
      const shift = between(table.cells[from], table.cells[to]);
      const covered = body.map((own) =>
        table.cells.findIndex((place) => `${between(table.cells[own], place)}` === `${shift}`),
      );
      return [{ option, shift, targets: covered.filter((own) => own >= 0 && !body.includes(own)) }];
    });
  }

  /**
   * Picks a piece up, puts it down, or plays on a cell.
   * @param {number} cell
   * @returns {Option | undefined}
   */
  tap(cell) {
    const held = this.isWalking && this.held === cell ? null : this.held;
    const landing = this.movesFrom(held).filter(({ targets }) => targets.includes(cell));
    this.putDown();
    if (landing.length > 0) return this.#offer(landing.map(({ option }) => option));
    const isHeld = held !== null && bodyOf(this.table, this.view.contents, held).includes(cell);
    if (!isHeld && this.movesFrom(cell).length > 0) this.held = cell;
    else if (held === null || isHeld) return this.#offer(this.#movesOn(cell));
    return undefined;
  }

  /**
   * The move that ends nearest to where a piece was let go, among those that go that way.
   * @param {number} cell
   * @param {Shift} shift
   * @returns {Option | undefined}
   */
  fling(cell, [x, y]) {
    const length = Math.hypot(x, y);
    const aimed = this.movesFrom(cell).filter(
      ({ shift }) => shift[0] * x + shift[1] * y > 0.85 * length * Math.hypot(...shift),
    );
    const misses = aimed.map(({ shift }) => Math.hypot(shift[0] - x, shift[1] - y));
    const nearest = aimed.filter((_, index) => misses[index] === Math.min(...misses));
    this.putDown();
    return length < PITCH / 2 ? undefined : this.#offer(nearest.map(({ option }) => option));
  }

  /** @param {number} cell */
  walk(cell) {
    this.held = cell;
    this.isWalking = true;
  }

  putDown() {
    this.isWalking = false;
    this.held = null;
    this.choices = [];
  }

  /**
   * @param {number} cell
   * @returns {Option[]}
   */
  #movesOn(cell) {
    const { cells, drops } = this.table;
    const spots = this.view.options.filter(({ ends }) => ends && ends[0] === ends[1]);
    const exact = spots.filter(({ ends }) => ends?.[0] === cell);
    if (exact.length > 0 || !drops || this.view.contents[cell] !== null) return exact;
    const isBelow = (/** @type {number} */ other) =>
      other > cell && cells[other].x === cells[cell].x;
    return spots.filter(({ ends }) => ends && isBelow(ends[0])).slice(0, 1);
  }

  /**
   * @param {Option[]} options
   * @returns {Option | undefined}
   */
  #offer(options) {
    if (options.length === 1) return options[0];
    this.choices = options;
    return undefined;
  }
}
