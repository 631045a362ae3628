/** What a player's bar says. */

import { t } from "../lib/i18n.js";
import { actorOf, isInSwap2, isLocalRematch } from "./state.js";

/** @import { State } from "./state.js" */

/** @param {State} state On one device, colours name the players unless they can change hands. */
const hasNumberedPlayers = (state) => isLocalRematch(state) || Boolean(state.swap2);

/** @type {(state: State, side: string, colour: string) => string} */
export function nameOf(state, side, colour) {
  const { computer, names, you, status, host, joined, local } = state;
  if (local)
    return hasNumberedPlayers(state) ? t("Player {n}", { n: side === host ? 1 : 2 }) : colour;
  if (computer?.side === side) return t("Computer, level {n}", { n: computer.level });
  if (!joined && side !== host) return status === "waiting" ? t("Free seat") : t("Nobody joined");
  const stranger = side === host ? t("Host") : t("Guest");
  return names[side] ?? (side === you ? t("You") : you ? t("Opponent") : stranger);
}

/** @type {(session: import("./session.js").Session, side: string, colour: string) => string} */
export function aboutPlayer({ state, presence, link }, side, colour) {
  const { local, status, you, computer, joined, host } = state;
  const isNobody = computer?.side === side || (!joined && (side !== host || status === "finished"));
  let where = "";
  if (local) where = status === "playing" && actorOf(state) === side ? t("to move") : "";
  else if (side === you) where = state.names[side] ? t("You") : "";
  else if (!isNobody && presence && link === "live")
    where = presence.present.includes(side) ? t("here") : t("away");
  const isNamed = (!local || hasNumberedPlayers(state)) && !isInSwap2(state);
  return [isNamed && colour, where].filter(Boolean).join(" · ");
}

/** @type {(state: State, side: string) => string} Empty outside a series. */
export function scoreOf({ earlier_score: earlier, result, winner, reason }, side) {
  if (!(side in earlier)) return "";
  const points =
    earlier[side] + (winner === side ? 1 : result === "draw" && reason !== "aborted" ? 0.5 : 0);
  return t("Score: {points}", { points: String(points).replace(/^0\.5|\.5/, "½") });
}

/**
 * The pieces that have left the board, by letter, with how many of each.
 * @param {Iterable<string>} atStart
 * @param {Iterable<string>} onBoard
 * @returns {Map<string, number>}
 */
export function capturedPieces(atStart, onBoard) {
  const counts = new Map();
  for (const letter of atStart) counts.set(letter, (counts.get(letter) ?? 0) + 1);
  for (const letter of onBoard) counts.set(letter, (counts.get(letter) ?? 0) - 1);
  return new Map([...counts].filter(([, count]) => count > 0));
}
