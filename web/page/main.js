// Ties the buttons, the keys and the board to the session.

import { Board } from "./board.js";
import { byId } from "./dom.js";
import { Session } from "./session.js";
import { solitaire } from "./solitaire.js";
import { stones } from "./stones.js";

const PAUSE_BETWEEN_MOVES = 800;

/** @type {Data} */
const data = JSON.parse(byId("data", HTMLScriptElement).text);
const { rules, solution } = data;
const game = rules.game === "line" ? stones(data, rules) : solitaire(data, rules);
const session = new Session(data, game);
const board = new Board(data, (cell) => act(() => session.pick(cell)));
const slider = byId("slider", HTMLInputElement);
/** @type {number | undefined} */
let timer;

/** @type {Record<string, () => void>} */
const actions = {
  start: () => act(() => session.goTo([])),
  back: () => act(() => session.goTo(session.moves.slice(0, -1))),
  next: () => act(() => session.step()),
  end: () => act(() => session.goTo(solution)),
  undo: () => act(() => session.undo()),
  play: togglePlay,
};

/** @type {Record<string, string | undefined>} */
const KEYS = {
  Home: "start",
  ArrowLeft: "back",
  ArrowRight: "next",
  End: "end",
  u: "undo",
  p: "play",
};

/**
 * Does something that the player asked for, which ends any automatic play.
 * @param {() => void} change
 */
function act(change) {
  const before = session.moves.length;
  clearInterval(timer);
  timer = undefined;
  change();
  show(session.moves.length === before + 1);
}

function togglePlay() {
  if (timer !== undefined) return act(() => {});
  const isAtEnd = () => session.advice === undefined;
  if (isAtEnd())
    session.goTo(session.agreed < solution.length ? solution.slice(0, session.agreed) : []);
  const advance = () => {
    session.step();
    if (isAtEnd()) act(() => {});
    show(true);
  };
  timer = window.setInterval(advance, PAUSE_BETWEEN_MOVES);
  advance();
}

/** @param {boolean} slides Whether the last move has just been made. */
function show(slides) {
  const { position, moves, held, choices, agreed } = session;
  const judgement = game.judge(position);
  const last = moves.at(-1);
  board.draw({
    position,
    judgement,
    held,
    offered: [...session.landings, ...choices.map((move) => game.ends(move)[0])],
    numbered: rules.game === "line" ? moves : [],
    last: last === undefined ? null : game.ends(last),
    slides,
  });

  const status = byId("status", HTMLElement);
  status.textContent = judgement.text;
  status.className = judgement.mood;
  byId("guidance", HTMLElement).textContent = guidance(judgement);
  byId("choices", HTMLElement).replaceChildren(...choices.map(choiceButton));
  byId("record", HTMLElement).textContent = moves.length > 0 ? `played ${record(moves)}` : "";

  const isAtEnd = agreed === moves.length && agreed === solution.length;
  /** @type {Record<string, boolean>} */
  const idle = {
    start: moves.length === 0,
    back: moves.length === 0,
    next: isAtEnd,
    end: isAtEnd,
    undo: !session.canUndo,
  };
  for (const [id, isIdle] of Object.entries(idle)) byId(id, HTMLButtonElement).disabled = isIdle;
  byId("play", HTMLButtonElement).textContent = timer === undefined ? "Play" : "Pause";
  slider.value = `${agreed}`;
}

/**
 * @param {Judgement} judgement
 * @returns {string}
 */
function guidance(judgement) {
  const { moves, held, choices, agreed, advice } = session;
  if (choices.length > 0) return "Which move?";
  if (held !== null) return `Where should ${data.cells[held].name} go?`;
  if (moves.length === 0 && judgement.mood === "open") {
    return rules.game === "line"
      ? "Pick a cell to place a stone."
      : "Pick a piece, then where it goes.";
  }
  if (solution.length === 0) return "";
  if (agreed === moves.length) return `Step ${agreed} of ${solution.length}.`;
  if (judgement.mood === "won") return "";
  if (advice === undefined) return "You are on your own. Next goes back to the solution.";
  return data.strategy ? "The strategy has an answer to every defence." : "Back on the solution.";
}

/**
 * @param {Move} move
 * @returns {HTMLButtonElement}
 */
function choiceButton(move) {
  const button = document.createElement("button");
  button.textContent = game.text(move);
  button.addEventListener("click", () => act(() => session.play(move)));
  return button;
}

/**
 * Moves as a puzzle file writes them.
 * @param {Move[]} moves
 * @returns {string}
 */
function record(moves) {
  const parts = moves.map((move, index) =>
    index > 0 && game.continues(moves[index - 1], move)
      ? `-${data.cells[game.ends(move)[1]].name}`
      : ` ${game.text(move)}`,
  );
  return parts.join("").trim();
}

for (const [id, action] of Object.entries(actions)) {
  byId(id, HTMLButtonElement).addEventListener("click", action);
}
slider.max = `${solution.length}`;
slider.addEventListener("input", () => {
  act(() => session.goTo(solution.slice(0, slider.valueAsNumber)));
});
document.addEventListener("keydown", (event) => {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  const id = isShortcut ? event.key === "z" && "undo" : KEYS[event.key];
  if (!id || event.defaultPrevented || byId(id, HTMLButtonElement).offsetParent === null) return;
  event.preventDefault();
  actions[id]();
});
document.body.classList.toggle("unsolved", solution.length === 0);
show(false);
