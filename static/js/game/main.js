import { gameOf } from "../board/games.js";
import { enableMoveNumbers } from "../board/move-numbers.js";
import { enableStepping } from "../board/stepping.js";
import { Timeline } from "../board/timeline.js";
import { embeddedJson, find, onLineEntered, setText } from "../lib/dom.js";
import { explain } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { notation, spell } from "../lib/notation.js";
import { checkTurns } from "../lib/turns.js";
import { ActionRow } from "./action-row.js";
import { celebrate, knock, showTurnInTitle } from "./alerts.js";
import { Chat } from "./chat.js";
import { ComputerRequests } from "./computer.js";
import { Panel } from "./panel.js";
import { canQueue, enableUnqueuing, resumeQueuedMove, takeQueuedMove } from "./queued-move.js";
import { showSeatLink } from "./seat-link.js";
import { Seats } from "./seats.js";
import { Session } from "./session.js";
import { enableNotifying } from "./slow-game.js";
import { actorOf, isInOpening, isMyTurn, isSlow } from "./state.js";
import { noticeOf, questionOf, statusOf } from "./status.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./status.js").Status & {cells?: string[]}} Notice */

const NOTICE_LASTS = 6000;
/** @type {Notice} */
const SHOWS_THE_PAST = {
  text: t("This is an earlier position. Go back to the game to move."),
  tone: "warn",
};

const setup = embeddedJson("#setup");
const words = {
  sides: Object.fromEntries(setup.sides),
  endings: setup.endings,
  levels: setup.levels,
};
const game = gameOf(setup.state);
const board = game.createBoard(find("#board"), setup.state.start);
const timeline = new Timeline(game, board, find("#moves"));
const session = new Session(setup.state, onChange);
const seats = new Seats(session, timeline, words.sides);
const computer = new ComputerRequests(session, onComputerReply);
const actions = new ActionRow(session, timeline, computer, seats, draw);
const panel = new Panel(session, draw);
const chat = new Chat(session, setup.chat_lines);

/** @type {Notice | null} */
let notice = null;
let noticeTimer = 0;
/** The moves that a screen reader has been told of. */
let announced = "";

/** @param {Notice | null} passing Shown for a while in place of the status. */
function notify(passing) {
  notice = passing;
  clearTimeout(noticeTimer);
  if (passing) noticeTimer = setTimeout(() => notify(null), NOTICE_LASTS);
  draw();
}

/** @param {Notice | null} failure */
function onComputerReply(failure) {
  if (!failure) panel.close(); // On a phone it covers the board.
  notify(failure);
}

/**
 * @param {string} move
 * @param {boolean} typed
 * @param {boolean} [wasQueued]
 * @returns {Promise<boolean> | boolean} Whether it was played.
 */
function play(move, typed, wasQueued = false) {
  const { state } = session;
  if (state.status === "playing" && !state.you) notify({ text: t("You are watching.") });
  if (state.status !== "playing" || !state.you || session.pendingMove) return false;
  if (!timeline.atEnd && !typed) notify(SHOWS_THE_PAST);
  else if (canQueue(state) && !typed) {
    session.queuedMove = move;
    notify(null);
  } else if (!isMyTurn(state)) notify({ text: t("It is not your turn."), tone: "warn" });
  else {
    notice = null;
    return session.move({ move, typed, notation: notation() }, wasQueued);
  }
  return false;
}

function loadMoves() {
  const { start, moves, spellings = [] } = session.state;
  if (timeline.start === start && String(timeline.moves) === String(moves)) return;
  timeline.load(start, moves, spellings);
}

/**
 * @param {any} message
 * @param {State} before
 */
function onChange(message, before) {
  const { state } = session;
  if (message.type === "chat") chat.hear(message);
  if (state.you !== before.you) seats.followSeat();
  board.face(seats.near); // Before a move glides, or it would glide the wrong way.
  if (message.kind === "move") timeline.append(message.move, message.spelling);
  if (message.type === "snapshot" || message.kind === "takeback") loadMoves();
  if (message.type === "snapshot" && announced !== String(state.moves)) timeline.announceLastMove();
  if (state !== before) {
    announced = String(state.moves);
    callAttention(before);
  }
  if (message.type === "refused")
    notify({ text: message.message, tone: "warn", cells: message.blockers });
  else if (state.version !== before.version) notify(noticeOf(before, state));
  else draw();
  if (state !== before) playQueued(takeQueuedMove(session, before));
}

/** @param {string} move */
function playQueued(move) {
  if (!move) return;
  if (session.state.legal_moves?.includes(move) ?? !board.pieces.has(move)) play(move, false, true);
  else notify({ text: t("Your queued move is not possible now. Your turn."), tone: "warn" });
}

