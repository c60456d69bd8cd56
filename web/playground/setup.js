// Sets up a position by taps and strokes.

import { Board } from "../table/board.js";
import { kindName } from "../table/display.js";
import { byId, part, write } from "../table/dom.js";
import { pieceShapes, writing } from "../table/shapes.js";
import { columnName, placesOf } from "./draft.js";
import { showPalette, square } from "./palette.js";

/** @import { Draft } from "./draft.js" */
/** @import { Brush } from "./palette.js" */

const LONGEST_SIDE = 32;

export class Setup {
  /** @type {Draft} */
  draft = { rows: [], targets: [], turn: null };
  /** @type {Table | null} */
  #table = null;
  /** @type {Place[]} */
  #places = [];
  /** @type {Brush[]} */
  #brushes = [];
  /** @type {Brush} */
  #brush = 0;
  /** @type {Draft[]} */
  #earlier = [];
  /**
   * The stroke under way: whether it puts its brush down or takes it up, and where it has got to.
   * @type {{puts: boolean, last: Place} | null}
   */
  #stroke = null;

  /** @param {(draft: Draft) => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.board = new Board(byId("canvas", SVGSVGElement), {
      tap: (cell) =>
        this.#change(() => this.#paint(this.#places[cell], !this.#has(this.#places[cell]))),
      grips: () => !this.#swaps(),
      drag: (start, _, over) => this.#draw(start, over),
      drop: (start, _, over) => this.#lift(start, over),
    });
    /** @type {Record<string, () => void>} */
    const actions = {
      clear: () => this.fill("empty"),
      fill: () => this.fill(this.#brush),
      "fewer-columns": () => this.#resize(0, -1),
      "more-columns": () => this.#resize(0, 1),
      "fewer-rows": () => this.#resize(-1, 0),
      "more-rows": () => this.#resize(1, 0),
      turn: () =>
        this.#change(() => Object.assign(this.draft, { turn: Number(part("turn").dataset.other) })),
      revert: () => {
        this.draft = this.#earlier.pop() ?? this.draft;
        this.#show();
        onChange(this.draft);
      },
    };
    for (const [id, action] of Object.entries(actions)) part(id).addEventListener("click", action);
  }

  /** Forgets the last puzzle's brush and changes. */
  reset() {
    this.#brush = 0;
    this.#earlier = [];
  }

  /**
   * @param {Table} table
   * @param {Draft} draft
   * @param {{turn: number, marksGoal: boolean}} facts
   */
  open(table, draft, { turn, marksGoal }) {
    const canReshape = !table.grid.isHex && !table.markup.goal;
    /** @type {Brush[]} */
    const others = [];
    if (table.kinds.length > 1) others.push("empty");
    if (canReshape) others.push("gap");
    if (marksGoal) others.push("goal");
    const kinds = [...table.kinds.keys()];
    this.#brushes = kinds.length > 3 ? [...others, ...kinds] : [...kinds, ...others];
    if (!this.#brushes.includes(this.#brush)) this.#brush = 0;
    this.#table = table;
    if (!this.#stroke) this.draft = draft;
    write("setup-title", table.title);
    write("setup-goal", table.goal);
    write("turn", `${turn === 0 ? "Black" : "White"} to move`);
    part("turn").dataset.other = `${1 - turn}`;
    part("turn").hidden = !table.twoPlayers;
    part("fill").hidden = table.kinds.length > 1;
    part("sizes").hidden = !canReshape;
    this.#show();
  }

  /** @returns {boolean} */
  get isBare() {
    return this.#places.every((place) => this.#kindAt(place) === null);
  }

  /** @param {Brush} brush */
  fill(brush) {
    const symbol = this.#symbol(typeof brush === "number" || brush === "empty" ? brush : 0);
    const filled = (/** @type {string} */ own) => (own === this.#symbol("gap") ? own : symbol);
    this.#change(() => {
      this.draft.rows = this.draft.rows.map((row) => row.map(filled));
      this.#brush = 0;
    });
  }

  /** @param {() => void} edit */
  #change(edit) {
    this.#earlier.push(structuredClone(this.draft));
    edit();
    this.#show();
    this.onChange(this.draft);
  }

  /** @type {(brush: Brush) => string} */
  #symbol = (brush) => {
    const { kinds, grid } = /** @type {Table} */ (this.#table);
    return typeof brush === "number"
      ? kinds[brush].symbol
      : brush === "gap"
        ? grid.none
        : grid.empty;
  };

