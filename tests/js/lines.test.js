import assert from "node:assert/strict";
import { test } from "node:test";
import { followLine } from "../../static/js/tree/lines.js";

const line = (parent, ply, moves, comments = []) => ({
  parent,
  ply,
  moves: [...moves],
  spellings: [],
  comments,
  move_marks: [],
});
const LINES = [
  line(0, 1, "abcd", [
    { ply: 1, text: "after a" },
    { ply: 3, text: "after c" },
  ]),
  line(0, 2, "xyz", [{ ply: 1, text: "after x" }]),
  line(0, 2, "p"),
  line(0, 4, "q"),
  line(1, 4, "w"),
];

test("the main line forks wherever its own variations begin", () => {
  assert.deepEqual(Object.fromEntries(followLine(LINES, 0).forks), { 2: [1, 2], 4: [3] });
});

test("a nested variation takes the moves and comments before it, and leads back", () => {
  const { moves, comments, forks } = followLine(LINES, 4);
  assert.equal(moves.join(""), "axyw");
  assert.deepEqual(Object.fromEntries(comments), { 1: "after a", 2: "after x" });
  assert.deepEqual(Object.fromEntries(forks), { 2: [0, 2], 4: [1] });
});
