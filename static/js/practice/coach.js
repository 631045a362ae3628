/** What a problem asks for, and whether a move does it: by the prover, or else by the record. */

import { GAMES, turnAt } from "../board/games.js";
import { ask, pause } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { childrenIn, endOfLine, follow, pathTo } from "../tree/nodes.js";

/** @typedef {import("../tree/nodes.js").Move} Move */
/**
 * @typedef {object} Problem
 * @property {import("../tree/book.js").Item} item
 * @property {Move[]} past The moves before the problem begins.
 * @property {{move: string, prompt: string, line: string[], spellings: any[]}} [mistake] To improve on.
 */
/**
 * @typedef {object} Goal
 * @property {"win" | "draw" | "improve" | "record" | "none"} kind
 * @property {Move[]} opening Played for the student, whose side is not to move.
 * @property {number} [moves]
 * @property {boolean} [shortest]
 */
/** @typedef {{verdict: string, message: string, reply?: string | null, is_done?: boolean}} Ruling */

const TABLE_RETRY = 2000;
const DRAW_HELD_AFTER = 6; // Of the student's moves.

/**
 * @param {Problem} problem
 * @param {Move[]} moves
 * @returns {import("../tree/book.js").Place}
 */
export function placeAfter({ item: { game, start, k }, past }, moves) {
  return { game, start, k, moves: [...past, ...moves].map(({ move }) => move) };
}

/** @param {{line?: string[], spellings?: any[]}} answer */
const movesOf = ({ line = [], spellings = [] }) =>
  line.map((move, at) => ({ move, spelling: spellings[at] }));

/**
 * @param {Problem} problem
 * @param {AbortSignal} signal
 * @param {() => void} onWait
 * @returns {Promise<Goal>}
 */
export async function goalOf(problem, signal, onWait) {
  const { item, mistake } = problem;
  const hasMoves = item.nodes.length > 1;
  if (mistake) return { kind: "improve", opening: [] };
  if (hasMoves && GAMES[item.game].isOpening(item.start)) return { kind: "record", opening: [] };
  for (;;) {
    const answer = await ask("/practice/answer", placeAfter(problem, []), signal);
    const { value, moves, shortest } = answer;
    if (value === "win" || value === "draw") return { kind: value, opening: [], moves, shortest };
    if (value === "loss") return { kind: "win", opening: movesOf(answer).slice(0, 1) };
    if (hasMoves || !answer.awaits_table)
      return { kind: hasMoves ? "record" : "none", opening: [] };
    onWait();
    await pause(TABLE_RETRY);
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
  const [side, { kind, moves: n = 0, shortest }] = [studentOf(problem, goal).name, goal];
  if (kind === "win" && shortest) return t("{side} to play and win in {n}.", { side, n });
  return {
    win: t("{side} to play and win.", { side }),
    draw: t("{side} to play and hold the draw.", { side }),
    record: t("{side} to play. Find the moves of the study.", { side }),
    improve: problem.mistake?.prompt ?? "",
    none: t("There is nothing to solve here: no moves are given, and no win or draw is proved."),
  }[kind];
}

/**
 * The record's own line after some moves. Empty if they leave it.
 * @param {Problem} problem
 * @param {Move[]} moves
 */
function recordAfter({ item: { nodes } }, moves) {
  const at = follow(nodes, moves);
  return at === undefined ? [] : nodes.slice(at + 1, endOfLine(nodes, at) + 1);
}

/**
 * The author's comments, as far as some moves follow the record.
 * @param {import("../tree/book.js").Item} item
 * @param {Move[]} moves
 */
export function commentsAlong({ nodes }, moves) {
  const reached = moves.map((_, at) => follow(nodes, moves.slice(0, at + 1)) ?? 0);
  return [0, ...pathTo(nodes, Math.max(0, ...reached))].flatMap((at) => nodes[at].comment || []);
}

/**
 * @param {Problem} problem
 * @param {Move[]} moves The last is the student's.
 * @returns {Ruling}
 */
function ruleByRecord(problem, moves) {
  const { nodes } = problem.item;
  const at = follow(nodes, moves);
  if (at === undefined) return { verdict: "wrong", message: t("That is not the study's move.") };
  const isMain = childrenIn(nodes)[nodes[at].parent][0] === at;
  if (!isMain && !/^!(?!\?)/.test(nodes[at].mark ?? "")) {
    return { verdict: "wrong", message: t("The study has that only as a side line.") };
  }
  const rest = recordAfter(problem, moves);
  return { verdict: "right", message: "", reply: rest[0]?.move, is_done: rest.length < 2 };
}

/**
 * @param {Problem} problem
 * @param {Goal} goal
 * @param {Move[]} moves The last is the student's.
 * @param {AbortSignal} signal
 * @returns {Promise<Ruling>}
 */
export async function judge(problem, { kind }, moves, signal) {
  const place = placeAfter(problem, moves);
  if (kind === "record") {
    const ruling = ruleByRecord(problem, moves);
    if (ruling.verdict === "right") return ruling;
    const opinion = await ask("/practice/attempt", { place, goal: "improve" }, signal).catch(
      () => null,
    );
    const message = t("The engine likes that move too, but the study goes another way.");
    return opinion?.verdict === "right" ? { verdict: "undecided", message } : ruling;
  }
  if (moves[0].move === problem.mistake?.move) {
    return { verdict: "wrong", message: t("That is the move that was played.") };
  }
  /** @type {Ruling} */
  const ruling = await ask("/practice/attempt", { place, goal: kind }, signal);
  if (kind === "improve") return ruling;
  // The author's move is trusted where the prover can neither confirm nor refute it.
  const byRecord = ruling.verdict === "unproved" && ruleByRecord(problem, moves);
  if (byRecord && byRecord.verdict === "right") return byRecord;
  if (ruling.verdict !== "right" || ruling.is_done) return ruling;
  const isHeld = kind === "draw" && moves.length >= 2 * DRAW_HELD_AFTER - 1;
  return {
    ...ruling,
    reply: recordAfter(problem, moves)[0]?.move ?? ruling.reply,
    is_done: isHeld,
  };
}

/**
 * The way on from some moves.
 * @param {Problem} problem
 * @param {Goal} goal
 * @param {Move[]} moves
 * @param {AbortSignal} signal
 * @returns {Promise<Move[]>}
 */
export async function solutionAfter(problem, { kind }, moves, signal) {
  if (problem.mistake) return movesOf(problem.mistake).slice(0, 1);
  const proved =
    kind === "record"
      ? []
      : movesOf(await ask("/practice/answer", placeAfter(problem, moves), signal));
  const line = proved.length ? proved : recordAfter(problem, moves);
  if (!line.length) throw new Error(t("No way on was found from here. Start again."));
  return line;
}
