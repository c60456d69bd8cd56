// What the page can say of a position: from its answer, by a short search, or not at all.

import { findMove, findWay } from "./lookahead.js";
import { followStrategy } from "./strategy.js";

/** @import { LaidGame } from "./game.js" */

/** In milliseconds. */
const [GLANCE, REPLY] = [120, 500];

/**
 * @param {LaidGame} game
 * @param {Data} data
 * @returns {Adviser}
 */
export function pageAdviser(game, { table, rules, answer, file }) {
  const solution = answer?.verdict === "solved" ? answer.moves : [];
  const milestones = new Map(
    [rules.start, ...game.replay(solution).steps.map(({ after }) => after)]
      .map(
        ({ contents }, made) => /** @type {const} */ ([`${contents}`, () => solution.slice(made)]),
      )
      .filter(() => solution.length > 0),
  );
  const winner = answer?.verdict === "win" ? rules.start.turn : 1 - rules.start.turn;

  /** @type {(moves: string[], time: number) => Finding | null} */
  const search = (moves, time) => {
    const { position, steps } = game.replay(moves);
    if (!table.twoPlayers) {
      // Whether the fewest or the most are left is no matter of one position.
      if (rules.endings[0].test !== "holds") return null;
      return findWay(game, position, milestones, performance.now() + time);
    }
    const known = answer?.strategy ? followStrategy(game, answer.strategy, winner, moves) : null;
    if (known?.moves.length) return known;
    const found = findMove(game, position, steps.at(-1)?.ends?.[1], performance.now() + time);
    return { ...found, verdict: known?.verdict ?? found.verdict };
  };
  // The move is drawn before the search begins.
  const afterPaint = () => new Promise((resolve) => setTimeout(resolve, 40));

  return {
    async glance(moves) {
      await afterPaint();
      const found = search(moves, GLANCE);
      if (found && found.verdict !== "unknown") return found;
      const after = moves.length > 0 ? ` --after "${moves.join(" ")}"` : "";
      return { verdict: "unknown", moves: [], command: `pegstone solve ${file.name}${after}` };
    },
    async reply(moves) {
      await afterPaint();
      return search(moves, REPLY)?.moves[0];
    },
  };
}
