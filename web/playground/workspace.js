// One puzzle, kept the same in the editor, on the set-up board, on the table and in the address.

import { Controls } from "../table/controls.js";
import { byId, part, write } from "../table/dom.js";
import { Session } from "../table/session.js";
import { Analysis } from "./analysis.js";
import { draftOf, hasMarkableGoal, written } from "./draft.js";
import { Editor, withCode } from "./editor.js";
import { Engine, ignoreStop } from "./engine.js";
import { Library, reader } from "./library.js";
import { writeLink } from "./link.js";
import { Setup } from "./setup.js";
import { statements } from "./statements.js";

/** @import { Draft } from "./draft.js" */
/** @import { Link } from "./link.js" */

/** How long typing must pause before the text is read, in milliseconds. */
const TYPING_PAUSE = 150;

export class Workspace {
  /** @type {PuzzleFile} */
  file = { name: "puzzle", text: "", level: 0 };
  /** @type {Link["mode"]} */
  #mode = "play";
  /**
   * The last text that had no error, and what was made of it.
   * @type {{file: PuzzleFile, text: string, played: string[], session: Session} | null}
   */
  #sound = null;
  #hasError = false;
  /** Whether the address is this puzzle's to write. */
  #isOpen = false;
  /** @type {Promise<unknown>} */
  #reading = Promise.resolve();
  #checker = new Engine();

