// What goes on a board: pieces, arrows and marks.

import { shape } from "./dom.js";

export const PITCH = 40;

/**
 * One element for each piece, under its first cell. A block is one piece.
 * @param {{cells: Place[], kinds: Kind[], grid: {isHex: boolean}}} table
 * @param {Content[]} contents
 * @returns {Map<number, SVGElement>}
 */
export function pieceShapes({ cells, kinds, grid }, contents) {
  const shapes = new Map();
  contents.forEach((kind, cell) => {
    if (kind === null) return;
    const { x, y } = cells[cell];
    if (!kinds[kind].isBlock) shapes.set(cell, shape("use", { href: `#piece-${kind}`, x, y }));
    else if (contents.indexOf(kind) === cell) {
      const own = cells.filter((_, other) => contents[other] === kind);
      shapes.set(cell, blockShape(own, kinds[kind], grid.isHex));
    }
  });
  return shapes;
}

/**
 * Small shapes from cell to cell, which a thick outline rounds and joins.
 * @param {Place[]} places
 * @param {Kind} kind
 * @param {boolean} isHex
 * @returns {SVGElement}
 */
function blockShape(places, { colour, ink, symbol }, isHex) {
  const covered = new Set(places.map(({ row, column }) => `${row} ${column}`));
  const outline = places.map(({ x, y, row, column }) => {
    const [right, down, across] = [
      `${row} ${column + 1}`,
      `${row + 1} ${column}`,
      `${row + 1} ${column + 1}`,
    ].map((place) => covered.has(place));
    const parts = isHex
      ? ["h0", right && "h40", down && "l-20 35", across && "l20 35"]
      : [
          right ? "m-10-10h60v20h-60z" : "m-10-10h20v20h-20z",
          down && "m-10-10h20v60h-20z",
          right && down && across && "h40v40h-40z",
        ];
    return parts.map((own) => (own ? `M${x} ${y}${own}` : "")).join("");
  });
  const [d, block] = [outline.join(""), shape("g", { class: "block" })];
  block.setAttribute("stroke-width", isHex ? "30" : "13");
  block.append(
    shape("path", { d, class: "shadow" }),
    shape("path", { d, fill: colour, stroke: colour }),
    writing(places[0], symbol, { fill: ink }),
  );
  return block;
}

/**
 * @param {{x: number, y: number}} place
 * @param {string} text
 * @param {Record<string, string>} attributes
 * @returns {SVGElement}
 */
export function writing({ x, y }, text, attributes) {
  return shape("text", { x, y: y + 6, ...attributes }, text);
}

/**
 * @param {{x: number, y: number}} place
 * @param {string} name Its class.
 * @returns {SVGElement}
 */
export function ring({ x, y }, name) {
  return shape("circle", { class: name, cx: x, cy: y, r: 18 });
}

/**
 * The way that a move goes. A block's is drawn from its middle.
 * @param {Table} table
 * @param {Content[]} contents
 * @param {[number, number]} ends
 * @param {"trail" | "hint"} name A trail is of the move that led here, and a hint of one to come.
 * @returns {SVGElement}
 */
export function moveShape(table, contents, ends, name) {
  const [from, to] = ends.map((cell) => table.cells[cell]);
  const anchor = ends[name === "trail" ? 1 : 0];
  if (from === to) return ring(to, `${name} spot`);
  const group = shape("g", { class: name });
  if (contents[anchor] === null || table.numbers) {
    group.append(ring(from, `${name} spot`), ring(to, `${name} spot`));
    return group;
  }
  const body = bodyOf(table, contents, anchor).map((cell) => table.cells[cell]);
  const [right, down] = /** @type {const} */ (["x", "y"]).map(
    (axis) =>
      body.reduce((sum, place) => sum + place[axis], 0) / body.length - table.cells[anchor][axis],
  );
  // It keeps clear of the symbol on the piece, at whichever end that stands.
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const points = (name === "trail" ? [0, length - 16] : [12, length - 4]).map((along) => [
    from.x + right + ((to.x - from.x) * along) / length,
    from.y + down + ((to.y - from.y) * along) / length,
  ]);
  const d = `M${points.join("L")}`;
  group.append(
    shape("path", { d, class: "halo" }),
    shape("path", { d, "marker-end": "url(#head)" }),
  );
  return group;
}

/**
 * The cells of the piece that covers this one.
 * @param {{kinds: Kind[]}} table
 * @param {Content[]} contents
 * @param {number} cell
 * @returns {number[]}
 */
export function bodyOf({ kinds }, contents, cell) {
  const kind = contents[cell];
  if (kind === null || !kinds[kind].isBlock) return [cell];
  return [...contents.keys()].filter((other) => contents[other] === kind);
}

/**
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 * @returns {Shift}
 */
export function between(from, to) {
  return [to.x - from.x, to.y - from.y];
}

/**
 * Slides each piece in from where one of its kind has just left.
 * @param {Table} table
 * @param {Map<number, SVGElement>} shapes
 * @param {Content[]} before
 * @param {Content[]} after
 * @param {[number, number]} ends
 */
export function slideIn({ cells, kinds }, shapes, before, after, [from, to]) {
  if (from === to || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [cell, piece] of shapes) {
    const kind = after[cell];
    const isBlock = kind !== null && kinds[kind].isBlock;
    if (!isBlock && before[cell] === kind) continue;
    const left = before.findIndex(
      (own, other) => own === kind && (isBlock || after[other] !== own),
    );
    const source = cell === to && before[from] === kind ? from : left;
    if (source < 0 || source === cell) continue;
    const [x, y] = between(cells[cell], cells[source]);
    piece.animate({ translate: [`${x}px ${y}px`, "0 0"] }, { duration: 220, easing: "ease-out" });
  }
}
