// The page's interpreter against the binary, and the page as an opponent.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { pageAdviser } from "../page/adviser.js";
import { LaidGame } from "../page/game.js";
import { followStrategy } from "../page/strategy.js";
import { cellsWith, click, open, pageData, pegstone, played, ruleFile, says } from "./browser.js";

/**
 * A seeded stream of whole numbers below a bound.
 * @param {number} seed
 * @returns {(bound: number) => number}
 */
function dice(seed) {
  let state = seed;
  return (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
}

/**
 * The page always names a turn's direction, and the binary only where several turns are legal.
 * @param {string[]} moves
 */
function undirected(moves) {
  return moves.map((move) => move.replace(/\/[^+]*/g, "")).sort();
}

const STONES = "move place-stone\n";
const ALL_BANS = "overline double-four double-three";
const VARIANTS = [
  `board 7 x 7\n${STONES}goal five in a line\nforbid black ${ALL_BANS}`,
  `board 7 x 7\n${STONES}goal exactly five in a line\nforbid black double-three\nforbid white double-three`,
  `board 6 x 5\n${STONES}goal exactly three in a line unblocked`,
  `board { x x x . x x }\n${STONES}goal five in a line\nforbid black overline\nturn black`,
  `board hexagon 3\n${STONES}goal four in a line\ngoal three in a line loses`,
  "board {\nx o . o .\n. . . . o\n. o . o .\no . o . x\n. o . . .\n}\nmove hop { x o . -> . . x } chain for both\nmove step { x . -> . x } for both\ngoal last move loses",
  "board {\no . .\n. o .\no . .\n}\nmove tip {\no . -> . .\n? . -> ? o\n} mirrored\ngoal reach c3",
  'piece lamp "*"\ncycle "!" of "*."\nany "c" of "*."\nboard { * . * * }\nmove flip { ? c ? -> ! ! ! }\ngoal no lamps',
  "board triangle 4\nstart full except 2\nmove jump-capture\ngoal most pegs",
];

const files = readdirSync(dirname(ruleFile("any"))).filter((name) => name.endsWith(".puzzle"));
const puzzles = [
  ...files.map((name) => ({ name, word: ruleFile(name.replace(".puzzle", "")), input: "" })),
  ...VARIANTS.map((input, index) => ({ name: `variant ${index + 1}`, word: "-", input })),
];

for (const { name, word, input } of puzzles) {
  test(`plays seeded games as the binary does: ${name}`, async () => {
    const { table, rules } = pageData([word, "--time-limit", "0"], input);
    const [game, roll] = [new LaidGame(table, rules), dice(1)];
    /** @type {View[]} */
    const views = [];
    while (views.length < 300) {
      /** @type {string[]} */
      const moves = [];
      for (let made = 0; made < 45; made++) {
        const view = await game.view(moves);
        views.push(view);
        if (view.options.length === 0) break;
        moves.push(view.options[roll(view.options.length)].text);
      }
    }
    const lines = views.map(({ turns }) => `${turns.join(" ")}\n`).join("");
    const words = ["eval", input || word, "--positions", "-", "--format", "json"];
    const answers = pegstone(words, lines).trim().split("\n");
    for (const [index, { status, options, forbidden, turns }] of views.entries()) {
      /** @type {{status: string, legal_moves?: string[], bans?: Record<string, Ban>}} */
      const expected = JSON.parse(answers[index]);
      const where = `after ${turns.join(" ")}`;
      assert.equal(status, expected.status, where);
      if (status !== "ongoing") continue;
      const bans = forbidden.map(([cell, ban]) => [table.cells[cell].name, ban]);
      assert.deepEqual(Object.fromEntries(bans), expected.bans ?? {}, where);
      const own = undirected([...new Set(options.map(({ text }) => text))]);
      if (expected.legal_moves) assert.deepEqual(own, undirected(expected.legal_moves), where);
    }
  });
}

test("judges crowded renju positions as the binary does", () => {
  const puzzle = ["renju", "--with", "board 8 x 8"];
  const { table, rules } = pageData([...puzzle, "--time-limit", "0"]);
  const [game, roll] = [new LaidGame(table, rules), dice(1)];
  const positions = Array.from({ length: 300 }, () => ({
    ...rules.start,
    contents: table.cells.map(() => [0, 0, 0, 0, 1][roll(13)] ?? null),
  })).filter((position) => game.status(position) === "ongoing");
  const lines = positions.map(({ contents }) => {
    const numbers = contents.map((kind) => (kind ?? -1) + 1);
    const rows = Array.from({ length: 8 }, (_, row) => numbers.slice(8 * row, 8 * row + 8));
    return `${JSON.stringify(rows)}\n`;
  });
  const words = ["eval", ...puzzle, "--positions", "-", "--format", "json"];
  const expected = pegstone(words, lines.join("")).trim().split("\n");
  const bans = positions.map((position) => game.forbidden(position));
  assert.deepEqual(
    bans.map((own) => Object.fromEntries(own.map(([cell, ban]) => [table.cells[cell].name, ban]))),
    expected.map((line) => JSON.parse(line).bans),
  );
  assert.ok(bans.flat().length > 100);
});

for (const puzzle of [
  ["tic-tac-toe", "--with", "board 4 x 3"],
  ["tic-tac-toe", "--after", "b2 b1 a1"],
  ["gomoku", "--after", "h8 a1 i8 a15 h9 o1"],
  [ruleFile("domineering")],
  [ruleFile("konane")],
]) {
  test(`the strategy beats every seeded defence in ${puzzle.join(" ").split("/").at(-1)}`, async () => {
    const { table, rules, answer } = pageData([...puzzle, "--solve"]);
    assert.ok(answer?.strategy);
    const [game, roll] = [new LaidGame(table, rules), dice(2)];
    const winner = answer.verdict === "win" ? rules.start.turn : 1 - rules.start.turn;
    for (let round = 0; round < 30; round++) {
      /** @type {string[]} */
      const moves = [];
      let view = await game.view(moves);
      for (; view.options.length > 0; view = await game.view(moves)) {
        /** @type {string | undefined} */
        const advised = followStrategy(game, answer.strategy, winner, moves)?.moves[0];
        const strays = view.turn !== winner && (advised === undefined || roll(3) === 0);
        const move = strays ? view.options[roll(view.options.length)].text : advised;
        assert.ok(
          view.options.some(({ text }) => text === move),
          `after ${moves}`,
        );
        moves.push(move ?? "");
      }
      assert.equal(view.status, winner === 0 ? "black-wins" : "white-wins");
    }
  });
}

test("the page's own search finds the only defence", async () => {
  const data = pageData(["tic-tac-toe", "--time-limit", "0"]);
  const adviser = pageAdviser(new LaidGame(data.table, data.rules), data);
  assert.equal(await adviser.reply(["a1", "b2", "a2"]), "a3");
});

test("answers the side that was chosen, and Back takes back both stones", async (t) => {
  const page = await open(t, ["renju-threes", "--solve"]);
  await page.click("#next");
  const opening = await played(page);
  for (const cell of ["a1", "b1"]) {
    await click(page, cell);
    await says(page, "#move", /^3\./);
    assert.ok((await cellsWith(page, /white/)).includes(cell));
    assert.equal(await page.textContent("#seats [aria-pressed=true]"), "White");
    await page.click("#back");
    assert.equal(await played(page), opening);
  }
});

test("marks a forbidden cell, and a stone on it loses", async (t) => {
  const moves = "g8 a1 h8 a3 i9 a5 i10 a7";
  const page = await open(t, ["renju", "--after", moves, "--time-limit", "0"]);
  assert.deepEqual(await cellsWith(page, /double-three/), ["i8"]);
  await click(page, "i8");
  assert.equal(await page.textContent("#status"), "White wins: i8 is forbidden (double-three)");
});

test("offers a pass where every empty cell is forbidden", async (t) => {
  const page = await open(t, ["-", "--time-limit", "0"], { input: VARIANTS[3] });
  await page.click("#choices button");
  assert.equal(await played(page), "pass");
  assert.equal(await page.textContent("#status"), "White to move");
});
