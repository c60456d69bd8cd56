// Opens the puzzle that the page holds, with the moves that its address holds.

import { Controls, seatOf } from "../table/controls.js";
import { byId, download, element, part, recall, remember } from "../table/dom.js";
import { Session } from "../table/session.js";
import { pageAdviser } from "./adviser.js";
import { LaidGame } from "./game.js";

/** @type {Data} */
const data = JSON.parse(byId("data", HTMLScriptElement).text);
const game = new LaidGame(data.table, data.rules);
const controls = new Controls(({ moves, seat }) => {
  remember({ moves: moves.join(" "), side: `${seat ?? ""}` });
});

async function resume() {
  const { table, answer } = data;
  const address = recall();
  const session = new Session(table, game, await game.view(address.get("moves")?.split(" ") ?? []));
  // Without an answer the page is a weak opponent, so it plays only if it is asked to.
  session.seat =
    seatOf(address.get("side")) ?? (table.twoPlayers && !answer?.moves.length ? "both" : null);
  if (answer) session.solution = session.learn([], answer);
  await controls.open(session, pageAdviser(game, data), true);
}

const { name, text } = data.file;
if (text)
  part("ask").append(element("button", { onclick: () => download(name, text) }, `Save ${name}`));
addEventListener("hashchange", resume);
resume();
