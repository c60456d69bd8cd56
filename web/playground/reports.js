// Shows the value of each move, and the review of a game.

import { byId, element, part, shape } from "../table/dom.js";
import { writing } from "../table/shapes.js";
import { SIDE_NAMES } from "../table/words.js";

/** @import { Session } from "../table/session.js" */

/** @type {[verdicts: Verdict[], sign: string, name: string, forOne: string, forTwo: string][]} */
const VALUES = [
  [["solved", "win"], "✓", "good", "Can still be solved", "Wins"],
  [["draw"], "=", "even", "", "Draws"],
  [["unknown", "no-win"], "?", "open", "Undecided", "Undecided"],
  [["unsolvable", "loss"], "✗", "bad", "Cannot be solved", "Loses"],
];

/** A longer list says less than the board does. */
const MAX_LISTED = 16;

/**
 * @param {Session} session
 * @param {Results["hints"]} hints
 * @param {(option: Option) => void} play
 * @returns {string} A summary, which is the key to the signs too.
 */
export function showValues({ table, view }, { hints, threat = [] }, play) {
  const groups = VALUES.map(([verdicts, sign, name, forOne, forTwo]) => {
    const moves = hints.filter(({ verdict }) => verdicts.includes(verdict)).map(({ move }) => move);
    const options = view.options.filter(({ text }) => moves.includes(text));
    return { sign, name, words: table.twoPlayers ? forTwo : forOne, options };
  }).filter(({ options }) => options.length > 0);
  const marks = groups.flatMap(({ sign, name, options }) =>
    options.flatMap(({ ends }) => {
      if (!ends) return [];
      const [from, to] = ends.map((cell) => table.cells[cell]);
      const place = { x: from.x * 0.35 + to.x * 0.65, y: from.y * 0.35 + to.y * 0.65 };
      const mark = shape("g", { class: `value ${name}` });
      mark.append(
        shape("path", { d: `M${from.x} ${from.y}L${place.x} ${place.y}` }),
        shape("circle", { cx: place.x, cy: place.y, r: from === to ? 13 : 9 }),
        writing({ ...place, y: place.y - 1.5 }, sign, {}),
      );
      return [mark];
    }),
  );
  byId("notes", SVGElement).replaceChildren(...marks);
  const lists = groups.map(({ sign, name, words, options }) => {
    const buttons = options
      .slice(0, MAX_LISTED)
      .map((own) => element("button", { onclick: () => play(own) }, own.text));
    const more = options.length > MAX_LISTED ? `and ${options.length - MAX_LISTED} more` : "";
    return element(
      "div",
      { className: "chips" },
      element("b", { className: name }, `${sign} ${words}`),
      ...buttons,
      more,
    );
  });
  const danger =
    threat.length > 0 ? `${SIDE_NAMES[1 - view.turn]} threatens ${threat.join(" ")}.` : "";
  part("values").replaceChildren(...lists, ...(danger ? [element("p", {}, danger)] : []));
  return groups.map(({ sign, words, options }) => `${sign} ${words}: ${options.length}.`).join(" ");
}

/**
 * @param {{table: Table, view: View}} game
 * @param {Results["review"]} review
 * @param {(made: number) => void} goTo
 * @returns {string} A summary.
 */
export function showReview({ table, view }, { positions, mistakes }, goTo) {
  const items = mistakes.map(({ ply, move, better }) => {
    const side = SIDE_NAMES[(view.turn + view.steps.length - ply + 1) % 2];
    const harm = positions[ply].verdict === "win" ? "loses" : "gives up the win";
    const what = table.twoPlayers ? `by ${side.toLowerCase()} ${harm}` : "leaves no solution";
    const instead = better ? `Better was ${better}.` : "It was solved before.";
    const button = element("button", { onclick: () => goTo(ply - 1) }, `${ply}. ${move}`);
    return element("li", {}, button, ` ${what}. ${instead}`);
  });
  part("mistakes").replaceChildren(...items);
  const open = positions.filter(({ verdict }) => verdict === "unknown").length;
  const count =
    ["No mistake was", "One mistake was"][mistakes.length] ?? `${mistakes.length} mistakes were`;
  return open > 0
    ? `${count} proved. Undecided: ${open} of ${positions.length} positions.`
    : `${count} made.`;
}
