/** The page's copy of a game's state, and how an event changes it. */

/**
 * A game's state, as docs/protocol.md describes it.
 * @typedef {object} State
 * @property {string} id
 * @property {string} game
 * @property {number} version
 * @property {"waiting" | "playing" | "finished"} status
 * @property {string | null} you
 * @property {string} start
 * @property {string} to_move
 * @property {string[]} moves
 * @property {string} result
 * @property {string | null} winner
 * @property {string | null} reason
 * @property {{what: string, by: string} | null} offer
 * @property {string | null} rematch
 * @property {Record<string, number> | null} clocks
 * @property {{days?: number} | null} clock
 * @property {boolean} running
 * @property {boolean} local
 * @property {string | null} odds
 * @property {boolean} public
 * @property {boolean} joined
 * @property {boolean} both_moved
 * @property {string} host
 * @property {Record<string, string>} names
 * @property {Record<string, number>} earlier_score
 * @property {{side: string, level: number} | null} computer
 * @property {number} [size]
 * @property {number} [k]
 * @property {string} [rule]
 * @property {string[]} [forbidden]
 * @property {string[]} choices
 * @property {string} actor
 * @property {{stones: number, is_over: boolean} | null} swap2
 * @property {string[]} [legal_moves]
 * @property {boolean} [check]
 * @property {string[]} [checkers]
 * @property {{side: string, reason: string} | null} [warning]
 * @property {import("../board/timeline.js").Spelling[]} [spellings]
 * @property {string[]} [line]
 */

const COPIED =
  "version status result winner reason to_move clocks running moves legal_moves check checkers warning line spellings rematch forbidden choices actor swap2".split(
    " ",
  );

/**
 * @param {State} before
 * @param {any} event The one after `before.version`.
 * @returns {State}
 */
export function applyEvent(before, event) {
  const state = { ...before };
  for (const key of COPIED) if (key in event) Reflect.set(state, key, event[key]);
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
  state.both_moved ||= state.moves.length >= 2 && !isInOpening(state);
  return state;
}

/** @param {State} state */
export const isInOpening = ({ swap2 }) => Boolean(swap2 && !swap2.is_over);

/** @param {State} state The side whose seat is to act. In an opening it places both colours. */
export const actorOf = (state) => (isInOpening(state) ? state.actor : state.to_move);

/** @param {State} state */
export const isMyTurn = (state) => state.status === "playing" && actorOf(state) === state.you;

/** @param {State} state */
export const holdsBothSeats = ({ local, you }) => Boolean(local && you);

/** @param {State} state */
export const isSlow = ({ clock }) => Boolean(clock?.days);

/** @param {State} state */
export const isLocalRematch = ({ local, earlier_score }) =>
  local && Object.keys(earlier_score).length > 0;
