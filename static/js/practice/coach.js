/** Asks the server what a problem wants, and whether a move does it. Only it knows the answer. */

import { gameOf, setupOf, turnAt } from "../board/games.js";
import { ask, pause } from "../lib/http.js";
import { t } from "../lib/i18n.js";

/** @typedef {import("../tree/nodes.js").Move} Move */

/**
 * @typedef {object} Problem
 * @property {import("../board/games.js").Setup} item
 * @property {Move[]} past The moves before the problem begins.
 * @property {object} [address] How the server finds it.
 * @property {{move: string, prompt: string, line: string[], spellings: any[]}} [mistake] To improve on.
 */

/**
 * @typedef {object} Goal
 * @property {"win" | "draw" | "improve" | "record" | "none"} kind
 * @property {Move[]} opening Played for the student, whose side is not to move.
 * @property {number | null} [moves] The fewest that win.
 */

/**
 * As `Reply` in `jobs/practice.py`. Its line is the defence to a right move, or the answer.
 * @typedef {{verdict?: string, message?: string, line?: Move[], is_done?: boolean, comments?: string[], counts?: boolean}} Reply
 */

const PENDING_RETRY = 2000;

/**
 * @param {Problem} problem
 * @param {Move[]} moves
 * @returns {import("../tree/book.js").Place}
 */
export function placeAfter({ item, past }, moves) {
  return { ...setupOf(item), moves: [...past, ...moves].map(({ move }) => move) };
}

/**
 * @param {string} question
 * @param {Problem} problem
 * @param {Move[]} moves
 * @param {AbortSignal} signal
 */
const askAbout = (question, { address }, moves, signal) =>
  ask(`/practice/${question}`, { ...address, moves: moves.map(({ move }) => move) }, signal);

/**
 * @param {Problem} problem
 * @param {AbortSignal} signal
 * @param {() => void} onWait
 * @returns {Promise<Goal>}
 */
export async function goalOf(problem, signal, onWait) {
  if (problem.mistake) return { kind: "improve", opening: [] };
  for (;;) {
    const goal = await askAbout("goal", problem, [], signal);
    if (goal.kind !== "pending") return goal;
    onWait();
    await pause(PENDING_RETRY);
  }
}

/**
 * @param {Problem} problem
 * @param {Goal} goal
 */
export const studentOf = ({ item, past }, { opening }) =>
  turnAt(item, past.length + opening.length + 1);

/**
 * @param {Problem} problem
 * @param {Goal} goal
 */
export function promptOf(problem, goal) {
  const [side, { kind, moves: n }] = [studentOf(problem, goal).name, goal];
  if (kind === "win" && n) return t("{side} to play and win in {n}.", { side, n });
  return {
    win: t("{side} to play and win.", { side }),
    draw: t("{side} to play and hold the draw.", { side }),
    record: t("{side} to play. Find the moves of the study.", { side }),
    improve: problem.mistake?.prompt ?? "",
    none: t(
      "This problem has no answer yet: none is proved, and its author gives none that holds.",
    ),
  }[kind];
}

/**
 * @param {Problem} problem
 * @param {Move[]} moves The last is the student's.
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
export async function judge(problem, moves, signal) {
  if (!problem.mistake) return askAbout("attempt", problem, moves, signal);
  if (moves[0].move === problem.mistake.move)
    return { verdict: "wrong", message: t("That is the move that was played.") };
  return ask("/practice/improvement", placeAfter(problem, moves), signal);
}

/**
 * @param {Problem} problem
 * @param {Move[]} moves
 * @param {AbortSignal} signal
 * @returns {Promise<{cell?: string, row?: number}>} Where a move is one cell, only its row.
 */
export async function hintAfter(problem, moves, signal) {
  if (!problem.mistake) return askAbout("hint", problem, moves, signal);
  const [cell, target] = gameOf(problem.item).cellsOf(problem.mistake.line[0]);
  return target ? { cell } : { row: Number(cell.split(",")[0]) };
}

/**
 * @param {Problem} problem
 * @param {Move[]} moves
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
export async function solutionAfter(problem, moves, signal) {
  if (!problem.mistake) return askAbout("solution", problem, moves, signal);
  return { line: [{ move: problem.mistake.line[0], spelling: problem.mistake.spellings[0] }] };
}
