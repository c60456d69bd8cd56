// Follows a saved strategy, as src/answer/strategy.rs describes it.

import { Referee } from "./referee.js";

/**
 * The winner's next stone, or a defence that matters. There is none once the winner has left
 * the strategy.
 * @param {Data} data
 * @param {Game} game
 * @param {Move[]} moves
 * @returns {Move | undefined}
 */
export function strategyMove({ start, rules, strategy }, game, moves) {
  if (strategy === null || rules.game !== "line") return undefined;
  const { winner, nodes } = strategy;
  /** @param {Position} position */
  const fives = ({ contents }) => new Referee(rules, contents, winner).winningCells();

  let position = start;
  let node = nodes[0];
  let run = [...node.play];
  let hasChoice = true;
  for (const cell of moves) {
    if (position.turn === winner) {
      if (run.shift() !== cell) return undefined;
    } else if (hasChoice && run.length === 0) {
      const listed = node.replies.find(([reply]) => reply === cell);
      if (listed) node = nodes[listed[1]];
      else hasChoice = false;
      run = [...(listed ? node.play : node.threat)];
    }
    position = game.play(position, cell);
  }

  const [five] = fives(position);
  if (position.turn === winner) return five ?? run[0];
  const defender = new Referee(rules, position.contents, position.turn);
  const allowed = game.legal(position).filter((cell) => defender.ban(cell) === null);
  const defences = [five, node.replies[0]?.[0], run[0], node.threat[0]];
  return defences.find((cell) => allowed.includes(cell)) ?? allowed[0];
}
