// Follows a saved strategy, as src/answer describes it.

/** @import { LaidGame } from "./game.js" */

/**
 * The winner's next move, or a defence that matters if the strategy names one. There is no finding
 * once the winner has left the strategy.
 * @param {LaidGame} game
 * @param {StrategyNode[]} nodes
 * @param {number} winner
 * @param {string[]} moves
 * @returns {Finding | null}
 */
export function followStrategy(game, nodes, winner, moves) {
  const listed = (/** @type {string | undefined} */ text) => (text ? text.split(" ") : []);
  const won = winner === 0 ? "black-wins" : "white-wins";
  const winAtOnce = (/** @type {Position} */ at) =>
    game.turns(at).find((turn) => game.statusAfter(at, turn) === won)?.text;

  let [position, node, hasChoice] = [game.rules.start, nodes[0], true];
  let run = listed(node.play);
  for (const { text, after } of game.replay(moves).steps) {
    if (position.turn === winner) {
      if (run.shift() !== text) return null;
      // The strategy says nothing of what follows a win that was passed over.
      if (winAtOnce(position)) return null;
    } else if (hasChoice && run.length === 0) {
      const next = node.replies?.[text];
      hasChoice = next !== undefined;
      node = nodes[next ?? -1] ?? node;
      run = listed(hasChoice ? node.play : node.threat);
    }
    position = after;
  }

  if (position.turn === winner) {
    const move = winAtOnce(position) ?? run[0];
    return move === undefined ? null : { verdict: "win", moves: [move] };
  }
  const defences = hasChoice && run.length === 0 ? Object.keys(node.replies ?? {}) : [];
  return { verdict: "loss", moves: defences.slice(0, 1) };
}
