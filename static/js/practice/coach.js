/** Asks the server what a puzzle wants, and whether a move does it. Only it knows the answer. */

import { gameOf, setupOf, turnAt } from "../games/games.js";
import { ask, pause } from "../lib/http.js";
import { t } from "../lib/i18n.js";

/** @import { Move, Setup } from "../games/games.js" */
/**
 * @typedef {object} Puzzle
 * @property {Setup} item
 * @property {Move[]} past The moves before the puzzle begins.
 * @property {object} [address] How the server finds it.
 * @property {boolean} [isRated]
 * @property {Goal} [goal] If it came with the puzzle.
 * @property {string} [prompt]
 * @property {{move: string, better: Server.SpeltMove, reason?: Server.ShownReason}} [mistake] To improve on.
 */
/** @typedef {Server.Goal} Goal */
/**
 * @template Reply
 * @typedef {(puzzle: Puzzle, moves: Move[], signal: AbortSignal) => Promise<Reply>} Question
 */

const PENDING_RETRY = 2000;

/** @type {(puzzle: Puzzle, moves: Move[]) => import("../tree/book.js").Place} */
export const placeAfter = ({ item, past }, moves) => ({
  ...setupOf(item),
  moves: [...past, ...moves].map(({ move }) => move),
});

/** @type {(puzzle: Puzzle, moves: Move[]) => object} */
const about = ({ address }, moves) => ({ ...address, moves: moves.map(({ move }) => move) });

/** @param {Puzzle} puzzle */
const folderOf = ({ isRated }) => (isRated ? "/practice/rated" : "/practice");

/** @type {(puzzle: Puzzle, signal: AbortSignal, onWait: () => void) => Promise<Goal>} */
export async function goalOf(puzzle, signal, onWait) {
  while (!puzzle.goal) {
    const goal = await ask("/practice/goal", about(puzzle, []), signal);
    if (goal.kind !== "pending") return goal;
    onWait();
    await pause(PENDING_RETRY);
  }
  return puzzle.goal;
}

/** @type {(puzzle: Puzzle, goal?: Goal) => ReturnType<typeof turnAt>} */
export const studentOf = ({ item, past }, goal) =>
  turnAt(item, past.length + (goal?.opening.length ?? 0) + 1);

/** @type {(puzzle: Puzzle, goal?: Goal) => string} */
export function promptOf(puzzle, goal = puzzle.goal) {
  const side = studentOf(puzzle, goal).name;
  const n = goal?.moves;
  return {
    win: n
      ? t("{side} to play and win in {n}.", { side, n })
      : t("{side} to play and win.", { side }),
    draw: t("{side} to play and hold the draw.", { side }),
    record: t("{side} to play. Find the moves of the study.", { side }),
    gain: t("{side} to play and win material.", { side }),
    defend: t("{side} to play. Find the only defence.", { side }),
    improve: puzzle.prompt ?? "",
    pending: t("Setting up the puzzle…"),
    none: t("This puzzle has no answer yet: none is proved, and its author gives none that holds."),
  }[goal?.kind ?? "pending"];
}

/** @type {Question<Server.AttemptReply>} The last move is the student's. */
export async function judge(puzzle, moves, signal) {
  if (!puzzle.mistake) return ask(`${folderOf(puzzle)}/attempt`, about(puzzle, moves), signal);
  if (moves[0].move === puzzle.mistake.move)
    return {
      verdict: "wrong",
      message: t("That is the move that was played."),
      reason: puzzle.mistake.reason,
    };
  return ask("/practice/improvement", placeAfter(puzzle, moves), signal);
}

/** @type {Question<Server.Hint>} */
export async function hintAfter(puzzle, moves, signal) {
  if (!puzzle.mistake) return ask(`${folderOf(puzzle)}/hint`, about(puzzle, moves), signal);
  const [cell = "", target] = gameOf(puzzle.item).cellsOf(puzzle.mistake.better.move);
  return target ? { cell } : { row: Number(cell.split(",")[0]) };
}

/** @type {Question<Server.AttemptReply>} */
export const solutionAfter = async (puzzle, moves, signal) =>
  puzzle.mistake
    ? { line: [puzzle.mistake.better] }
    : ask(`${folderOf(puzzle)}/solution`, about(puzzle, moves), signal);
