/** The order in which a move list shows a tree: each move, then its variations, then what follows. */

import { childrenIn, pathTo } from "./nodes.js";

const UNFOLDED_UP_TO = 200; // Nodes.
const FOLDED_PLIES = 3;

/**
 * @typedef {object} Entry
 * @property {number} node
 * @property {number} ply From 1.
 * @property {number} depth 0 on the main line.
 * @property {boolean} startsRow It begins its line, or takes it up again after variations.
 * @property {boolean} isFolded Its line shows only a few moves, with no comments or variations.
 * @property {boolean} isCut More of its folded line follows.
 */

/**
 * In a large tree, only the variations that lead to the current node are unfolded.
 * @param {import("./nodes.js").Node[]} nodes
 * @param {number} at
 * @returns {Entry[]}
 */
export function layOut(nodes, at) {
  const children = childrenIn(nodes);
  const path = new Set(pathTo(nodes, at));
  const entries = [];
  const stack = [{ choices: children[0], ply: 1, depth: 0, startsRow: true, left: Infinity }];
  for (let task = stack.pop(); task; task = stack.pop()) {
    const { choices, ply, depth, startsRow, left } = task;
    if (!choices.length) continue;
    const node = choices[0];
    const isFolded = left < Infinity;
    const variations = isFolded ? [] : choices.slice(1).reverse();
    const isCut = left === 1 && children[node].length > 0;
    entries.push({ node, ply, depth, startsRow, isFolded, isCut });
    const rest = { ply: ply + 1, depth, startsRow: variations.length > 0, left: left - 1 };
    if (!isCut) stack.push({ choices: children[node], ...rest });
    for (const first of variations) {
      const shown = nodes.length <= UNFOLDED_UP_TO || path.has(first) ? Infinity : FOLDED_PLIES;
      stack.push({ choices: [first], ply, depth: depth + 1, startsRow: true, left: shown });
    }
  }
  return entries;
}
