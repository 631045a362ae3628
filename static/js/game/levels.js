/** Which of the computer's levels to suggest after a game. */

import { five } from "../games/five.js";
import { gameOf } from "../games/games.js";

const TOP = 8;
const PERFECT_ON_SMALL_BOARDS = 5;

/**
 * @param {Server.GameState} state
 * @returns {number | null} One up, or after a loss one down.
 */
export function suggestedLevel({ computer, you, status, winner, reason, size }) {
  if (!computer || !you || status !== "finished" || reason === "aborted" || reason === "agreement")
    return null;
  const top = size && size <= 4 ? PERFECT_ON_SMALL_BOARDS : TOP;
  const level = Math.min(computer.level, top) + (winner === computer.side ? -1 : 1);
  return level >= 1 && level <= top ? level : null;
}

/**
 * @param {Server.GameState} state
 * @returns {string} The name under which the lobby remembers this game's level.
 */
export function levelMemory(state) {
  return `level-${state.rule && state.rule !== five.rule ? "custom" : gameOf(state).key}`;
}
