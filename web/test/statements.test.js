import assert from "node:assert/strict";
import { test } from "node:test";
import { restated, statements } from "../playground/statements.js";

const TEXT = `# board 1 x 1
puzzle "A \\"board\\" # {"
Board # below
{
  # o .
  start
}  # kept
start pegs a1 # first
start pegs b1
goal one peg`;

test("finds a statement, and none in a comment, a string or a picture", () => {
  assert.deepEqual(
    statements(TEXT, "board").map(({ text }) => text),
    ["Board # below\n{\n  # o .\n  start\n}"],
  );
  assert.equal(statements(TEXT, "start").length, 2);
});

test("replaces, removes and adds statements, and leaves the rest", () => {
  const text = restated(
    restated(restated(TEXT, "start", null), "board", "board 2 x 2"),
    "turn",
    "turn black",
  );
  assert.equal(
    text,
    '# board 1 x 1\npuzzle "A \\"board\\" # {"\nboard 2 x 2  # kept\n # first\ngoal one peg\nturn black\n',
  );
});
