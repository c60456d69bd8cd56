// How a game stands, in words. Nothing is claimed that is not known of this very position.

/** @import { Session } from "./session.js" */

export const SIDE_NAMES = ["Black", "White"];

/** @type {Record<Ban, string>} */
export const BAN_SIGNS = { overline: "6+", "double-four": "44", "double-three": "33" };

/**
 * @param {Table} table
 * @param {Content[]} contents
 * @returns {number} The pieces that the goal counts, a block being one.
 */
export function piecesLeft({ kinds }, contents) {
  const counts = (/** @type {Content} */ kind, /** @type {number} */ cell) =>
    kind !== null &&
    kinds[kind].isCounted &&
    (!kinds[kind].isBlock || contents.indexOf(kind) === cell);
  return contents.filter(counts).length;
}

/**
 * @param {Session} session
 * @returns {[text: string, mood: "won" | "lost" | "open"]}
 */
export function statusWords({ table, view, seat, finding }) {
  const count = piecesLeft(table, view.contents);
  const left = table.noun && `${count} ${table.noun[count === 1 ? 0 : 1]}`;
  switch (view.status) {
    case "solved":
      return ["Solved!", "won"];
    case "draw":
      return ["A draw", "open"];
    case "stuck": {
      const mood = finding?.verdict === "solved" ? "won" : "lost";
      return [left ? `No move left, with ${left}` : "No move left", mood];
    }
    case "ongoing":
      if (table.twoPlayers) return [`${SIDE_NAMES[view.turn]} to move`, "open"];
      if (finding?.verdict === "unsolvable") return ["No solution", "lost"];
      return [left ? `${left} on the board` : "Your move", "open"];
    default: {
      const [winner, { foul }] = [view.status === "black-wins" ? 0 : 1, view];
      const why = foul ? `: ${table.cells[foul.cell].name} is forbidden (${foul.ban})` : "";
      return [`${SIDE_NAMES[winner]} wins${why}`, seat === 1 - winner ? "lost" : "won"];
    }
  }
}

/**
 * @param {Session} session
 * @returns {string}
 */
export function guidanceWords(session) {
  const { table, view, hand, solution, finding } = session;
  const made = view.steps.length;
  if (hand.choices.length > 0) return "Which move?";
  if (hand.held !== null && !hand.isWalking)
    return `Where should ${table.cells[hand.held].name} go?`;
  if (session.awaitsReply) {
    return `You play ${SIDE_NAMES[1 - view.turn]}. Next makes ${SIDE_NAMES[view.turn]}'s move.`;
  }
  if (view.options.some(({ ends }) => !ends)) return "Every empty cell is forbidden, so pass.";
  const isStep = solution && !session.hasStrayed && solution.from < made;
  if (isStep && made <= solution.moves.length) {
    return `Step ${made - solution.from} of ${solution.moves.length - solution.from}.`;
  }
  if (view.status !== "ongoing") return "";
  const isSpot = view.options.every(({ ends }) => ends?.[0] === ends?.[1]);
  const how = made > 0 ? "" : isSpot ? "Pick a cell." : "Pick a piece, then where it goes.";
  const isNew = solution?.from === made && !session.hasStrayed;
  const known = isNew && solution.headline ? solution.headline : verdictWords(view, finding);
  if (isNew && solution.moves.length > made) {
    const isProved = ["solved", "win", "loss"].includes(solution.verdict);
    return `${known} ${isProved ? "Next shows how." : "Next plays the best move found."}`;
  }
  return (made === 0 && finding?.command) || !known ? how : known;
}

/**
 * @param {View} view
 * @param {Finding | undefined} finding
 * @returns {string}
 */
export function verdictWords({ turn }, finding) {
  switch (finding?.verdict) {
    case "solved":
      return "It can be solved from here.";
    case "unsolvable":
      return "It cannot be solved from here.";
    case "win":
      return `${SIDE_NAMES[turn]} can force a win.`;
    case "loss":
      return `${SIDE_NAMES[1 - turn]} can force a win.`;
    case "draw":
      return "Neither side can force a win.";
    default:
      return finding?.command ? "This page cannot tell how it stands. The command below can." : "";
  }
}

/**
 * @param {View} view
 * @returns {string} What the signs on the board mean.
 */
export function banWords({ forbidden }) {
  const bans = [...new Set(forbidden.map(([, ban]) => ban))];
  const signs = bans.map((ban) => `${BAN_SIGNS[ban]} (${ban})`);
  return bans.length > 0 ? `Forbidden cells are marked ${signs.join(" and ")}.` : "";
}
