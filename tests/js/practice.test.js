/** Puzzles, against a real server. */

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { post } from "../../static/js/lib/http.js";
import { PuzzleSet } from "../../static/js/practice/puzzle-set.js";
import { network, newVisitor } from "./browser.js";

beforeEach(newVisitor);

const WIN = "XX./OO./...";

/** What a reload of the page gives. */
async function load(path) {
  const page = await (await fetch(path)).text();
  const embedded = (id) => JSON.parse(page.match(new RegExp(`id="${id}">(.*?)</script>`, "s"))[1]);
  const set = new PuzzleSet(embedded("problems"), embedded("setup"), () => {});
  await set.open(0);
  return set;
}

const pathOf = async (text) =>
  `/p/${(await (await post("/api/studies", { text })).json()).practice_id}`;

test("a wrong move is taken back, a right one solves, and the next load opens the next puzzle", async () => {
  const path = await pathOf(`${WIN}\n\nX../.../...`);
  const set = await load(path);
  const { exercise } = set;
  assert.deepEqual([await exercise.play("0,0"), await exercise.play("2,2")], [false, true]);
  assert.deepEqual([exercise.feedback.tone, exercise.onBoard], ["wrong", []]);
  await exercise.play("0,2");
  assert.deepEqual(
    [exercise.attempt.status, exercise.canMove, set.nextUnsolved],
    ["solved", false, 1],
  );
  assert.equal((await load(path)).index, 1);
});

test("a puzzle whose answer was shown does not count", async () => {
  const path = await pathOf(WIN);
  const { exercise, solved } = await load(path);
  await exercise.showAnswer();
  assert.match(exercise.feedback.text, /The answer: 1.\s0,2/);
  await exercise.begin();
  await exercise.play("0,2");
  assert.match(exercise.feedback.text, /counts once you solve it again/);
  assert.deepEqual([solved.size, (await load(path)).solved.size], [0, 0]);
});

test("a move that could not be judged can be played again", async () => {
  const { exercise } = await load(await pathOf(WIN));
  network.send = (send, path) =>
    path.endsWith("attempt") ? Promise.reject(new Error("lost")) : send();
  await exercise.play("0,2");
  assert.deepEqual(
    [exercise.feedback.tone, exercise.onBoard, exercise.canMove],
    ["failed", [], true],
  );
});

test("an attempt outlasts a reload", async () => {
  const path = await pathOf("X../.../...");
  const { exercise } = await load(path);
  await exercise.play("1,1");
  assert.deepEqual((await load(path)).exercise.onBoard, exercise.onBoard);
  assert.equal(exercise.onBoard.length, 2);
});
