/** Commands that the server has not answered yet. Any page sends the moves and chat. */

import { socketAddress } from "./socket.js";
import { thisBrowser, thisTab } from "./storage.js";

/** @typedef {{type: string, id: string, move?: string, typed?: boolean, text?: string}} Command */
/** @typedef {{game: string, seat: string | null, at: number, command: Command}} Unsent */

const PREFIX = "outbox-"; // Each has a key of its own, so that tabs do not overwrite each other's.
export const TRY_AGAIN = ["unavailable", "rate_limited"];
const RETRY_EVERY = 15_000;
const LONGEST_TURN = 14 * 24 * 3600 * 1000;
/** @type {Set<string>} Games in which this browser no longer has the seat. */
const unseated = new Set();

/** @param {Server.GameState} state On one device, any seat. */
const seatIn = ({ local, you }) => (local ? null : you);

/** @returns {Unsent[]} The oldest first. */
const everything = () =>
  [thisBrowser, thisTab]
    .flatMap((store) => store.keys(PREFIX).flatMap((key) => store.get(key) ?? []))
    .sort((a, b) => a.at - b.at);

/** @param {string} id */
export function forgetCommand(id) {
  for (const store of [thisBrowser, thisTab]) store.remove(PREFIX + id);
}

/**
 * @param {Server.GameState} state
 * @param {Command} command
 */
export function keepCommand(state, command) {
  const at = Math.max(Date.now(), (everything().at(-1)?.at ?? 0) + 1);
  // A late move is refused as stale. A late resignation would end a game that has gone on.
  const store = ["move", "chat"].includes(command.type) ? thisBrowser : thisTab;
  store.set(PREFIX + command.id, { game: state.id, seat: seatIn(state), at, command });
}

/** @param {Server.GameState} state A shared browser may now be the opponent's. */
export const unsentIn = (state) =>
  everything()
    .filter(({ game, seat }) => state.you && game === state.id && seat === seatIn(state))
    .map(({ command }) => command);

/** @param {string} game */
function deliver(game) {
  const socket = new WebSocket(socketAddress(`/ws/games/${game}`));
  /** @type {Set<string>} */
  const awaited = new Set();
  setTimeout(() => socket.close(), RETRY_EVERY);
  socket.onmessage = ({ data }) => {
    const { type, state, id, code } = JSON.parse(data);
    for (const command of type === "snapshot" ? unsentIn(state) : []) {
      awaited.add(command.id);
      socket.send(JSON.stringify(command));
    }
    if (type === "snapshot" && !state.you) unseated.add(game);
    if (awaited.delete(id) && !TRY_AGAIN.includes(code)) forgetCommand(id);
    if (!awaited.size) socket.close();
  };
}

/** Send what is left from games whose pages are closed. */
export function watchOutbox() {
  for (const { at, command } of everything())
    if (Date.now() - at > LONGEST_TURN) forgetCommand(command.id);
  const deliverAll = () => {
    const games = new Set(navigator.onLine ? everything().map(({ game }) => game) : []);
    for (const game of games)
      if (location.pathname !== `/g/${game}` && !unseated.has(game)) deliver(game);
  };
  deliverAll();
  addEventListener("online", deliverAll);
  setInterval(deliverAll, RETRY_EVERY);
}
