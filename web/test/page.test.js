import assert from "node:assert/strict";
import { test } from "node:test";
import { cellsWith, click, open, pegstone, played } from "./browser.js";

const TITLE = "</script><img src=x onerror=alert(1)> & co";
const ROW = "board { o o . o }\nmove jump-capture\ngoal one peg\n";

test("steps through a solution that the binary accepts", async (t) => {
  const page = await open(t, ["english", "--solve"]);
  assert.equal(await page.locator("#pieces use").count(), 32);
  await page.click("#next");
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.locator("#pieces use").count(), 30);
  await page.click("#back");
  assert.equal(await page.textContent("#guidance"), "Step 1 of 31.");
  await page.keyboard.press("End");
  assert.deepEqual(await cellsWith(page, /peg/), ["d4"]);
  assert.equal(await page.textContent("#status"), "Solved!");
  assert.match(pegstone(["verify", "english", "--moves", await played(page)]), /^Valid/);
});

test("plays by itself to the end", async (t) => {
  const page = await open(t, ["-"], { input: ROW });
  await page.click("#play");
  await page.waitForSelector("#status.won");
  assert.equal(await played(page), "a1-c1 d1-b1");
  assert.equal(await page.textContent("#play"), "Play");
});

test("takes clicks, refuses illegal ones, and undoes", async (t) => {
  const page = await open(t, ["english"]);
  await click(page, "c1 d4");
  assert.deepEqual(await cellsWith(page, /empty/), ["d4"]);
  await click(page, "d2 d4 f3 d3");
  assert.deepEqual(await cellsWith(page, /empty/), ["d2", "e3", "f3"]);
  await page.click("#undo");
  assert.equal(await played(page), "d2-d4");
  await page.click("#start");
  await page.keyboard.press("u");
  assert.deepEqual(await cellsWith(page, /empty/), ["d2", "d3"]);
});

test("can be played with the keyboard alone", async (t) => {
  const page = await open(t, ["-"], { input: ROW });
  for (const key of "Tab ArrowLeft ArrowLeft Enter ArrowRight ArrowRight Enter".split(" ")) {
    await page.keyboard.press(key);
  }
  assert.equal(await played(page), "a1-c1");
});

test("plays an author's own rules", async (t) => {
  const page = await open(t, ["toads-and-frogs", "--solve"]);
  await click(page, "c1 d1 e1 c1 b1");
  assert.equal(await played(page), "slide:c1-d1 hop:e1-c1");
  await page.click("#end");
  assert.deepEqual(await cellsWith(page, /frog/), ["a1", "b1", "c1"]);
  assert.equal(await page.textContent("#status"), "Solved!");
});

test("shows why a puzzle is unsolvable", async (t) => {
  const page = await open(t, ["french-centre", "--solve"]);
  assert.match((await page.textContent("#verdict")) ?? "", /^Unsolvable/);
  assert.ok(await page.locator("section figure").first().isVisible());
  assert.ok(await page.locator("#next").isHidden());
});

test("fits a phone, in the dark", async (t) => {
  const page = await open(t, ["renju", "--time-limit", "0"], {
    device: { viewport: { width: 360, height: 720 }, colorScheme: "dark", hasTouch: true },
  });
  await page.tap('[data-cell="h8"]');
  assert.deepEqual(await cellsWith(page, /black/), ["h8"]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const paper = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(paper, "rgb(25, 23, 20)");
});

test("keeps a title as text, on the page and in the picture", async (t) => {
  const input = `puzzle "${TITLE}"\n${ROW}`;
  const page = await open(t, ["-"], { input });
  assert.equal(await page.textContent("h1"), TITLE);
  assert.equal(await page.title(), TITLE);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.locator("#pieces use").count(), 3);

  const picture = await open(t, ["-"], { input, file: "picture.svg" });
  assert.equal(await picture.title(), TITLE);
  assert.equal(await picture.locator("img, script, parsererror").count(), 0);
});
