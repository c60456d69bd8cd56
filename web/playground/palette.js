// The brushes that set up a position.

import { kindName } from "../table/display.js";
import { element, part, shape } from "../table/dom.js";

/** @typedef {number | "empty" | "gap" | "goal"} Brush A number is a kind of piece. */

const OTHERS = { empty: ["Erase", "tile"], gap: ["No cell", "gap"], goal: ["Goal", "goal"] };

/**
 * @param {Table} table
 * @param {Brush[]} brushes
 * @param {Brush} chosen
 * @param {(brush: Brush) => void} choose
 */
export function showPalette({ kinds }, brushes, chosen, choose) {
  const palette = part("palette");
  const hadFocus = palette.contains(document.activeElement);
  const buttons = brushes.map((brush) => {
    const icon = shape("svg", { viewBox: "-20 -20 40 40", "aria-hidden": "true" });
    const isPiece = typeof brush === "number";
    icon.append(
      isPiece
        ? shape("use", { href: `#piece-${brush}` })
        : square({ x: 0, y: 0 }, OTHERS[brush][1]),
    );
    const name = isPiece ? kindName(kinds, brush) : OTHERS[brush][0];
    const words = name.replace(/^./, (first) => first.toUpperCase());
    const isPlain = !isPiece || name === kinds[brush].name;
    const button = element(
      "button",
      { onclick: () => choose(brush), ariaLabel: name },
      icon,
      isPlain ? words : "",
    );
    button.setAttribute("aria-pressed", `${brush === chosen}`);
    return button;
  });
  palette.replaceChildren(...buttons);
  const current = buttons[brushes.indexOf(chosen)];
  if (hadFocus) current.focus();
  const isOutOfSight =
    current.offsetLeft < palette.scrollLeft ||
    current.offsetLeft + current.offsetWidth > palette.scrollLeft + palette.clientWidth;
  if (isOutOfSight) palette.scrollLeft = current.offsetLeft - palette.clientWidth / 2;
}

/**
 * @param {{x: number, y: number}} place
 * @param {string} name Its class.
 * @param {boolean} [isRound]
 * @returns {SVGElement}
 */
export function square({ x, y }, name, isRound = false) {
  const frame = { x: x - 19, y: y - 19, width: 38, height: 38, rx: isRound ? 19 : 7 };
  return shape("rect", { class: name, ...frame });
}