  /** @param {Example[]} examples */
  constructor(examples) {
    this.examples = examples;
    this.controls = new Controls((session) => {
      this.analysis.follow(session);
      this.#remember();
    });
    /** @type {Analysis} */
    this.analysis = new Analysis(this.controls);
    this.editor = new Editor(() => this.#change({ text: this.editor.text }, TYPING_PAUSE));
    this.setup = new Setup((draft) => this.#redraw(draft));
    const levels = byId("levels", HTMLSelectElement);
    levels.addEventListener("change", () => this.#change({ level: Number(levels.value) }));
    part("shortest").addEventListener("change", () => this.#remember());
    part("setup-solve").addEventListener("click", () => this.#solve());
  }

  /** @returns {string} */
  get title() {
    return this.#sound?.session.table.title ?? "Puzzle";
  }

  /** @returns {string} The puzzle in the language, as its author wrote it if they did. */
  get text() {
    const has = (/** @type {string} */ keyword) =>
      statements(this.file.text, keyword).some(({ text }) => /^\w+[\s{]/.test(text));
    const isLanguage = has("board") && (has("move") || has("goal"));
    return isLanguage || !this.#sound ? this.file.text : this.#sound.text;
  }

  /** @param {Link} link */
  async open(link) {
    this.close();
    this.#sound = null;
    this.setup.reset();
    this.editor.open(link.file.text);
    byId("shortest", HTMLInputElement).checked = link.shortest ?? false;
    const { sound, solved } = link;
    if (sound) await this.#read({ ...link.file, text: sound.text, level: sound.level }, link);
    const file = { ...link.file, text: this.editor.text };
    if (!(await this.#read(file, link))) return;
    this.#isOpen = true;
    this.show(this.#sound ? link.mode : "text");
    if (sound) this.#resume(sound.rows.map((row) => [...row]));
    if (solved && !this.#hasError) this.analysis.solve(solved);
  }

  close() {
    this.#isOpen = false;
    this.file = { ...this.file };
    this.analysis.close();
  }

  /** @param {Link["mode"]} mode */
  show(mode) {
    this.#mode = mode;
    document.body.dataset.mode = mode;
    for (const tab of part("modes").querySelectorAll("button")) {
      tab.setAttribute("aria-pressed", `${tab.value === mode}`);
    }
    this.#remember();
  }

  /** @param {string[][]} rows A position that was being set up, from a link. */
  #resume(rows) {
    const { table, view } = this.#sound?.session ?? {};
    if (!table || !view || rows.some((row) => row.length !== rows[0].length)) return;
    const { isHex, rows: height, columns } = table.grid;
    const fits = isHex
      ? rows.length === height && rows[0].length === columns
      : Math.max(rows.length, rows[0].length) <= 64;
    if (!fits || rows[0].length === 0) return;
    this.setup.open(
      table,
      { ...this.setup.draft, rows },
      { turn: view.turn, marksGoal: hasMarkableGoal(table, this.text) },
    );
    this.#remember();
  }

  /** @param {Draft} draft */
  #redraw(draft) {
    if (!this.#sound) return;
    this.editor.text = written(this.text, this.#sound.session.table, draft);
    this.#change({ name: this.file.name.replace(/\..*/, ""), text: this.editor.text, level: 0 });
  }

  /**
   * @param {Partial<PuzzleFile>} change
   * @param {number} [pause]
   */
  #change(change, pause = 0) {
    const file = { ...this.file, ...change };
    this.file = file;
    this.#reading = new Promise((resolve) => setTimeout(resolve, pause)).then(
      () => this.file === file && this.#read(file),
    );
    this.#remember();
  }

  /**
   * @param {PuzzleFile} file
   * @param {Link} [link] The game to go on with.
   * @returns {Promise<boolean>} Whether it is still the text at the end.
   */
  async #read(file, link) {
    this.file = file;
    /** @type {Reading} */
    const { levels, diagnostics, puzzle } = await reader.ask({ ask: "read", file });
    if (this.file !== file) return false;
    const level = levels.length > 1 ? Math.min(Math.max(file.level, 1), levels.length) : 0;
    if (level !== file.level) return this.#read({ ...file, level }, link);
    this.#listLevels(levels);
    this.editor.report(diagnostics);
    write("note", puzzle?.note ?? "");
    if (puzzle) await this.#lay(file, puzzle, link);
    if (this.file !== file) return false;
    if (!puzzle) this.analysis.close();
    this.#hasError = !puzzle;
    const error = diagnostics.find(({ severity }) => severity === "error");
    const isExpected = error && this.#sound && this.setup.isBare && this.#mode === "setup";
    part("fault").replaceChildren(...withCode(error && !isExpected ? error.message : ""));
    document.body.classList.toggle("broken", !puzzle);
    document.body.classList.toggle("blank", !this.#sound);
    this.#remember();
    if (puzzle) this.#check(file);
    return true;
  }

  /**
   * @param {PuzzleFile} file
   * @param {NonNullable<Reading["puzzle"]>} puzzle
   * @param {Link} [link]
   */
  async #lay(file, { data, text, played }, link) {
    /** @type {Table} */
    const table = JSON.parse(data).table;
    const library = new Library(file, table);
    const start = await library.view(played);
    // A change to a comment is no reason to lose the game.
    const last = this.#sound?.text === text ? this.#sound.session : null;
    const session =
      last ?? new Session(table, library, link?.moves ? await library.view(link.moves) : start);
    if (this.file !== file) return;
    if (!last) {
      session.seat = link?.seat ?? null;
      if (played.length > 0) session.learn([], { verdict: "unknown", moves: played });
    }
    this.#sound = { file, text, played, session };
    document.title = `${table.title} · pegstone`;
    this.setup.open(table, draftOf(table, start), {
      turn: start.turn,
      marksGoal: hasMarkableGoal(table, this.text),
    });
    await this.controls.open(session, this.analysis.open(session, library), Boolean(link));
  }

  /** @param {PuzzleFile} file Is looked at for the slips that take some work to see. */
  async #check(file) {
    if (this.#checker.isBusy) this.#checker.stop();
    /** @type {Problem[] | undefined} */
    const problems = await this.#checker.ask({ ask: "check", file }).catch(ignoreStop);
    if (problems?.length && this.file === file) this.editor.report(problems);
  }

  /** @param {(string | null)[]} titles */
  #listLevels(titles) {
    const levels = byId("levels", HTMLSelectElement);
    levels.hidden = titles.length < 2;
    levels.replaceChildren(
      ...titles.map(
        (title, index) =>
          new Option(`Level ${index + 1}${title ? `: ${title}` : ""}`, `${index + 1}`),
      ),
    );
    levels.value = `${this.file.level}`;
  }

  async #solve() {
    await this.#reading;
    if (!this.#sound || this.#hasError) {
      if (this.setup.isBare) write("fault", "There is no piece on the board yet. Tap a cell.");
      return;
    }
    const { session, played } = this.#sound;
    this.show("play");
    part("next").focus();
    await this.controls.act(() => session.goTo(played));
    await this.analysis.solve(played);
  }

  #remember() {
    if (!this.#isOpen) return;
    /** @type {Link} */
    const link = { file: this.file, mode: this.#mode };
    if (this.#sound && this.#hasError) {
      const { text, level } = this.#sound.file;
      link.sound = { text, level, rows: this.setup.draft.rows.map((row) => row.join("")) };
    } else if (this.#sound?.file === this.file) {
      const { moves, seat, solution } = this.#sound.session;
      link.moves = `${moves}` === `${this.#sound.played}` ? undefined : moves;
      link.seat = seat;
      link.solved = solution?.moves.slice(0, solution.from);
      link.shortest = byId("shortest", HTMLInputElement).checked;
    }
    writeLink(link, this.examples);
  }
}
