// Two-player games: stones are placed in turn, to make a line.

import { Referee } from "./referee.js";

const SIDE_NAMES = ["Black", "White"];

/**
 * @param {Data} data
 * @param {LineRules} rules
 * @returns {Game}
 */
export function stones(data, rules) {
  /** @param {Position} position */
  const emptyCells = ({ contents }) => [...contents.keys()].filter((c) => contents[c] === null);

  /**
   * @param {Position} position
   * @returns {Judgement}
   */
  const judge = (position) => {
    const { contents, turn, foul } = position;
    if (foul !== null) {
      const why = `${data.cells[foul.cell].name} is forbidden (${foul.ban})`;
      const text = `${SIDE_NAMES[turn]} wins: ${why}`;
      return { mood: "won", text, decisive: [foul.cell], forbidden: [] };
    }
    const referees = [turn, 1 - turn].map((side) => new Referee(rules, contents, side));
    for (const referee of referees) {
      const own = [...contents.keys()].filter((cell) => contents[cell] === referee.side);
      const decisive = own.filter((cell) => referee.winsAt(cell));
      const text = `${SIDE_NAMES[referee.side]} wins`;
      if (decisive.length > 0) return { mood: "won", text, decisive, forbidden: [] };
    }
    const banned = referees.find(({ side }) => rules.sides[side].bans.length > 0);
    /** @type {Judgement["forbidden"]} */
    const forbidden = emptyCells(position).flatMap((cell) => {
      const ban = banned?.ban(cell);
      return ban ? [[cell, ban]] : [];
    });
    return emptyCells(position).some((cell) => referees[0].ban(cell) === null)
      ? { mood: "open", text: `${SIDE_NAMES[turn]} to move`, decisive: [], forbidden }
      : { mood: "lost", text: "A draw", decisive: [], forbidden };
  };

  return {
    judge,
    legal: (position) => (judge(position).mood === "open" ? emptyCells(position) : []),
    ends: (cell) => [cell, cell],
    text: (cell) => data.cells[cell].name,
    continues: () => false,

    play({ contents, turn }, cell) {
      const ban = new Referee(rules, contents, turn).ban(cell);
      return {
        contents: contents.map((kind, other) => (other === cell ? turn : kind)),
        turn: 1 - turn,
        foul: ban === null ? null : { cell, ban },
      };
    },
  };
}
