/** A record's tree as a report gives it: the main line, and a flat list of variations. */

/** @typedef {{ply: number, text: string}} Remark */
/**
 * @typedef {object} Line
 * @property {number} parent
 * @property {number} ply Of its first move, from 1 at the record's start.
 * @property {string[]} moves
 * @property {import("../board/timeline.js").Spelling[]} spellings
 * @property {Remark[]} comments
 * @property {Remark[]} move_marks
 */

/**
 * The whole game that ends as one line does, and where it could have gone another way.
 * @param {Line[]} lines The main line is the first.
 * @param {number} index
 */
export function followLine(lines, index) {
  const chain = [index];
  while (chain.at(-1)) chain.push(lines[chain[chain.length - 1]].parent);
  chain.reverse();
  /** @type {string[]} */
  const moves = [];
  /** @type {Line["spellings"]} */
  const spellings = [];
  /** @type {Map<number, string>} By the number of moves before each. */
  const comments = new Map();
  /** @type {Map<number, string>} By ply. */
  const marks = new Map();
  /** @type {Map<number, number[]>} By ply: the other lines that have a move there. */
  const forks = new Map();
  /** @type {Map<number, number>} For each line on the way: the ply at which it is left. */
  const leftAt = new Map();
  for (const [depth, number] of chain.entries()) {
    const line = lines[number];
    const end = lines[chain[depth + 1]]?.ply ?? Infinity;
    const [before, kept] = [line.ply - 1, end - line.ply];
    leftAt.set(number, end);
    moves.push(...line.moves.slice(0, kept));
    spellings.push(...line.spellings.slice(0, kept));
    for (const { ply, text } of line.comments.filter(({ ply }) => ply <= kept)) {
      comments.set(before + ply, [comments.get(before + ply), text].filter(Boolean).join("\n"));
    }
    for (const { ply, text } of line.move_marks) if (ply <= kept) marks.set(before + ply, text);
    if (end < Infinity) forks.set(end, [number]);
  }
  for (const [number, { parent, ply }] of lines.entries()) {
    if (leftAt.has(number) || ply > (leftAt.get(parent) ?? 0)) continue;
    forks.set(ply, [...(forks.get(ply) ?? []), number]);
  }
  return { moves, spellings, comments, marks, forks };
}
