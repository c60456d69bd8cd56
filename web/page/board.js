// Draws positions on the board, and reports the cells that are picked on it.

import { byId, shape } from "./dom.js";

/**
 * @typedef {object} Picture
 * @property {Position} position
 * @property {Judgement} judgement
 * @property {number | null} held The cell of the piece in hand.
 * @property {number[]} offered The cells that can be picked next.
 * @property {number[]} numbered The stones placed so far, in order.
 * @property {[from: number, to: number] | null} last The ends of the last move.
 * @property {boolean} slides Whether that move has just been made.
 */

/** @type {Record<Ban, string>} */
const BAN_SIGNS = { overline: "6+", "double-four": "44", "double-three": "33" };

/** @type {Record<string, [number, number] | undefined>} */
const ARROW_KEYS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Board {
  /**
   * @param {Data} data
   * @param {(cell: number) => void} pick
   */
  constructor(data, pick) {
    this.data = data;
    this.targets = data.cells.map(({ name, x, y }, cell) => {
      const tabindex = cell === data.cells.length >> 1 ? 0 : -1;
      const target = shape("circle", { cx: x, cy: y, r: 20, role: "button", tabindex });
      target.dataset.cell = name;
      // A click leaves the focus alone, so that the arrow keys go on stepping.
      target.addEventListener("mousedown", (event) => event.preventDefault());
      target.addEventListener("click", () => pick(cell));
      target.addEventListener("keydown", (event) => {
        const way = ARROW_KEYS[event.key];
        if (way) this.#moveFocus(cell, way);
        else if (event.key === "Enter" || event.key === " ") pick(cell);
        else return;
        event.preventDefault();
      });
      return target;
    });
    byId("cells", SVGGElement).append(...this.targets);
  }

  /** @param {Picture} picture */
  draw({ position, judgement, held, offered, numbered, last, slides }) {
    const { cells, kinds } = this.data;
    const bans = new Map(judgement.forbidden);
    /** @type {(cell: number, name: string) => SVGElement} */
    const ring = (cell, name) =>
      shape("circle", { class: name, cx: cells[cell].x, cy: cells[cell].y, r: 18 });
    const shapes = last === null || last[0] === last[1] ? [] : [this.#trail(last)];

    position.contents.forEach((kind, cell) => {
      const { name, x, y } = cells[cell];
      const ban = bans.get(cell);
      const holds = kind === null ? (ban ?? "empty") : kinds[kind].name;
      this.targets[cell].setAttribute("aria-label", `${name}, ${holds}`);
      if (ban) shapes.push(shape("text", { class: "ban", x, y: y + 6 }, BAN_SIGNS[ban]));
      if (kind === null) return;
      const piece = shape("use", { href: `#piece-${kind}`, x, y });
      if (slides && last?.[1] === cell) this.#slide(piece, last);
      shapes.push(piece);
      const number = numbered.indexOf(cell) + 1;
      if (number > 0)
        shapes.push(shape("text", { x, y: y + 6, fill: kinds[kind].ink }, `${number}`));
    });

    shapes.push(...offered.map((cell) => ring(cell, "offered")));
    shapes.push(...judgement.decisive.map((cell) => ring(cell, position.foul ? "foul" : "line")));
    if (held !== null) shapes.push(ring(held, "held"));
    byId("pieces", SVGGElement).replaceChildren(...shapes);
  }

  /**
   * @param {[number, number]} ends
   * @returns {SVGElement}
   */
  #trail(ends) {
    const [from, to] = ends.map((cell) => this.data.cells[cell]);
    return shape("path", { class: "trail", d: `M${from.x} ${from.y}L${to.x} ${to.y}` });
  }

  /**
   * @param {SVGElement} piece
   * @param {[number, number]} ends
   */
  #slide(piece, ends) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [from, to] = ends.map((cell) => this.data.cells[cell]);
    const start = `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
    piece.animate({ transform: [start, "none"] }, { duration: 260, easing: "ease-in-out" });
  }

  /**
   * Focuses the nearest cell in this direction.
   * @param {number} cell
   * @param {[number, number]} way
   */
  #moveFocus(cell, [right, down]) {
    const here = this.data.cells[cell];
    const distances = this.data.cells.map(({ x, y }) => {
      const ahead = (x - here.x) * right + (y - here.y) * down;
      const aside = Math.abs((x - here.x) * down + (y - here.y) * right);
      return ahead > 0 && !(right && aside) ? ahead + 2 * aside : Infinity;
    });
    const nearest = Math.min(...distances);
    if (nearest === Infinity) return;
    const next = this.targets[distances.indexOf(nearest)];
    this.targets[cell].tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  }
}
