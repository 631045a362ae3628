/** The page's copy of a game's state, and how an event changes it. */

/** @typedef {Server.GameState} State */

const COPIED = `version status result winner reason to_move clocks running moves legal_moves check
  checkers warning line spellings rematch forbidden choices actor swap2 opening patterns`.split(
  /\s+/,
);

/**
 * @param {State} before
 * @param {any} event The one after `before.version`.
 * @returns {State}
 */
export function applyEvent(before, event) {
  const state = { ...before };
  for (const key of COPIED) if (key in event) Reflect.set(state, key, event[key]);
  state.move_left = event.move_left ?? null;
  if (event.kind !== "resume" && !event.keeps_offer) {
    state.offer = event.kind === "offer" ? { what: event.what, by: event.side } : null;
  }
  if (holdsBothSeats(state)) state.you = actorOf(state);
  state.joined ||= event.kind === "join";
  if (event.name) state.names = { ...state.names, [event.side]: event.name };
  if (event.kind === "move") {
    state.moves = [...state.moves, event.move];
    if (event.spelling) state.spellings = [...(state.spellings ?? []), event.spelling];
  }
  state.both_moved ||= state.moves.length >= 2 && !isInSwap2(state);
  return state;
}

/** @param {State} state */
export const isInSwap2 = ({ swap2 }) => Boolean(swap2 && !swap2.is_over);

/** @param {State} state The side whose seat is to act. In an opening it places both colours. */
export const actorOf = (state) => (isInSwap2(state) ? state.actor : state.to_move);

/** @param {State} state */
export const isMyTurn = (state) => state.status === "playing" && actorOf(state) === state.you;

/** @param {State} state */
export const holdsBothSeats = ({ local, you }) => Boolean(local && you);

/** @param {State} state */
export const isSlow = ({ clock }) => Boolean(clock?.days);

/** @param {State} state */
export const isLocalRematch = ({ local, earlier_score }) =>
  local && Object.keys(earlier_score).length > 0;

/** @param {State} state In a game against the clock, a move can be chosen in the opponent's turn. */
export const canQueue = (state) =>
  Boolean(state.status === "playing" && state.you && state.clocks) &&
  !(isMyTurn(state) || isSlow(state) || isInSwap2(state));

/** @param {State} state Whether moves may be tried out, as they may be in a game by post. */
export const canTry = (state) =>
  isSlow(state) && state.status === "playing" && Boolean(state.you) && !isInSwap2(state);
