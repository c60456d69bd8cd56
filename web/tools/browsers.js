// The browsers that are installed, for the tests and the benchmark.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/**
 * @param {string} variable Names the program, if it is not on the path.
 * @param {string[]} names
 * @returns {string}
 */
export function findBrowser(variable, names) {
  const places = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => places.map((place) => join(place, name)));
  const found = process.env[variable] ?? paths.find(existsSync);
  if (!found) throw new Error(`put ${names[0]} on PATH, or name it in ${variable}`);
  return found;
}

/** @returns {Promise<import("playwright-core").Browser>} */
export function launchChromium() {
  return chromium.launch({
    executablePath: findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-gpu", "--disable-quic"],
  });
}
