import assert from "node:assert/strict";
import { test } from "node:test";
import { actionsOf, ButtonCooldown, COOLDOWN } from "../../static/js/game/actions.js";
import { clockFace, readClock } from "../../static/js/game/clock.js";
import { suggestedLevel } from "../../static/js/game/levels.js";
import { capturedPieces } from "../../static/js/game/players.js";
import { applyEvent } from "../../static/js/game/state.js";
import { noticeOf, secondsToClaim, statusOf } from "../../static/js/game/status.js";

const WORDS = { sides: { x: "X", o: "O" }, endings: { "x:line": "X wins." } };
const STATE = {
  status: "playing",
  you: "x",
  to_move: "x",
  moves: ["0,0", "1,1"],
  names: {},
  joined: true,
  both_moved: true,
  offer: null,
  computer: null,
};
const view = (state = {}, rest = {}) => ({
  state: { ...STATE, ...state },
  link: "live",
  pending: [],
  ...rest,
});
const away = (gone) => ({ presence: { gone: { o: gone }, at: 0 } });
const offered = (by) => ({ ...STATE, offer: { what: "draw", by } });
const move = { kind: "move", move: "2,2", to_move: "o" };

test("an event makes a new state, and a resume keeps an offer", () => {
  const before = offered("o");
  const after = applyEvent(before, move);
  assert.deepEqual([after.moves, after.offer], [["0,0", "1,1", "2,2"], null]);
  assert.deepEqual(before, offered("o"));
  assert.deepEqual(applyEvent(before, { kind: "resume" }).offer, before.offer);
});

test("a claim is counted down only in a public game in which both have moved", () => {
  assert.equal(secondsToClaim(view({ public: true }, away(20_000)), 10_500), 30);
  assert.equal(secondsToClaim(view({ public: true }, away(60_000)), 9000), 0);
  for (const refused of [
    view({ public: true }, away(1000)),
    view({ public: true, both_moved: false }, away(90_000)),
    view({ clocks: { x: 1, o: 1 } }, away(90_000)),
    view({ public: true }, { ...away(90_000), link: "lost" }),
  ]) {
    assert.equal(secondsToClaim(refused, 0), null);
  }
});

test("a lost link outranks an offer, and an offer the turn", () => {
  const text = (...parts) => statusOf(view(...parts), WORDS, 0).text;
  assert.equal(text(offered("o"), { link: "lost" }), "Reconnecting…");
  assert.equal(text(offered("o")), "Your opponent offers a draw.");
  assert.equal(text({ check: true }), "Check! Your turn.");
  assert.equal(text({ you: null }), "You are watching. X to move.");
  assert.equal(text({ status: "finished", winner: "x", reason: "line" }), "X wins.");
});

test("every way in which an offer ends is told", () => {
  const told = (before, event) => noticeOf(before, applyEvent(before, event))?.text;
  assert.equal(told(offered("o"), move), "Your move declined the offer.");
  assert.equal(told(offered("x"), move), "Your move withdrew your offer.");
  assert.match(told({ ...offered("x"), to_move: "o" }, move), /declined your offer by moving/);
  assert.match(told({ ...offered("o"), to_move: "o" }, move), /withdrew the offer by moving/);
  assert.equal(told(offered("x"), { kind: "decline" }), "Your offer was declined.");
  assert.equal(told(offered("o"), { kind: "decline" }), undefined);
  assert.equal(told(offered("x"), { kind: "end", status: "finished" }), undefined);
});

test("the buttons fit the state", () => {
  const names = (...parts) => Object.keys(actionsOf(view(...parts), 0)).join(" ");
  assert.equal(names({ both_moved: false }), "takeback draw abort");
  assert.equal(names({ computer: { side: "o" } }), "takeback hint draw resign");
  assert.equal(names(offered("o")), "accept decline");
  assert.equal(names({}, { holdsOffer: true }), "draw-now cancel-draw resign");
  assert.equal(names({ status: "finished", joined: false }), "lobby");
  assert.equal(actionsOf(view({}, { pending: [{ type: "offer" }] }), 0).takeback, false);
  assert.equal(actionsOf(view({}, { pending: [{ type: "chat" }] }), 0).takeback, true);
});

test("only a button that has appeared, moved or changed its subject has to wait", () => {
  const cooldown = new ButtonCooldown();
  const row = { draw: true, resign: true };
  assert.deepEqual(cooldown.apply({ draw: true, abort: true }, "", 0), { draw: true, abort: true });
  assert.deepEqual(cooldown.apply(row, "", 10), { draw: true, resign: false });
  assert.deepEqual(cooldown.apply(row, "", 10 + COOLDOWN), row);
  assert.equal(cooldown.apply({ resign: true, draw: true }, "", 2000).draw, false);
  cooldown.apply({ accept: true }, "draw", 3000);
  assert.equal(cooldown.apply({ accept: true }, "takeback", 9000).accept, false);
});

test("a clock runs for the mover, stops with the link, and ends at zero", () => {
  const state = { running: true, to_move: "x", clocks: { x: 5000, o: 7000 } };
  const read = (side, now, stoppedAt = Infinity) =>
    readClock({ state, clocksAt: 0, stoppedAt }, side, now);
  assert.deepEqual(read("x", 2000), { left: 3000, running: true });
  assert.deepEqual(read("o", 2000), { left: 7000, running: false });
  assert.deepEqual(read("x", 60_000, 1000), { left: 4000, running: false });
  assert.deepEqual(read("x", 500, 1000), { left: 4500, running: true });
  assert.equal(read("x", 60_000).left, 0);
  assert.deepEqual([9999, 61_000, 3_725_000].map(clockFace), ["0:09.9", "1:01", "1:02:05"]);
});

test("captures are what the start had and the board lacks", () => {
  assert.deepEqual([...capturedPieces("Kkppr", "Kkr")], [["p", 2]]);
  assert.equal(capturedPieces("X", "XOX").size, 0);
});

test("the suggested level follows the result, within the levels that differ", () => {
  const after = (level, winner, rest = {}) =>
    suggestedLevel({
      ...STATE,
      status: "finished",
      computer: { side: "o", level },
      winner,
      ...rest,
    });
  assert.deepEqual([after(3, "x"), after(3, null), after(3, "o")], [4, 4, 2]);
  assert.deepEqual([after(8, "x"), after(1, "o"), after(5, null, { size: 3 })], [null, null, null]);
  assert.equal(after(3, null, { reason: "agreement" }), null);
});

test("a review is offered once a real game is over", () => {
  const offers = (state) => "review" in actionsOf(view(state), 0);
  const over = { status: "finished" };
  assert.deepEqual([{}, over, { ...over, both_moved: false }].map(offers), [false, true, false]);
});
