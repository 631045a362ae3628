/** In a game against the clock, a move can be chosen during the opponent's turn. */

import { thisTab } from "../lib/storage.js";
import { isRepeatTap } from "../lib/taps.js";
import { isInOpening, isMyTurn, isSlow } from "./state.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {import("./state.js").State} state */
export const canQueue = (state) =>
  Boolean(state.status === "playing" && state.you && state.clocks) &&
  !(isMyTurn(state) || isSlow(state) || isInOpening(state));

/**
 * Escape, or any tap on the board, drops the queued move and does nothing else.
 * @param {Session} session
 * @param {import("../board/board.js").Board} board
 * @param {() => void} redraw
 */
export function enableUnqueuing(session, board, redraw) {
  /** @param {Event} event */
  const drop = (event) => {
    if (!session.queuedMove) return;
    event.stopPropagation();
    if (event.type === "click" && isRepeatTap()) return;
    session.queuedMove = "";
    redraw();
  };
  const onClick = (/** @type {Event} */ event) => board.cellOf(event.target) && drop(event);
  board.element.addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", (event) => event.key === "Escape" && drop(event));
}

/**
 * A reload keeps the queued move, unless the position has changed meanwhile.
 * @param {Session} session
 * @returns {boolean} Whether one was dropped.
 */
export function resumeQueuedMove(session) {
  const key = `queued-${session.state.id}`;
  const { move = "", after } = thisTab.get(key) ?? {};
  thisTab.remove(key);
  addEventListener("pagehide", () => {
    thisTab.set(key, { move: session.queuedMove, after: String(session.state.moves) });
  });
  if (canQueue(session.state) && after === String(session.state.moves)) session.queuedMove = move;
  return session.state.status === "playing" && move !== session.queuedMove;
}

/**
 * Take the queued move, once its time has come or can no longer come.
 * @param {Session} session
 * @param {import("./state.js").State} before
 * @returns {string} Empty unless the opponent has just moved.
 */
export function takeQueuedMove(session, before) {
  const { state, queuedMove } = session;
  const played = state.moves.length - before.moves.length;
  if (canQueue(state) && !played) return "";
  session.queuedMove = "";
  return isMyTurn(state) && played === 1 ? queuedMove : "";
}
