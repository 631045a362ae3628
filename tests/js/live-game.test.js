import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { LiveGame } from "../../static/js/game/live-game.js";
import { post } from "../../static/js/lib/http.js";
import { newVisitor } from "./browser.js";

beforeEach(newVisitor);

/** The server's own state of a game in which I am the first side, and both have a seat. */
async function stateOf(terms) {
  const made = await (
    await post("/api/games", { game: "tictactoe", local: true, ...terms })
  ).json();
  return { ...made, local: false };
}

/** A page, with a socket whose other end is the test. */
function open(state) {
  const sent = [];
  const words = { sides: { x: "X", o: "O" }, endings: {}, levels: {}, title: "" };
  const wire = {};
  const connect = (_path, hear, lose) =>
    Object.assign(wire, { hear, lose, send: (message) => sent.push(message) });
  const live = new LiveGame({ state, chat_lines: 0, ...words }, connect, () => {});
  wire.hear({ type: "snapshot", state });
  const event = (kind, fields) =>
    wire.hear({ type: "event", kind, version: live.state.version + 1, ...fields });
  const move = (side, move, more) =>
    event("move", { side, move, to_move: side === "x" ? "o" : "x", ...more });
  const answer = () => move(live.state.you, sent.at(-1).move, { id: sent.at(-1).id });
  opened.push(live);
  return { live, sent, wire, event, move, answer };
}

const opened = [];
test.afterEach(() => {
  for (const { session } of opened.splice(0))
    for (const { type } of session.pending) session.forget(type);
});

const waiting = async () => ({ ...(await stateOf({ clock: { initial: 600 } })), you: "o" });

test("a move is sent again after a reconnection, until its event comes", async () => {
  const { live, sent, wire, answer } = open(await stateOf());
  wire.lose(false);
  const played = live.play("1,1");
  assert.deepEqual([sent, live.status.text], [[], "Reconnecting… Your move will be sent."]);
  wire.hear({ type: "snapshot", state: live.state });
  assert.equal(await live.play("0,0"), false);
  answer();
  assert.deepEqual([await played, sent.length, live.ply, live.session.pending], [true, 1, 1, []]);
});

test("a missed event is made up for by a snapshot", async () => {
  const { live, sent, wire } = open(await stateOf());
  wire.hear({ type: "event", kind: "move", move: "1,1", version: live.state.version + 2 });
  assert.deepEqual([sent, live.state.moves], [[{ type: "sync" }], []]);
});

test("a queued move is played after the opponent's, if it still can be", async () => {
  const { live, sent, move, answer } = open(await waiting());
  live.play("0,0");
  assert.match(live.status.text, /queued/);
  move("x", "1,1");
  assert.deepEqual([sent.at(-1).move, sent.at(-1).keep_offer], ["0,0", true]);
  answer();
  live.play("2,2");
  move("x", "2,2");
  assert.deepEqual(
    [sent.length, live.status.text],
    [1, "Your queued move is not possible now. Your turn."],
  );
});

test("a queued move outlasts a reload, but not a move that was made meanwhile", async () => {
  const state = await waiting();
  open(state).live.play("0,0");
  assert.equal(open(state).live.unsent.queued, "0,0");
  const { live, sent } = open({ ...state, moves: ["1,1"], to_move: "o" });
  assert.deepEqual([live.status.text, sent], ["Your queued move was not sent.", []]);
});

test("an offer of a draw waits for my move", async () => {
  const { live, sent, answer } = open(await stateOf());
  live.act("draw");
  assert.deepEqual([sent, Object.keys(live.actions)[0]], [[], "draw-now"]);
  live.play("1,1");
  answer();
  assert.deepEqual([sent.at(-1).what, sent.at(-1).version], ["draw", undefined]);
});

test("an offer that waits in one tab is not made by another", async () => {
  const state = await stateOf();
  open(state).live.session.holdOffer(true);
  assert.equal(open(state).live.session.holdsOffer, true);
  sessionStorage.removeItem(`offer-${state.id}`);
  assert.equal(open(state).live.session.holdsOffer, false);
});

test("nothing is played on an earlier position, and a new move returns to the game", async () => {
  const { live, sent, move } = open(await stateOf());
  move("x", "0,0");
  move("o", "1,1");
  live.step("first");
  live.play("2,2");
  assert.deepEqual([sent, Object.keys(live.actions)], [[], ["previous", "next", "last"]]);
  move("x", "0,1");
  assert.equal(live.ply, 3);
});

test("in a slow game a move waits to be confirmed, even over a reload", async () => {
  const state = await stateOf({ clock: { days: 3 } });
  const first = open(state);
  first.live.play("0,0");
  first.live.play("1,1");
  assert.deepEqual(first.sent, []);
  const { live, sent } = open(state);
  live.act("confirm-move");
  assert.deepEqual([sent.map(({ move }) => move), live.unsent.chosen], [["1,1"], ""]);
});

