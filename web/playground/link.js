// The address holds all that a reload, Back or a friend needs.

import lz from "lz-string";
import { seatOf } from "../table/controls.js";
import { recall, remember } from "../table/dom.js";

/**
 * @typedef {object} Link
 * @property {PuzzleFile} file
 * @property {"setup" | "play" | "text"} mode
 * @property {string[]} [moves] Without them, those that the puzzle has as played.
 * @property {Seat} [seat]
 * @property {string[]} [solved] The moves after which Solve was pressed. A link's word is not
 *   taken for an answer: it is searched for again.
 * @property {boolean} [shortest]
 * @property {{text: string, level: number, rows: string[]}} [sound] While the text has an error:
 *   the last one that had none, and the position as it is being set up.
 */

const NONE = "-";

/**
 * @param {Link} link
 * @param {Example[]} examples
 * @param {"replaceState" | "pushState"} [how]
 */
export function writeLink({ file, mode, moves, seat, solved, shortest, sound }, examples, how) {
  const example = examples.find(({ text }) => text === file.text)?.name ?? "";
  const list = (/** @type {string[] | undefined} */ own) => (own ? own.join(" ") || NONE : "");
  const state = {
    example,
    text: example ? "" : lz.compressToEncodedURIComponent(file.text),
    name: file.name.includes(".") ? file.name : "",
    level: `${file.level || ""}`,
    mode: mode === "play" ? "" : mode,
    moves: list(moves),
    side: `${seat ?? ""}`,
    solved: list(solved),
    shortest: shortest ? "yes" : "",
    sound: sound
      ? lz.compressToEncodedURIComponent([sound.level, sound.rows.join(" "), sound.text].join("\n"))
      : "",
  };
  remember(state, how);
}

/**
 * @param {Example[]} examples
 * @returns {Link | null} None for the first screen.
 * @throws If the link is damaged.
 */
export function readLink(examples) {
  const address = recall();
  const [example, packed, mode] = ["example", "text", "mode"].map((key) => address.get(key));
  if (example === null && packed === null) return null;
  const text =
    packed === null ? examples.find(({ name }) => name === example)?.text : unpacked(packed);
  if (text === undefined) throw new Error("This link is damaged, or was cut short.");
  const list = (/** @type {string} */ key) =>
    address
      .get(key)
      ?.split(" ")
      .filter((move) => move !== NONE);
  const count = (/** @type {string | null} */ digits) =>
    /^\d{1,6}$/.test(digits ?? "") ? Number(digits) : 0;
  const [level, rows, ...lines] = unpacked(address.get("sound") ?? "")?.split("\n") ?? [];
  return {
    file: {
      name: address.get("name") ?? example ?? "puzzle",
      text,
      level: count(address.get("level")),
    },
    mode: mode === "setup" || mode === "text" ? mode : "play",
    moves: list("moves"),
    seat: seatOf(address.get("side")),
    solved: list("solved"),
    shortest: address.has("shortest"),
    sound: rows
      ? { text: lines.join("\n"), level: count(level), rows: rows.split(" ") }
      : undefined,
  };
}

/**
 * @param {string} packed
 * @returns {string | undefined}
 */
function unpacked(packed) {
  try {
    const text = lz.decompressFromEncodedURIComponent(packed);
    // What was cut short may still unpack to something.
    return lz.compressToEncodedURIComponent(text) === packed.replaceAll(" ", "+")
      ? text
      : undefined;
  } catch {
    return undefined;
  }
}