  /** @type {(place: Place) => Content} */
  #kindAt = ({ row, column }) => {
    const kind =
      this.#table?.kinds.findIndex(({ symbol }) => symbol === this.draft.rows[row][column]) ?? -1;
    return kind < 0 ? null : kind;
  };

  /** @type {(place: Place) => boolean} */
  #has = ({ row, column }) =>
    this.#brush === "goal"
      ? this.draft.targets.includes(`${row} ${column}`)
      : this.draft.rows[row][column] === this.#symbol(this.#brush);

  /** @returns {boolean} Whether the brush is a piece that the goal's picture has just once. */
  #swaps() {
    const [table, brush] = [this.#table, this.#brush];
    return typeof brush === "number" && table?.markup.goal?.split(`"#piece-${brush}"`).length === 2;
  }

  /**
   * @param {Place} place
   * @param {boolean} puts
   */
  #paint({ row, column }, puts) {
    const [{ rows, targets }, key] = [this.draft, `${row} ${column}`];
    if (this.#brush === "goal" || this.#brush === "gap")
      this.draft.targets = targets.filter((own) => own !== key);
    if (this.#brush === "goal") {
      if (puts && rows[row][column] !== this.#symbol("gap")) this.draft.targets.push(key);
      return;
    }
    if (this.#swaps() && typeof this.#brush === "number") {
      const old = this.#places.find(this.#has);
      if (old) rows[old.row][old.column] = rows[row][column];
      rows[row][column] = this.#symbol(this.#brush);
      this.#brush = (this.#brush + 1) % (this.#table?.kinds.length ?? 1);
      return;
    }
    // A stroke goes round the board's gaps.
    if (this.#stroke && this.#brush !== "gap" && rows[row][column] === this.#symbol("gap")) return;
    rows[row][column] = this.#symbol(puts ? this.#brush : "empty");
  }

  /**
   * A stroke with a block draws it anew.
   * @param {number} start
   * @param {number | null} over
   */
  #draw(start, over) {
    if (!this.#stroke) {
      this.#earlier.push(structuredClone(this.draft));
      const isBlock = typeof this.#brush === "number" && this.#table?.kinds[this.#brush].isBlock;
      for (const place of isBlock ? this.#places.filter(this.#has) : []) this.#paint(place, false);
      this.#stroke = { puts: !this.#has(this.#places[start]), last: this.#places[start] };
    }
    const { puts, last } = this.#stroke;
    const next = over === null ? last : this.#places[over];
    // A quick finger skips cells.
    const span = Math.hypot(next.x - last.x, next.y - last.y);
    const detour = (/** @type {Place} */ { x, y }) =>
      Math.hypot(x - last.x, y - last.y) + Math.hypot(x - next.x, y - next.y) - span;
    for (const place of this.#places.filter((own) => detour(own) < 1)) this.#paint(place, puts);
    this.#stroke.last = next;
    this.#show();
  }

  /**
   * @param {number} start
   * @param {number | null} over
   */
  #lift(start, over) {
    this.#draw(start, over);
    this.#stroke = null;
    const [kinds, brush] = [this.#table?.kinds ?? [], this.#brush];
    const free = kinds.findIndex(
      ({ isBlock, symbol }) => isBlock && !this.draft.rows.flat().includes(symbol),
    );
    if (typeof brush === "number" && kinds[brush].isBlock && free >= 0) this.#brush = free;
    this.#show();
    this.onChange(this.draft);
  }

  /**
   * @param {number} down
   * @param {number} across
   */
  #resize(down, across) {
    const { rows } = this.draft;
    const [height, width] = [rows.length + down, rows[0].length + across];
    if (
      Math.min(height, width) < 1 ||
      (down + across > 0 && Math.max(height, width) > LONGEST_SIDE)
    )
      return;
    const at = (/** @type {number} */ row) =>
      Array.from({ length: width }, (_, column) => rows[row]?.[column] ?? this.#symbol("empty"));
    this.#change(() =>
      Object.assign(this.draft, { rows: Array.from({ length: height }, (_, row) => at(row)) }),
    );
  }

  #show() {
    const [table, { rows, targets }] = [this.#table, this.draft];
    if (!table) return;
    const { isHex, none } = table.grid;
    const places = placesOf(table, this.draft);
    this.#places = places;
    const contents = places.map(this.#kindAt);
    const isGap = (/** @type {Place} */ { row, column }) => rows[row][column] === none;
    const label = { class: "coordinate" };
    byId("drafted", SVGElement).replaceChildren(
      ...places.map((place) => square(place, isGap(place) ? "gap" : "tile", isHex)),
      ...places
        .filter(({ row, column }) => targets.includes(`${row} ${column}`))
        .map((place) => square(place, "goal", isHex)),
      ...pieceShapes({ ...table, cells: places }, contents).values(),
      ...places
        .filter(({ row }) => !isHex && row === 0)
        .map(({ x, column }) => writing({ x, y: 9 }, columnName(column), label)),
      ...places
        .filter(({ column }) => !isHex && column === 0)
        .map(({ y, name }) => writing({ x: 11, y }, name.slice(1), label)),
    );
    const [right, bottom] = [places.map(({ x }) => x), places.map(({ y }) => y)];
    this.board.lay(places, [Math.max(...right) + 32, Math.max(...bottom) + 24]);
    this.board.label((cell) => {
      const kind = contents[cell];
      return kind !== null
        ? kindName(table.kinds, kind)
        : isGap(places[cell])
          ? "no cell"
          : "empty";
    });
    write("advice", this.#advice(table));
    part("revert").setAttribute("aria-disabled", `${this.#earlier.length === 0}`);
    showPalette(table, this.#brushes, this.#brush, (brush) => {
      this.#brush = brush;
      this.#show();
    });
  }

  /** @type {(table: Table) => string} */
  #advice = ({ kinds }) => {
    const brush = this.#brush;
    if (brush === "goal") return "Tap the cells that the goal asks for.";
    if (brush === "gap") return "Tap a cell to take it off the board, or to put it back.";
    if (brush === "empty") return "Tap the pieces to take away.";
    if (kinds[brush].isBlock)
      return `Drag over the cells of ${kindName(kinds, brush)}, or tap each.`;
    if (this.#swaps()) return `Tap the cell where ${kindName(kinds, brush)} stands.`;
    if (kinds.length > 1)
      return `Tap the cells for “${kindName(kinds, brush)}”, or pick another brush.`;
    return `Tap each cell that holds a ${kinds[brush].name}, then press Solve.`;
  };
}
