import assert from "node:assert/strict";
import { test } from "node:test";
import { stones } from "../page/stones.js";
import { strategyMove } from "../page/strategy.js";
import { cellsWith, click, open, pegstone, played } from "./browser.js";

/** @import { Page } from "playwright-core" */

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
 * @param {Page} page
 * @returns {Promise<[Data, Game]>}
 */
async function gameOf(page) {
  /** @type {Data} */
  const data = JSON.parse((await page.textContent("#data")) ?? "");
  assert.ok(data.rules.game === "line");
  return [data, stones(data, data.rules)];
}

test("answers a defence from the strategy, and undoes both stones", async (t) => {
  const page = await open(t, ["tic-tac-toe", "--after", "b2 b1", "--solve"]);
  await page.click("#next");
  const opening = await played(page);
  await click(page, (await cellsWith(page, /empty/))[0]);
  assert.equal((await played(page)).split(" ").length, 3);
  await page.click("#undo");
  assert.equal(await played(page), opening);
});

test("marks a forbidden cell, and a stone on it loses", async (t) => {
  const moves = "g8 a1 h8 a3 i9 a5 i10 a7";
  const page = await open(t, ["renju", "--after", moves, "--time-limit", "0"]);
  assert.deepEqual(await cellsWith(page, /double-three/), ["i8"]);
  await click(page, "i8");
  assert.equal(await page.textContent("#status"), "White wins: i8 is forbidden (double-three)");
});

test("judges crowded renju positions as the binary does", async (t) => {
  const puzzle = ["renju", "--with", "board 8 x 8"];
  const [data, game] = await gameOf(await open(t, [...puzzle, "--time-limit", "0"]));
  const roll = dice(1);
  let forbiddenCells = 0;
  for (let round = 0; round < 150; round++) {
    const contents = data.cells.map(() => [0, 0, 0, 0, 1][roll(13)] ?? null);
    const lists = data.kinds.flatMap(({ name }, kind) => {
      const cells = data.cells.filter((_, cell) => contents[cell] === kind);
      return cells.length > 0 ? ["--with", `start ${name} ${cells.map((c) => c.name)}`] : [];
    });
    const words = ["eval", ...puzzle, ...lists, "--with", "turn black", "--format", "json"];
    /** @type {{status: string, bans: Record<string, Ban>}} */
    const { status, bans } = JSON.parse(pegstone(words));
    const { mood, forbidden } = game.judge({ contents, turn: 0, foul: null });
    assert.equal(mood === "open", status === "ongoing");
    if (mood !== "open") continue;
    assert.deepEqual(Object.fromEntries(forbidden.map(([c, b]) => [data.cells[c].name, b])), bans);
    forbiddenCells += forbidden.length;
  }
  assert.ok(forbiddenCells > 100);
});

for (const puzzle of [
  ["tic-tac-toe", "--with", "board 4 x 3"],
  ["tic-tac-toe", "--after", "b2 b1 a1"],
  ["gomoku", "--after", "h8 a1 i8 a15 h9 o1"],
]) {
  test(`the strategy beats every seeded defence in ${puzzle.join(" ")}`, async (t) => {
    const [data, game] = await gameOf(await open(t, [...puzzle, "--solve"]));
    const roll = dice(2);
    for (let round = 0; round < 40; round++) {
      let position = data.start;
      /** @type {Move[]} */
      const moves = [];
      for (let legal = game.legal(position); legal.length > 0; legal = game.legal(position)) {
        const strays = position.turn !== data.strategy?.winner && roll(3) === 0;
        const move = strays ? legal[roll(legal.length)] : strategyMove(data, game, moves);
        assert.ok(move !== undefined && legal.includes(move), `after ${moves.map(game.text)}`);
        moves.push(move);
        position = game.play(position, move);
      }
      assert.equal(game.judge(position).text, "Black wins");
    }
  });
}
