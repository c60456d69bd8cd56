// Runs of stones and renju's bans, as src/model/ban.rs defines them. A test compares the two.

/** Tries stones of one side on a copy of a position. */
export class Referee {
  /**
   * @param {LineRules} rules
   * @param {Content[]} contents
   * @param {number} side
   */
  constructor(rules, contents, side) {
    this.rules = rules;
    this.contents = [...contents];
    this.side = side;
  }

  /**
   * Whether a stone on this cell, there already or not, is part of a winning line.
   * @param {number} cell
   * @returns {boolean}
   */
  winsAt(cell) {
    return this.rules.axes.some((axis) => this.#winsAlong(cell, axis));
  }

  /**
   * The empty cells on which this side would win at once.
   * @returns {number[]}
   */
  winningCells() {
    return [...this.contents.keys()].filter((c) => this.contents[c] === null && this.winsAt(c));
  }

  /**
   * The ban on an empty cell, if any.
   * @param {number} cell
   * @returns {Ban | null}
   */
  ban(cell) {
    const { axes, sides } = this.rules;
    const { bans } = sides[this.side];
    if (bans.length === 0 || this.winsAt(cell)) return null;
    if (axes.some((axis) => this.#run(cell, axis).length > 5)) return "overline";
    return this.#withStone(cell, () => {
      const fours = axes.reduce((sum, axis) => sum + this.#fours(cell, axis), 0);
      if (bans.includes("double-four") && fours >= 2) return "double-four";
      return bans.includes("double-three") && this.#hasTwoThrees(cell) ? "double-three" : null;
    });
  }

  /**
   * @param {number} cell
   * @returns {boolean}
   */
  #hasTwoThrees(cell) {
    const threes = this.rules.axes
      .filter((axis) => this.#fours(cell, axis) === 0)
      .map((axis) =>
        this.#run(cell, axis).openEnds.filter((end) =>
          this.#withStone(end, () => this.#isStraightFour(cell, axis)),
        ),
      )
      .filter((ends) => ends.length > 0);
    if (threes.length < 2) return false;
    /** @param {number} end */
    const isAllowed = (end) => !this.winsAt(end) && this.ban(end) === null;
    return threes.filter((ends) => ends.some(isAllowed)).length >= 2;
  }

  /** @type {(cell: number, axis: Axis) => number} */
  #fours = (cell, axis) => (this.#isStraightFour(cell, axis) ? 1 : this.#winningEnds(cell, axis));

  /** @type {(cell: number, axis: Axis) => boolean} */
  #isStraightFour = (cell, axis) =>
    this.#run(cell, axis).length === 4 && this.#winningEnds(cell, axis) === 2;

  /** @type {(cell: number, axis: Axis) => number} */
  #winningEnds = (cell, axis) =>
    this.#run(cell, axis).openEnds.filter((end) => this.#winsAlong(end, axis)).length;

  /** @type {(cell: number, axis: Axis) => boolean} */
  #winsAlong = (cell, axis) => {
    const surplus = this.#run(cell, axis).length - this.rules.length;
    return surplus === 0 || (surplus > 0 && this.rules.sides[this.side].longerWins);
  };

  /**
   * The run that a stone on this cell belongs to.
   * @param {number} cell
   * @param {Axis} axis
   * @returns {{length: number, openEnds: number[]}}
   */
  #run(cell, axis) {
    let length = 1;
    const openEnds = [];
    for (const neighbour of axis) {
      let next = neighbour[cell];
      for (; next !== null && this.contents[next] === this.side; next = neighbour[next]) length++;
      if (next !== null && this.contents[next] === null) openEnds.push(next);
    }
    return { length, openEnds };
  }

  /**
   * @template T
   * @param {number} cell
   * @param {() => T} judge
   * @returns {T}
   */
  #withStone(cell, judge) {
    this.contents[cell] = this.side;
    const judgement = judge();
    this.contents[cell] = null;
    return judgement;
  }
}
