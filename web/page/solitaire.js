// One-player puzzles, played from their grounded moves.

/**
 * @param {Data} data
 * @param {SolitaireRules} rules
 * @returns {Game}
 */
export function solitaire(data, { steps, goal }) {
  /** @param {Position} position */
  const isSolved = ({ contents }) => {
    const { pieces, ofKind, onOneOf, exactly } = goal;
    return (
      (pieces === undefined || contents.filter((kind) => kind !== null).length === pieces) &&
      (!ofKind || contents.filter((kind) => kind === ofKind[0]).length === ofKind[1]) &&
      (!onOneOf || onOneOf.some((cell) => contents[cell] !== null)) &&
      (!exactly || exactly.every((kind, cell) => contents[cell] === kind))
    );
  };

  /** @param {Position} position */
  const legal = ({ contents }) =>
    [...steps.keys()].filter((move) =>
      steps[move].changes.every(([cell, before]) => contents[cell] === before),
    );

  return {
    legal,
    ends: (move) => [steps[move].from, steps[move].to],
    text: (move) => steps[move].text,
    continues: (previous, next) =>
      steps[previous].jump && steps[next].jump && steps[previous].to === steps[next].from,

    play(position, move) {
      const contents = [...position.contents];
      for (const [cell, , after] of steps[move].changes) contents[cell] = after;
      return { ...position, contents };
    },

    judge(position) {
      const count = position.contents.filter((kind) => kind !== null).length;
      const noun = data.kinds.length === 1 ? data.kinds[0].name : "piece";
      const left = `${count} ${noun}${count === 1 ? "" : "s"}`;
      const marks = { decisive: [], forbidden: [] };
      if (isSolved(position)) return { mood: "won", text: "Solved!", ...marks };
      if (legal(position).length > 0)
        return { mood: "open", text: `${left} on the board`, ...marks };
      return { mood: "lost", text: `No move left, with ${left}`, ...marks };
    },
  };
}
