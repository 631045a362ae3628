import { GAMES } from "../board/games.js";
import { enableStepping, Timeline } from "../board/timeline.js";
import { embeddedJson, find, onLineEntered, setText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { Actions } from "./actions.js";
import { celebrate, knock, showTurnInTitle } from "./alerts.js";
import { Panel } from "./panel.js";
import { Seats } from "./seats.js";
import { Session } from "./session.js";
import { statusOf } from "./status.js";

const FLASH_LASTS = 4500;

const setup = embeddedJson("#setup");
const words = { sides: Object.fromEntries(setup.sides), endings: setup.endings };
const game = GAMES[setup.state.game];
const board = game.createBoard(find("#board"), setup.state.start);
const timeline = new Timeline(game, board, find("#moves"));
const session = new Session(setup.state, onChange);
const seats = new Seats(session, game, words.sides);
const actions = new Actions(session, draw);
const panel = new Panel(session, flash);

/** @type {import("./status.js").Status | null} */
let flashed = null;
let flashTimer = 0;
/** The state as it was last drawn, to tell what is new even when it came in a snapshot. */
let drawn = { ...session.state };

/**
 * @param {string} text A passing message, or "" to clear it.
 * @param {"act" | "warn"} [tone]
 */
function flash(text, tone = "warn") {
  flashed = text ? { text, tone } : null;
  clearTimeout(flashTimer);
  if (text) flashTimer = setTimeout(() => flash(""), FLASH_LASTS);
  draw();
}

/**
 * @param {string} move
 * @param {boolean} typed
 */
function play(move, typed) {
  const { status, you, to_move } = session.state;
  if (status !== "playing" || !you || session.pendingMove) return false;
  if (!timeline.atEnd && !typed) timeline.step("last");
  else if (to_move !== you) flash(t("It is not your turn."));
  else {
    flashed = null;
    session.command("move", typed ? { move, typed } : { move });
    return true;
  }
  return false;
}

function loadMoves() {
  const { start, moves, spellings = [] } = session.state;
  if (timeline.start === start && String(timeline.moves) === String(moves)) return;
  timeline.load(start, moves, spellings);
}

/** @param {any} message */
function onChange(message) {
  const { you } = session.state;
  if (message.type === "chat") panel.hear(message);
  if (message.type === "refused") flash(message.message);
  if (message.type === "event") flashed = null;
  if (message.kind === "move") timeline.append(message.move, message.spelling);
  if (message.type === "snapshot" || message.kind === "takeback") loadMoves();
  if (message.kind === "takeback") flash(t("The move was taken back."), "act");
  if (message.kind === "decline" && you && message.side !== you)
    flash(t("Your offer was declined."));
  if (message.kind === "offer" && you && message.side !== you) knock(660, 660);
  markNews();
  draw();
}

function markNews() {
  const { state } = session;
  if (state.you !== drawn.you) seats.near = state.you ?? seats.near;
  if (state.status === "finished" && drawn.status !== "finished") celebrate(state, words.sides);
  else if (state.status !== drawn.status || state.to_move !== drawn.to_move) {
    knock(state.to_move === state.you ? 587 : 330);
  }
  if (state.rematch && !drawn.rematch && state.you) location.assign(`/g/${state.rematch}`);
  drawn = { ...state };
}

function drawBoard() {
  const { state, pendingMove } = session;
  const live = timeline.atEnd;
  const mayMove = live && state.status === "playing" && state.to_move === state.you && !pendingMove;
  const general =
    state.check && [...board.pieces].find(([, piece]) => piece === game.emblem(state.to_move));
  board.face(seats.near);
  board.allow(mayMove ? state.you : null, state.legal_moves);
  board.showPending(live && pendingMove && !pendingMove.typed ? (pendingMove.move ?? null) : null);
  board.mark("win", live ? (state.line ?? []) : []);
  board.mark("check", live && general ? [general[0]] : []);
}

function drawStatus() {
  const { state } = session;
  let status = statusOf(session, words);
  if (status.tone !== "offline") {
    if (actions.askingToResign) status = { text: t("Really resign this game?"), tone: "warn" };
    else if (flashed) status = flashed;
    else if (!timeline.atEnd)
      status = {
        text: t("Showing move {ply} of {count}.", {
          ply: timeline.ply,
          count: timeline.moves.length,
        }),
      };
  }
  const line = find("#status");
  setText(line, status.text);
  const data = {
    status: state.status,
    result: state.result,
    you: state.you ?? "",
    link: session.link,
  };
  Object.assign(line.dataset, data, { tone: status.tone ?? "" });
}

function draw() {
  const { state } = session;
  if (state.status !== "waiting") document.querySelector("#invitation")?.remove();
  find("#board").inert = state.status === "waiting";
  drawBoard();
  actions.draw(!timeline.atEnd);
  drawStatus();
  seats.draw();
  panel.draw();
  showTurnInTitle(state);
  find("#to-checker").setAttribute("href", `/g/${state.id}/check?ply=${timeline.ply}`);
}

board.onMove = (move) => play(move, false);
board.onHint = (text) => {
  const { status, you } = session.state;
  if (status === "playing" && you && !timeline.atEnd) timeline.step("last");
  else if (status === "playing" && you && !session.pendingMove)
    flash(text || t("It is not your turn."), text ? "act" : "warn");
};
timeline.onStep = () => {
  draw();
  panel.toggle(false); // On a phone it covers the board.
};
enableStepping(timeline, find(".table"));
onLineEntered("#typed-move", (text) => {
  panel.toggle(false);
  return play(text, true);
});
document.querySelector('[data-action="flip"]')?.addEventListener("click", () => {
  seats.near = seats.far;
  panel.toggle(false);
  draw();
});
setInterval(draw, 1000); // A claim becomes possible with no message to say so.
loadMoves();
draw();
