// The searches that a person asks for, with their progress and the Stop button.

import { byId, download, part, write } from "../table/dom.js";
import { moveShape } from "../table/shapes.js";
import { verdictWords } from "../table/words.js";
import { Engine, ignoreStop, Stopped } from "./engine.js";
import { findingOf } from "./library.js";
import { showReview, showValues } from "./reports.js";

/** @import { Controls } from "../table/controls.js" */
/** @import { Session } from "../table/session.js" */
/** @import { Library } from "./library.js" */

/** In milliseconds. Between two players a search seldom ends by itself, so these are short. */
const TIME = { glance: 1000, reply: 1500, hint: 3000, values: 5000 };

export class Analysis {
  /** @type {{session: Session, library: Library} | null} */
  #open = null;
  #engine = new Engine();
  #background = new Engine();
  /**
   * The position that the marks on the board are about.
   * @type {View | null}
   */
  #marked = null;
  /** Counts the searches, so that one that was stopped leaves the screen to the next. */
  #searches = 0;

  /** @param {Controls} controls */
  constructor(controls) {
    this.controls = controls;
    part("tools").append(...byId("tool-buttons", HTMLTemplateElement).content.children);
    part("extras").append(...byId("extra-tools", HTMLTemplateElement).content.children);
    /** @type {Record<string, (session: Session) => unknown>} */
    const actions = {
      solve: ({ moves }) => this.solve(moves),
      hint: (session) => this.#hint(session),
      rate: (session) => this.#rate(session),
      review: (session) => this.#review(session),
      stop: () => this.#engine.stop(),
    };
    for (const [id, action] of Object.entries(actions)) {
      // The search is not waited for, so that the board can be used meanwhile.
      part(id).addEventListener("click", () => controls.act((session) => void action(session)));
    }
  }

  /**
   * @param {Session} session
   * @param {Library} library
   * @returns {Adviser}
   */
  open(session, library) {
    this.close();
    this.#open = { session, library };
    this.#engine.warm();
    write("shortest-label", session.table.twoPlayers ? "Quickest win" : "Fewest moves");
    /** @type {(moves: string[], milliseconds: number) => Promise<Results["answer"] | undefined>} */
    const search = (moves, milliseconds) =>
      library.search(this.#background, "answer", moves, { milliseconds }).catch(ignoreStop);
    return {
      // Before Solve, a verdict would spoil the puzzle.
      glance: async (moves) => {
        const result = session.solution && (await search(moves, TIME.glance));
        const finding = result && !result.answer.stopped ? findingOf(result) : null;
        return finding?.left === null ? finding : null;
      },
      reply: async (moves) => (await search(moves, TIME.reply))?.answer.best,
    };
  }

  close() {
    this.#open = null;
    for (const engine of [this.#engine, this.#background]) if (engine.isBusy) engine.stop();
    part("mistakes").replaceChildren();
  }

  /** @param {Session} session Is on the screen now. */
  follow({ view }) {
    if (view === this.#marked) return;
    byId("notes", SVGElement).replaceChildren();
    part("values").replaceChildren();
  }

  /** @returns {Effort} */
  get #effort() {
    const seconds = Number(byId("limit", HTMLSelectElement).value);
    return { milliseconds: seconds * 1000, shortest: byId("shortest", HTMLInputElement).checked };
  }

  /** @param {string[]} moves */
  async solve(moves) {
    await this.#search("answer", moves, this.#effort, (result, session) => {
      const line = session.learn(moves, findingOf(result));
      // A dead end is no reason to forget the way from the start.
      const hasWay = (session.solution?.moves.length ?? 0) > (session.solution?.from ?? 0);
      if (line.moves.length === line.from && hasWay) return `From here: ${line.headline}`;
      session.solution = line;
      return "";
    });
  }

  /**
   * @param {"picture" | "answer-picture" | "answer-page" | "answer-file"} want
   * @param {string} name
   */
  async save(want, name) {
    const { moves = [], solution } = this.#open?.session ?? {};
    const start = want !== "picture" && solution ? solution.moves.slice(0, solution.from) : moves;
    await this.#search(want, start, this.#effort, (file) => {
      const { text, isWhole } = typeof file === "string" ? { text: file, isWhole: true } : file;
      download(name, text);
      return `Saved as ${name}${isWhole ? "" : ", without the part of its proof that passed a limit"}.`;
    });
  }

  /** @param {Session} session */
  async #hint(session) {
    const { table, view, moves } = session;
    /** @type {(finding: Finding) => string} */
    const show = (finding) => {
      if (session.view !== view) return "";
      const [move] = finding.moves;
      const ends = view.options.find(({ text }) => text === move)?.ends;
      this.#marked = view;
      byId("notes", SVGElement).replaceChildren(
        ...(ends ? [moveShape(table, view.contents, ends, "hint")] : []),
      );
      const known = verdictWords(view, finding) || "Undecided within the time.";
      return move ? `${known} Try ${move}.` : known;
    };
    const { finding } = session;
    if (view.status !== "ongoing") return;
    if (finding?.moves.length && finding.verdict !== "unknown")
      return this.controls.say(() => show(finding));
    const effort = table.twoPlayers ? { milliseconds: TIME.hint } : this.#effort;
    await this.#search("answer", moves, effort, (result) => {
      session.learn(moves, findingOf(result));
      return show(findingOf(result));
    });
  }

  /** @param {Session} session */
  async #rate(session) {
    const { view, moves } = session;
    await this.#search("hints", moves, { milliseconds: TIME.values }, (hints) => {
      if (session.view !== view) return "";
      this.#marked = view;
      return showValues(session, hints, (option) => this.controls.choose(option));
    });
  }

  /** @param {Session} session */
  async #review(session) {
    const { moves, view } = session;
    if (moves.length === 0)
      return this.controls.say(() => "Play some moves first, or open a record.");
    await this.#search("review", moves, this.#effort, (review) => {
      // So that Next leads through the game again.
      session.learn([], { verdict: "unknown", moves });
      const goTo = (/** @type {number} */ made) =>
        this.controls.act(() => session.goTo(moves.slice(0, made)));
      return showReview({ table: session.table, view }, review, goTo);
    });
  }

  /**
   * @template {keyof Results} W
   * @param {W} want
   * @param {string[]} moves
   * @param {Effort} effort
   * @param {(result: Results[W], session: Session) => string} use Gives a remark, or none.
   */
  async #search(want, moves, effort, use) {
    const [open, number] = [this.#open, ++this.#searches];
    if (!open) return this.controls.say(() => "The text has an error. Put that right first.");
    const pressed = document.activeElement;
    const hadFocus = part("tools").contains(pressed);
    write("progress", "Searching…");
    part("tools").classList.add("busy");
    if (hadFocus) part("stop").focus();
    /** @type {() => string} */
    let remark;
    try {
      const result = await open.library.search(this.#engine, want, moves, effort, (text) =>
        write("progress", text),
      );
      remark = () => use(result, open.session);
    } catch (error) {
      remark = () => (error instanceof Stopped ? "Undecided: the search was stopped." : `${error}`);
    }
    if (number !== this.#searches) return;
    const givesBack = document.activeElement === part("stop");
    part("tools").classList.remove("busy");
    if (givesBack) (hadFocus && pressed instanceof HTMLElement ? pressed : part("solve")).focus();
    if (open === this.#open) await this.controls.say(remark);
  }
}
