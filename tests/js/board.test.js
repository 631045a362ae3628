import assert from "node:assert/strict";
import { test } from "node:test";
import { press, sceneOf } from "../../static/js/board/scene.js";
import { numbered, spelt } from "../../static/js/games/games.js";
import { shapesIn, toggled, withShapes, withWords, wordsIn } from "../../static/js/tree/shapes.js";

const XIANGQI = { game: "xiangqi", start: "4k4/9/9/9/9/9/9/r8/9/R2K4R w - - 0 23" };
const FIVE = { game: "tictactoe", k: 5, start: Array(15).fill(".".repeat(15)).join("/") };
const red = { setup: XIANGQI, movable: { side: "red", moves: ["a0a1", "a0a2", "i0i1"] } };

test("a piece is picked up, changed for another, put down and moved", () => {
  const after = (picked, cell) => press(sceneOf(red, picked), cell, false);
  assert.deepEqual(sceneOf(red, "a0").targets, ["a1", "a2"]);
  assert.deepEqual(
    [after("", "a0"), after("a0", "i0"), after("a0", "a0")],
    [{ picked: "a0" }, { picked: "i0" }, {}],
  );
  assert.deepEqual([after("a0", "a2"), after("a0", "b5")], [{ move: "a0a2" }, { move: "a0b5" }]);
  assert.match(after("", "a2").hint, /other side/);
  assert.equal(sceneOf({ setup: XIANGQI }, "a0").selected, "");
});

test("a recapture is queued onto one's own attacked piece", () => {
  const scene = sceneOf({ setup: XIANGQI, movable: { side: "red", replies: ["a2a0"] } }, "i0");
  assert.deepEqual(press(scene, "a0", false), { move: "i0a0" });
});

test("a finger aims first, unless the point is forbidden or the page asks anyway", () => {
  const config = { setup: FIVE, movable: { side: "x" }, marks: { forbidden: ["0,0"] } };
  assert.deepEqual(press(sceneOf(config), "7,7", true), {
    picked: "7,7",
    hint: "Tap h8 again to play there.",
  });
  assert.equal(press(sceneOf(config, "7,7"), "7,7", true).move, "7,7");
  assert.equal(press(sceneOf(config), "0,0", true).move, "0,0");
  assert.equal(
    press(sceneOf({ ...config, movable: { side: "x", isConfirmed: true } }), "7,7", true).move,
    "7,7",
  );
});

test("moves are numbered from the position's own number", () => {
  assert.equal(numbered(XIANGQI, 2, spelt(["a2a1", "a0a1"])), "23…\u00a0a2a1 24.\u00a0a0a1");
});

test("shapes and words share a comment, and neither disturbs the other", () => {
  const [arrow, circle] = [
    { colour: "G", from: "7,7", to: "0,14" },
    { colour: "R", from: "14,0", to: "14,0" },
  ];
  const comment = withShapes(FIVE, "Look ", [arrow, circle]);
  assert.equal(comment, "Look  [%csl Ra1][%cal Gh8o15]");
  assert.deepEqual(
    [wordsIn(comment), shapesIn(FIVE, withWords(comment, ""))],
    ["Look ", [circle, arrow]],
  );
  assert.deepEqual(
    [toggled([arrow], arrow), toggled([arrow], { ...arrow, colour: "B" }).length],
    [[], 1],
  );
  assert.deepEqual(shapesIn(XIANGQI, "[%cal Gz9a1,Ya0a10] Ga0a1 [%eval 3]"), []);
});