/** @param {State} before */
function callAttention(before) {
  const { state } = session;
  if (isSlow(state) && state.version !== before.version) checkTurns();
  if (state.status === "finished" && before.status !== "finished") celebrate(state, words.sides);
  else if (state.status !== before.status || actorOf(state) !== actorOf(before)) {
    knock(isMyTurn(state) ? 587 : 330);
  } else if (state.you && state.offer && state.offer.by !== state.you && !before.offer) {
    knock(660, 660);
  }
  if (state.rematch && !before.rematch && state.you) location.assign(`/g/${state.rematch}`);
}

function drawBoard() {
  const { state, pendingMove } = session;
  const live = timeline.atEnd;
  const general =
    state.check && [...board.pieces].find(([, piece]) => piece === game.emblem(state.to_move));
  board.face(seats.near);
  const [mayMove, mayQueue] = [isMyTurn(state), canQueue(state)];
  const stone = mayMove && isInOpening(state) ? state.to_move : state.you;
  const side =
    live && !pendingMove && (mayMove || mayQueue) && !state.choices.length ? stone : null;
  board.allow(side, mayQueue ? [] : state.legal_moves);
  board.expect(mayQueue ? (state.legal_moves ?? []) : []);
  board.mark("queued", live && session.queuedMove ? game.cellsOf(session.queuedMove) : []);
  board.showPending(live && pendingMove && !pendingMove.typed ? (pendingMove.move ?? null) : null);
  board.mark("win", live ? (state.line ?? []) : []);
  board.mark("forbidden", live && state.status === "playing" ? (state.forbidden ?? []) : []);
  board.mark("check", live && general ? [general[0]] : []);
  board.mark("attacker", live ? (state.checkers ?? []) : []);
  board.mark("hint", live && computer.hint ? game.cellsOf(computer.hint.move) : []);
  board.mark("blocker", live ? (notice?.cells ?? []) : []);
}

function drawStatus() {
  const { state, link } = session;
  const { ply, moves, atEnd } = timeline;
  const { hint } = computer;
  let status = statusOf(session, words, performance.now());
  if (link !== "lost") {
    if (actions.asking) status = { text: questionOf(actions.asking, state, words), tone: "warn" };
    else if (notice) status = notice;
    else if (!atEnd && !(state.offer && state.you))
      status = { text: t("Showing move {ply} of {count}.", { ply, count: moves.length }) };
    else if (hint && !state.offer)
      status = { text: t("Hint: {move}", { move: spell(hint.move, hint.spelling) }), tone: "act" };
  }
  const line = find("#status");
  setText(line, status.text);
  const data = { status: state.status, result: state.result, you: state.you ?? "", link };
  Object.assign(line.dataset, data, { tone: status.tone ?? "" });
  find(".table").dataset.link = link;
}

function draw() {
  const { state } = session;
  const waiting = state.status === "waiting";
  if (!waiting) {
    document.querySelector("#invitation")?.remove();
    /** @type {HTMLDialogElement} */ (find("#address-code")).close();
  }
  board.element.toggleAttribute("inert", waiting); // Where it is ignored, a press still does nothing.
  drawBoard();
  actions.draw();
  drawStatus();
  seats.draw();
  panel.draw(timeline.ply);
  chat.draw();
  showTurnInTitle(state);
}

board.onMove = (move) => play(move, false);
board.onHint = (text) => {
  const { status, you } = session.state;
  if (status !== "playing" || session.pendingMove) return;
  if (!you) notify({ text: t("You are watching.") });
  else if (!timeline.atEnd) notify(SHOWS_THE_PAST);
  else notify(text ? { text, tone: "act" } : { text: t("It is not your turn."), tone: "warn" });
};
timeline.onStep = () => {
  panel.close(); // On a phone it covers the board.
  notify(null);
};
enableStepping(find("#main"), (action) => timeline.step(action));
addEventListener("preferences", () => {
  timeline.list.draw();
  board.showNotation();
});
enableUnqueuing(session, board, draw);
for (const toggle of document.querySelectorAll('[data-action="numbers"]'))
  enableMoveNumbers(toggle);
if (document.querySelector("#notify")) {
  const text = t("This browser blocks notifications. Allow them in its settings for this site.");
  enableNotifying(find("#notify"), () => notify({ text, tone: "warn" }));
}
find("#typed-move input").setAttribute("placeholder", game.moveExample);
onLineEntered("#typed-move", (text) => play(text, true));
document.querySelector('[data-action="flip"]')?.addEventListener("click", () => {
  seats.near = seats.far;
  panel.close();
  draw();
});
find("#make-seat-link").addEventListener("click", () =>
  showSeatLink(session.state.id).catch((error) => notify({ text: explain(error), tone: "warn" })),
);
addEventListener("pagehide", () => session.state.rematch && chat.handOver(session.state.rematch));
setInterval(draw, 1000); // The wait for a claim passes with no message to say so.
loadMoves();
if (resumeQueuedMove(session)) notify({ text: t("Your queued move was not sent."), tone: "warn" });
else draw();
