/** Which buttons a game offers, and when each may be pressed. */

import { suggestedLevel } from "./levels.js";
import { canTry, holdsBothSeats, isInSwap2, isMyTurn, isSlow } from "./state.js";
import { secondsToClaim } from "./status.js";

/** @typedef {Record<string, boolean>} Actions In order, each with whether it can be used now. */

export const COOLDOWN = 600;
// Stepping does no harm, and "Yes, resign" never appears where Resign was.
const AT_ONCE = [
  "previous",
  "next",
  "last",
  "confirm-resign",
  "cancel",
  "cancel-move",
  "trial-undo",
];

/**
 * What the visitor is in the middle of comes before what the game's state allows.
 * @param {import("./live-game.js").LiveGame} live
 * @param {import("./status.js").View} view
 * @param {number} now
 * @returns {Actions}
 */
export function wantedActions(live, view, now) {
  const { state, unsent, asking, ply, isAtEnd } = live;
  if (asking)
    return { [asking === "draw" ? "confirm-draw" : "confirm-resign"]: true, cancel: true };
  const wanted = actionsOf(view, now);
  if ("accept" in wanted) return wanted;
  if (unsent.chosen) return { "confirm-move": true, "cancel-move": true };
  if (unsent.trial) {
    const hasMoves = unsent.trial.line.length > 0;
    return { "trial-undo": hasMoves, "trial-play": hasMoves && isMyTurn(state), last: true };
  }
  for (const asks of ["hint", "level"]) if (asks in wanted) wanted[asks] &&= !live.computer.isBusy;
  const steps = { previous: ply > 0, next: !isAtEnd };
  if ((!isAtEnd || live.isStepping) && state.status === "playing") return { ...steps, last: true };
  return "next" in wanted ? { ...wanted, ...steps } : wanted;
}

/**
 * @param {import("./status.js").View} view
 * @param {number} now
 * @returns {Actions}
 */
export function actionsOf(view, now) {
  const { state, pending } = view;
  const { you, offer } = state;
  const free = pending.every(({ type }) => type === "move" || type === "chat");
  const stepping = { previous: true, next: true };
  if (state.status === "waiting") return you ? { withdraw: free } : {};
  if (!state.joined) return { lobby: true };
  if (state.rematch) return { onward: true, ...stepping };
  if (!you) return state.status === "playing" ? { seat: true, ...stepping } : stepping;
  if (offer && offer.by !== you) return { accept: free, decline: free };
  if (state.tournament) return inATournament(view, free);
  if (state.status === "finished") {
    /** @type {Actions} */
    const another = suggestedLevel(state) ? { level: true } : {};
    /** @type {Actions} */
    const review = state.both_moved ? { review: true } : {};
    /** @type {Actions} */
    const share = isSlow(state) && !state.computer && !holdsBothSeats(state) ? { share: true } : {};
    return { rematch: free && !offer, ...share, ...another, ...review, ...stepping };
  }
  const leave = { [state.both_moved ? "resign" : "abort"]: free };
  if (isInSwap2(state)) {
    const choices = isMyTurn(state) ? state.choices : [];
    const chosen = Object.fromEntries(choices.map((choice) => [`choose-${choice}`, free]));
    const canTell = isSlow(state) && !(state.computer || isMyTurn(state));
    return { ...chosen, ...(canTell ? { tell: true } : {}), ...leave };
  }
  const undoable = state.moves.length - (state.swap2?.stones ?? 0);
  if (holdsBothSeats(state))
    return { takeback: free && undoable > 0, view: true, draw: free, ...leave };
  if (view.holdsOffer) return { "draw-now": free, "cancel-draw": true, ...leave };
  const hasMoved = undoable >= (isMyTurn(state) ? 2 : 1);
  const claim = secondsToClaim(view, now);
  const takeback = free && hasMoved && !offer;
  if (isSlow(state) && !isMyTurn(state) && !state.computer)
    return { tell: true, "next-game": true, takeback, ...leave };
  return {
    ...(view.queuedMove
      ? { "cancel-move": true }
      : claim === null
        ? { takeback }
        : { claim: free && !claim }),
    ...(state.computer ? { hint: isMyTurn(state) } : canTry(state) ? { try: true } : {}),
    draw: free && !offer,
    ...leave,
  };
}

/** @type {(view: import("./status.js").View, free: boolean) => Actions} */
function inATournament(view, free) {
  const { state } = view;
  if (state.status === "finished")
    return {
      tournament: true,
      ...(state.both_moved ? { review: true } : {}),
      previous: true,
      next: true,
    };
  if (view.holdsOffer) return { "draw-now": free, "cancel-draw": true, resign: free };
  const choices = isMyTurn(state) ? state.choices : [];
  return {
    ...Object.fromEntries(choices.map((choice) => [`choose-${choice}`, free])),
    ...(view.queuedMove ? { "cancel-move": true } : {}),
    ...(choices.length ? {} : { draw: free && !state.offer && state.both_moved }),
    resign: free,
  };
}

/** Disables for a moment a button that appears or moves: a finger may be on its way to another. */
export class ButtonCooldown {
  /** @type {Map<string, number> | null} When each button took its place. */
  #since = null;

  /**
   * @param {Actions} actions
   * @param {string} subject What Accept and Decline are about.
   * @param {number} now
   * @returns {Actions}
   */
  apply(actions, subject, now) {
    const names = Object.keys(actions);
    const since = new Map();
    const cooled = { ...actions };
    for (const [index, name] of names.entries()) {
      const place = `${name} ${index} of ${names.length} ${subject}`;
      since.set(place, this.#since ? (this.#since.get(place) ?? now) : -Infinity);
      cooled[name] &&= AT_ONCE.includes(name) || now - since.get(place) >= COOLDOWN;
    }
    this.#since = since;
    return cooled;
  }
}
