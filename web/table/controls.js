// Ties the buttons, the keys and the board to a session.

import { Board } from "./board.js";
import { Display } from "./display.js";
import { byId, element, part, write } from "./dom.js";
import { between, bodyOf, PITCH } from "./shapes.js";

/** @import { Session } from "./session.js" */

const PAUSE_BETWEEN_MOVES = 800;

/** @type {Record<string, string | undefined>} */
const KEYS = {
  home: "start",
  arrowleft: "back",
  arrowright: "next",
  end: "end",
  u: "undo",
  p: "play",
};

/**
 * @param {string | null} text As the address holds it.
 * @returns {Seat}
 */
export function seatOf(text) {
  return text === "0" ? 0 : text === "1" ? 1 : text === "both" ? text : null;
}

export class Controls {
  /** @type {{session: Session, adviser: Adviser} | null} */
  #open = null;
  #queue = Promise.resolve();
  /** @type {number | undefined} */
  #timer;
  /**
   * The position for which a reply is being sought.
   * @type {View | null}
   */
  #pondered = null;
  /** @type {View | null} */
  #glanced = null;
  /** Where the focus goes back to after a choice. */
  #lastTap = 0;
  #remark = "";

  /** @param {(session: Session) => void} onShow */
  constructor(onShow) {
    this.onShow = onShow;
    this.board = new Board(byId("surface", SVGSVGElement), {
      tap: (cell) => this.#gesture((session) => this.#tap(session, cell)),
      grips: (cell) => (this.#open?.session.hand.movesFrom(cell).length ?? 0) > 0,
      drag: (cell, shift) => this.#lift(cell, shift),
      drop: (cell, shift) => this.#gesture((session) => this.#fling(session, cell, shift)),
      nudge: (cell, [x, y]) =>
        this.#gesture(({ hand }) => hand.fling(hand.held ?? cell, [x * PITCH, y * PITCH])),
    });
    this.display = new Display(this.board);
    const slider = byId("slider", HTMLInputElement);
    /** @type {Record<string, (session: Session) => unknown>} */
    const actions = {
      start: (session) => session.goTo([]),
      back: (session) => session.back(),
      next: (session) => this.#step(session),
      end: (session) => session.goTo([...session.moves, ...session.ahead]),
      undo: (session) => session.undo(),
      rejoin: (session) => session.rejoin().then(() => part("next").focus()),
    };
    for (const [id, action] of Object.entries(actions)) {
      part(id).addEventListener("click", () => this.act(action));
    }
    part("play").addEventListener("click", () => this.#togglePlay());
    slider.addEventListener("input", () => {
      const count = slider.valueAsNumber;
      this.act((session) => session.goTo(session.solution?.moves.slice(0, count) ?? []));
    });
    for (const button of part("seats").querySelectorAll("button")) {
      button.addEventListener("click", () =>
        this.act((session) => {
          session.seat = seatOf(button.value);
          this.#answer();
        }),
      );
    }
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * @param {Session} session
   * @param {Adviser} adviser
   * @param {boolean} [resumes] Whether a reply that is due is made.
   * @returns {Promise<void>}
   */
  open(session, adviser, resumes = false) {
    this.#pause();
    return this.#enqueue(() => {
      this.#open = { session, adviser };
      this.#remark = "";
      this.display.lay(session.table);
      if (resumes) this.#answer();
    });
  }

  /**
   * Does something that the person asked for, which ends any automatic play.
   * @param {(session: Session) => unknown} change
   * @returns {Promise<void>}
   */
  act(change) {
    this.#pause();
    return this.#enqueue(() => {
      this.#remark = "";
      return this.#open && change(this.#open.session);
    });
  }

  /**
   * Puts a remark in place of the guidance, until the next action.
   * @param {() => string} remark
   * @returns {Promise<void>}
   */
  say(remark) {
    return this.#enqueue(() => {
      this.#remark = remark();
    });
  }

  /** @param {Option} option Is played as the person's own move. */
  choose(option) {
    this.#gesture(() => option);
  }

  /**
   * The rules may answer from a worker, so one change waits for the last.
   * @param {() => unknown} change
   * @returns {Promise<void>}
   */
  #enqueue(change) {
    const done = this.#queue.then(change).then(() => this.#show());
    this.#queue = done.catch((error) => write("guidance", `${error.message}`));
    return this.#queue;
  }

  #show() {
    if (!this.#open) return;
    const { session, adviser } = this.#open;
    const { view, hand, moves } = session;
    const isWaiting = this.#pondered === view;
    this.display.show(session, isWaiting ? "Thinking…" : this.#remark);
    const offered = [...hand.choices, ...view.options.filter(({ ends }) => !ends)];
    const hadFocus = part("choices").contains(document.activeElement);
    const buttons = offered.map((option) =>
      element("button", { onclick: () => this.choose(option) }, option.text),
    );
    part("choices").replaceChildren(...buttons);
    if (buttons.length > 0 && (hand.choices.length > 0 || hadFocus)) buttons[0].focus();
    else if (hadFocus) this.board.focus(this.#lastTap);
    this.onShow(session);
    const { finding } = session;
    const isSettled = finding && (finding.moves.length > 0 || !session.table.twoPlayers);
    if (isWaiting || isSettled || view.status !== "ongoing" || this.#glanced === view) return;
    this.#glanced = view;
    adviser
      .glance(moves)
      .then((finding) => finding && this.#enqueue(() => session.learn(moves, finding)));
  }

  /** @param {(session: Session) => Option | undefined | Promise<Option | undefined>} meaning */
  #gesture(meaning) {
    this.act(async (session) => {
      const option = session.awaitsReply ? undefined : await meaning(session);
      if (!option) return;
      await session.play(option);
      if (option.ends && this.board.hasFocus) this.board.focus(option.ends[1]);
      this.#answer();
    });
  }

  /**
   * A block that is held goes to any cell that it can slide to.
   * @param {Session} session
   * @param {number} cell
   * @returns {Promise<Option | undefined>}
   */
  async #tap(session, cell) {
    const { hand, table, view } = session;
    const { held } = hand;
    this.#lastTap = cell;
    const option = hand.tap(cell);
    if (option || hand.choices.length > 0 || held === null || view.contents[cell] !== null)
      return option;
    if (!glides(session, held)) return undefined;
    const shifts = bodyOf(table, view.contents, held).map((own) =>
      between(table.cells[own], table.cells[cell]),
    );
    const [least] = shifts.sort((one, other) => Math.hypot(...one) - Math.hypot(...other));
    const { moves, arrives } = await session.glide(held, least);
    if (arrives) await session.goTo(moves);
    return undefined;
  }

  /**
   * @param {Session} session
   * @param {number} cell
   * @param {Shift} shift
   * @returns {Promise<Option | undefined>}
   */
  async #fling(session, cell, shift) {
    this.#lastTap = cell;
    if (!glides(session, cell)) return session.hand.fling(cell, shift);
    await session.goTo((await session.glide(cell, shift)).moves);
    return undefined;
  }

  /**
   * @param {number} cell
   * @param {Shift} shift
   */
  #lift(cell, [x, y]) {
    if (!this.#open) return;
    const { table, view } = this.#open.session;
    const piece = this.display.pieces.get(bodyOf(table, view.contents, cell)[0]);
    piece?.style.setProperty("translate", `${x}px ${y}px`);
    piece?.parentNode?.append(piece);
  }

  /** Makes the other side's move, if it is due. */
  async #answer() {
    if (!this.#open?.session.awaitsReply || this.#pondered === this.#open.session.view) return;
    const { session, adviser } = this.#open;
    const { view, moves, finding } = session;
    this.#pondered = view;
    const known = finding?.verdict === "unknown" ? undefined : finding?.moves[0];
    const reply = known ?? (await adviser.reply(moves));
    this.#enqueue(() => {
      if (this.#pondered === view) this.#pondered = null;
      const isDue = reply !== undefined && session.view === view && session.awaitsReply;
      return isDue && session.replay([...moves, reply]);
    });
  }

  /** @param {Session} session */
  async #step(session) {
    this.#remark = "";
    await session.goTo([...session.moves, ...session.ahead.slice(0, 1)]);
    if (this.#timer === undefined) this.#answer();
  }

  #togglePlay() {
    if (this.#timer !== undefined) return this.#pause();
    const advance = () =>
      this.#enqueue(async () => {
        if (this.#open?.session.ahead.length) await this.#step(this.#open.session);
        else this.#pause();
        if (this.#open?.session.view.status !== "ongoing") this.#pause();
      });
    this.#timer = window.setInterval(advance, PAUSE_BETWEEN_MOVES);
    write("play", "Pause");
    advance();
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = undefined;
    write("play", "Play");
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { target, ctrlKey, metaKey, altKey } = event;
    const isTyping =
      target instanceof Element && target.closest("textarea, select, dialog, .cm-editor");
    if (isTyping || event.defaultPrevented || part("next").offsetParent === null) return;
    const key = event.key.toLowerCase();
    const id = ctrlKey || metaKey || altKey ? key === "z" && "undo" : KEYS[key];
    if (key === "escape") this.act(({ hand }) => hand.putDown());
    if (!id) return;
    event.preventDefault();
    part(id).click();
  }
}

/**
 * Whether the piece on this cell is a block that one player can slide for several steps.
 * @param {Session} session
 * @param {number} cell
 * @returns {boolean}
 */
function glides({ table, view }, cell) {
  const kind = view.contents[cell];
  return !table.twoPlayers && kind !== null && table.kinds[kind].isBlock;
}