test("tried moves are judged by the rules, send nothing, and end with the opponent's move", async () => {
  const { live, sent, move } = open({ ...(await stateOf({ clock: { days: 3 } })), you: "o" });
  live.act("try");
  assert.deepEqual(
    [await live.play("0,0"), await live.play("1,1"), await live.play("1,1")],
    [true, true, false],
  );
  assert.match(live.status.text, /already taken/);
  live.act("trial-undo");
  assert.deepEqual(
    [live.unsent.trial.line.length, live.actions["trial-play"], sent],
    [1, false, []],
  );
  move("x", "2,2");
  assert.equal(live.unsent.trial, null);
});

test("resigning is asked first, and the question goes when the game ends", async () => {
  const { live, sent, event } = open(await stateOf());
  live.act("resign");
  assert.deepEqual([live.status.text, sent], ["Really resign this game?", []]);
  event("end", { status: "finished", result: "draw" });
  assert.equal(live.asking, "");
});

test("a line of chat is unread until it is seen, and one that is refused returns to the box", async () => {
  const { live, sent, wire } = open(await stateOf());
  wire.hear({ type: "chat", number: 1, side: "o", text: "hello" });
  assert.deepEqual([live.chat.unread, live.chatPreview], [["hello"], "hello"]);
  live.chat.markRead();
  live.chat.keep({ draft: "hi" });
  const sending = live.chat.send();
  assert.deepEqual([live.chat.unread, live.chat.unsent, live.chat.kept.draft], [[], ["hi"], ""]);
  wire.hear({ type: "refused", id: sent[0].id, code: "not_allowed", message: "Full." });
  await sending;
  assert.equal(live.chat.kept.draft, "hi");
});

test("an offer is shown before a chosen move can decline it", async () => {
  const { live, event } = open(await stateOf({ clock: { days: 3 } }));
  live.play("1,1");
  event("offer", { side: "o", what: "draw" });
  assert.deepEqual(Object.keys(live.actions), ["accept", "decline"]);
  assert.match(live.status.text, /draw/);
  event("decline", { side: "x", what: "draw" });
  assert.deepEqual([Object.keys(live.actions)[0], live.unsent.chosen], ["confirm-move", "1,1"]);
});

test("in a slow game a typed move is confirmed too", async () => {
  const { live, sent } = open(await stateOf({ clock: { days: 3 } }));
  assert.deepEqual([await live.play("9,9", true), await live.play("1, 1", true)], [false, true]);
  assert.deepEqual([live.unsent.chosen, sent], ["1,1", []]);
});

test("stepping takes back one tried move, and never the whole line", async () => {
  const { live } = open(await stateOf({ clock: { days: 3 } }));
  live.act("try");
  for (const move of ["0,0", "1,1", "2,2"]) await live.play(move);
  for (const step of ["previous", "next", "last", "first"]) live.step(step);
  for (const action of ["trial-play", "cancel-move", "try"]) live.act(action);
  assert.deepEqual(
    [live.unsent.trial.line.length, live.status.text],
    [2, "Trying moves: X to move. Nothing is sent."],
  );
});

test("a move and a line that get no answer are sent again, under the same ids", async (context) => {
  const { live, sent, wire, answer } = open(await stateOf());
  context.mock.timers.enable({ apis: ["setTimeout"] });
  live.chat.keep({ draft: "hi" });
  live.chat.send();
  live.play("1,1");
  context.mock.timers.tick(2500);
  assert.deepEqual([sent.slice(2), live.chat.unsent], [sent.slice(0, 2), ["hi"]]);
  answer();
  wire.hear({ type: "chat", number: 1, side: "x", text: "hi", id: sent[0].id });
  context.mock.timers.tick(2500);
  assert.deepEqual([sent.length, live.chat.unsent, live.chat.lines.length], [4, [], 1]);
});

test("a move made with no link is sent after a reload", async () => {
  const state = await stateOf();
  const first = open(state);
  first.wire.lose(false);
  first.live.play("0,0");
  assert.deepEqual([first.sent, open(state).sent.map(({ move }) => move)], [[], ["0,0"]]);
});

test("the clocks stand only on the server's own word that it stops", async () => {
  const { live, wire } = open(await waiting());
  wire.lose(false);
  assert.equal(live.session.stoppedAt, Infinity);
  wire.lose(true);
  assert.ok(live.session.stoppedAt <= performance.now());
});

test("a takeback drops a queued move", async () => {
  const { live, sent, move, event } = open(await stateOf({ clock: { initial: 600 } }));
  move("x", "0,0");
  live.play("2,2");
  assert.equal(live.unsent.queued, "2,2");
  event("takeback", { moves: [], to_move: "x" });
  assert.deepEqual([live.unsent.queued, sent], ["", []]);
});

test("on one device, a move takes back the question of who resigns", async () => {
  const { live, move } = open({ ...(await stateOf()), local: true, you: "both" });
  live.act("resign");
  assert.equal(live.asking, "resign");
  move("x", "0,0");
  assert.equal(live.asking, "");
});

test("a perpetual checker is warned", async () => {
  const warning = { side: "red", reason: "perpetual_check" };
  const { live } = open({ ...(await stateOf({ game: "xiangqi" })), warning });
  assert.match(live.status.text, /the next repetition loses/);
});
