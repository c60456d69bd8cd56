// One puzzle, as the library plays and searches it. No rule is known on this side.

import { Engine } from "./engine.js";

/** It reads and plays, and so is never kept busy by a search. */
export const reader = new Engine();

/** A phone ends a page that takes much more. */
const MEGABYTES = matchMedia("(pointer: coarse)").matches ? 384 : 1024;

export class Library {
  /**
   * @param {PuzzleFile} file
   * @param {Table} table
   */
  constructor(file, table) {
    this.file = file;
    this.table = table;
  }

  /**
   * @param {string[]} moves
   * @returns {Promise<View>}
   */
  async view(moves) {
    /** @type {NamedView} */
    const named = await reader.ask({ ask: "view", file: this.file, moves });
    const { status, turn, lines = [], foul } = named.evaluation;
    const cells = new Map(this.table.cells.map(({ name }, cell) => [name, cell]));
    const kinds = new Map(this.table.kinds.map(({ symbol }, kind) => [symbol, kind]));
    const cell = (/** @type {string} */ name) => cells.get(name) ?? 0;
    /** @type {(option: NamedOption) => Option} */
    const option = ({ text, ends }) => ({ text, ends: ends && [cell(ends[0]), cell(ends[1])] });
    return {
      steps: named.steps.map(option),
      turns: named.turns,
      contents: named.symbols.map((symbol) => kinds.get(symbol ?? "") ?? null),
      turn: turn === "white" ? 1 : 0,
      status,
      options: named.options.map(option),
      lines: lines.flat().map(cell),
      foul: foul ? { cell: cell(foul.cell), ban: foul.ban } : null,
      forbidden:
        status === "ongoing" ? named.forbidden.map(([name, ban]) => [cell(name), ban]) : [],
    };
  }

  /**
   * Takes the place of whatever the engine was doing.
   * @template {keyof Results} W
   * @param {Engine} engine
   * @param {W} want
   * @param {string[]} moves
   * @param {Effort} effort
   * @param {(progress: string) => void} [report]
   * @returns {Promise<Results[W]>}
   */
  async search(engine, want, moves, { milliseconds, shortest = false }, report) {
    if (engine.isBusy) engine.stop();
    const [search, start] = [{ want, milliseconds, shortest, megabytes: MEGABYTES }, Date.now()];
    /** @type {Results[W]} */
    const result = await engine.ask({ ask: "search", file: this.file, moves, search }, report);
    // WebAssembly's memory never shrinks, and a long search may have taken much.
    if (Date.now() - start > 2000 && !engine.isBusy) engine.stop();
    return result;
  }
}

/**
 * @param {Results["answer"]} result
 * @returns {Finding & {left: number | null}}
 */
export function findingOf({ answer: { moves, best }, data }) {
  // These moves are written as the legal ones are.
  return { ...JSON.parse(data).answer, moves: moves.length === 0 && best ? [best] : moves };
}
