// Goes between the first screen and a puzzle, and takes files in and out.

import { byId, download, part, remember, write } from "../table/dom.js";
import { showGallery } from "./gallery.js";
import { reader } from "./library.js";
import { readLink, writeLink } from "./link.js";
import { Workspace } from "./workspace.js";

/** @import { Link } from "./link.js" */

/** One byte more than the library reads, so that it can say that a file is too large. */
const MAX_BYTES = 2 ** 20 + 1;

const FIRST_PUZZLE = `puzzle "My puzzle"

# \`o\` is a peg and \`.\` an empty hole.
board {
  . . . .
  o o . o
  . . . .
}

move jump-capture
goal one peg
`;

async function start() {
  /** @type {Example[]} */
  const examples = await reader.ask({ ask: "examples" });
  const workspace = new Workspace(examples);

  /** @type {(link: Link) => Promise<void>} */
  const enter = async (link) => {
    workspace.close();
    writeLink(link, examples, "pushState");
    await workspace.open(link);
    scrollTo(0, 0);
    part("work").focus({ preventScroll: true });
  };
  /** @type {(text: string, mode: Link["mode"], name?: string) => Promise<void>} */
  const enterText = (text, mode, name = "puzzle") =>
    enter({ file: { name, text, level: 0 }, mode });

  let hasGallery = false;
  const goHome = () => {
    workspace.close();
    document.body.dataset.mode = "home";
    document.title = "pegstone playground";
    if (hasGallery) return;
    hasGallery = true;
    showGallery(examples, async ({ name, text, setsUp, clears }) => {
      await enterText(text, setsUp ? "setup" : "play", name);
      if (clears) workspace.setup.fill("empty");
    });
  };
  const follow = async () => {
    try {
      const link = readLink(examples);
      write("trouble", "");
      await (link ? workspace.open(link) : goHome());
    } catch (error) {
      goHome();
      complain(error);
    }
  };

  addEventListener("popstate", follow);
  part("home-link").addEventListener("click", (event) => {
    event.preventDefault();
    remember({}, "pushState");
    follow();
  });
  for (const tab of part("modes").querySelectorAll("button")) {
    tab.addEventListener("click", () => workspace.show(/** @type {Link["mode"]} */ (tab.value)));
  }
  part("write").addEventListener("click", () => enterText(FIRST_PUZZLE, "text"));
  part("paste").addEventListener("submit", (event) => {
    event.preventDefault();
    enterText(byId("pasted", HTMLTextAreaElement).value, "play");
  });

  const picker = byId("file", HTMLInputElement);
  /** @type {(file: File | undefined) => Promise<void>} */
  const openFile = async (file) => {
    write("trouble", "");
    if (file) await enterText(...(await textOf(file)));
    picker.value = "";
  };
  part("pick").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => openFile(picker.files?.[0]).catch(complain));
  part("home").addEventListener("dragover", (event) => event.preventDefault());
  part("home").addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFile(event.dataTransfer.files[0]).catch(complain);
  });

  offerSharing(workspace);
  await follow();
  document.body.classList.remove("loading");
}

/**
 * A file in another encoding than UTF-8 is opened as the puzzle that the library finds in it.
 * @param {File} file
 * @returns {Promise<[text: string, mode: "play", name: string]>}
 */
async function textOf(file) {
  const bytes = new Uint8Array(await file.slice(0, MAX_BYTES).arrayBuffer());
  const text = new TextDecoder().decode(bytes);
  if (bytes.length < MAX_BYTES && !/[\0\ufffd]/.test(text)) return [text, "play", file.name];
  const raw = { name: file.name, text: "", bytes: [...bytes], level: 0 };
  /** @type {Reading} */
  const { levels } = await reader.ask({ ask: "read", file: raw });
  /** @type {Reading} */
  const { puzzle, diagnostics } = await reader.ask({
    ask: "read",
    file: { ...raw, level: Number(levels.length > 1) },
  });
  if (!puzzle) throw new Error(`${file.name}: ${diagnostics[0].message}`);
  if (levels.length > 1)
    complain(`This is the first level of ${file.name}. Save it as UTF-8 to get them all.`);
  return [puzzle.text, "play", "puzzle"];
}

/** @param {Workspace} workspace */
function offerSharing(workspace) {
  const [dialog, address] = [byId("sharing", HTMLDialogElement), byId("address", HTMLInputElement)];
  part("share").addEventListener("click", () => {
    address.value = location.href;
    write("copy", "Copy");
    dialog.showModal();
  });
  part("copy").addEventListener("click", async () => {
    address.select();
    // A page that is not served securely has no clipboard.
    const isCopied = await navigator.clipboard?.writeText(address.value).then(
      () => true,
      () => false,
    );
    write("copy", isCopied ? "Copied" : "Selected");
  });
  for (const button of part("downloads").querySelectorAll("button")) {
    button.addEventListener("click", () => {
      const stem =
        workspace.title
          .toLowerCase()
          .match(/[\p{L}\p{N}]+/gu)
          ?.join("-")
          .slice(0, 60) ?? "puzzle";
      const name = stem + button.dataset.ending;
      if (button.value === "puzzle") return download(name, workspace.text);
      workspace.show("play");
      workspace.analysis.save(/** @type {"picture"} */ (button.value), name);
    });
  }
}

/** @param {unknown} error */
function complain(error) {
  write("trouble", error instanceof Error ? error.message : `${error}`);
}

addEventListener("unhandledrejection", ({ reason }) => complain(reason));
start().catch(complain);
