/**
 * A record's tree as a flat list, depth first, in which the first node is the start. An edit makes
 * a new list. Nothing recurses, as a tree may be thousands of moves deep.
 */

import { t } from "../lib/i18n.js";

/** @import { Move } from "../games/games.js" */
/**
 * `unplayed` is a tree of the moves that follow in the record but could not be played, and `fault`
 * says why. They stay with their node wherever an edit moves it.
 * @typedef {Omit<Server.FlatNode, "unplayed"> & Move & {unplayed?: Node[]}} Node
 */
/** @typedef {{nodes: Node[], at: number}} Edited The new list, and the node to show. */

export const NO_MOVE = "Z0-Z0"; // As in records/tree.py.

/** @type {Record<string, {name: string, mark: string}>} */
export const JUDGEMENTS = {
  inaccuracy: { name: t("Inaccuracy"), mark: "?!" },
  mistake: { name: t("Mistake"), mark: "?" },
  blunder: { name: t("Blunder"), mark: "??" },
};

/** @type {(moves: Move[]) => Node[]} */
export const lineOf = (moves) =>
  [{ move: "" }, ...moves].map((move, index) => ({ ...move, parent: index - 1 }));

/** @type {WeakMap<Node[], number[][]>} */
const knownChildren = new WeakMap();

/**
 * Each node's children. The first goes on with its line, and the others are variations.
 * @param {Node[]} nodes
 */
export function childrenIn(nodes) {
  let children = knownChildren.get(nodes);
  if (!children) {
    children = nodes.map(() => []);
    for (let at = 1; at < nodes.length; at++) children[nodes[at].parent].push(at);
    knownChildren.set(nodes, children);
  }
  return children;
}

/**
 * The nodes from the first move to this one.
 * @param {Node[]} nodes
 * @param {number} at
 */
export function pathTo(nodes, at) {
  const path = [];
  for (let each = at; each > 0; each = nodes[each].parent) path.push(each);
  return path.reverse();
}

/**
 * @param {Node[]} nodes
 * @param {number} at
 */
export function endOfLine(nodes, at) {
  let end = at;
  while (nodes[end + 1]?.parent === end) end++;
  return end;
}

/** @type {(nodes: Node[], at: number, step: import("../ui/stepping.js").Step) => number} */
export function stepFrom(nodes, at, step) {
  const last = endOfLine(nodes, at);
  const previous = Math.max(nodes[at].parent, 0);
  return { first: 0, previous, next: Math.min(at + 1, last), last }[step];
}

/**
 * The main line comes first in the list, so on it a node's place is its ply.
 * @param {Node[]} nodes
 */
export const mainLine = (nodes) => nodes.slice(1, endOfLine(nodes, 0) + 1);

/**
 * @param {Node[]} nodes
 * @param {number} at
 * @param {string} move
 */
const childBy = (nodes, at, move) =>
  childrenIn(nodes)[at].find((child) => nodes[child].move === move);

/**
 * The node that some moves lead to, if the tree has them all.
 * @param {Node[]} nodes
 * @param {Move[]} moves
 */
export function follow(nodes, moves) {
  /** @type {number | undefined} */
  let at = 0;
  for (const { move } of moves) at = at === undefined ? at : childBy(nodes, at, move);
  return at;
}

/** @param {Node[]} nodes */
const copyOfChildren = (nodes) => childrenIn(nodes).map((children) => [...children]);

/**
 * @param {Node[]} nodes
 * @param {number[][]} children
 * @param {number} at
 * @returns {Edited}
 */
function renumber(nodes, children, at) {
  /** @type {Edited} */
  const edited = { nodes: [], at: 0 };
  const stack = [[0, -1]];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [old, parent] = next;
    const place = edited.nodes.push({ ...nodes[old], parent }) - 1;
    if (old === at) edited.at = place;
    for (const child of [...children[old]].reverse()) stack.push([child, place]);
  }
  return edited;
}

/**
 * Play some moves, adding those that the tree lacks. The node to show is the first of them.
 * @param {Node[]} nodes
 * @param {number} at
 * @param {Move[]} moves
 * @param {boolean} [isClosed] The main line must not grow, so its last move is repeated beside it.
 * @returns {Edited}
 */
export function addLine(nodes, at, moves, isClosed = false) {
  const all = [...nodes];
  const children = copyOfChildren(nodes);
  const end = isClosed ? endOfLine(nodes, 0) : 0;
  /** @type {(parent: number, played: Move, other?: number) => number} */
  const child = (parent, { move, spelling }, other) => {
    const found = children[parent].find((each) => each !== other && all[each].move === move);
    if (found) return found;
    children[parent].push(children.push([]) - 1);
    return all.push({ parent, move, spelling }) - 1;
  };
  let last = at;
  let first = 0;
  for (const played of moves) {
    if (end && last === end) last = child(nodes[end].parent, nodes[end], end);
    last = child(last, played);
    first ||= last;
  }
  return all.length > nodes.length ? renumber(all, children, first) : { nodes, at: first || at };
}

/**
 * Remove a move and all that follows it.
 * @param {Node[]} nodes
 * @param {number} at
 */
export function remove(nodes, at) {
  const children = copyOfChildren(nodes);
  const { parent } = nodes[at];
  children[parent] = children[parent].filter((child) => child !== at);
  return renumber(nodes, children, parent);
}

/**
 * Swap the variation that a node is in with the line that it branches from.
 * @param {Node[]} nodes
 * @param {number} at
 * @returns {Edited}
 */
export function promote(nodes, at) {
  let first = at;
  while (first && nodes[first].parent === first - 1) first--;
  if (!first) return { nodes, at };
  const children = copyOfChildren(nodes);
  const { parent, move } = nodes[first];
  const displaced = parent + 1;
  const isRepeat = nodes[displaced].move === move && !children[displaced].length;
  const others = children[parent].filter((each) => each !== first).slice(isRepeat ? 1 : 0);
  children[parent] = [first, ...others];
  if (!isRepeat) return renumber(nodes, children, at);
  const kept = nodes[displaced];
  const repeat = nodes[first];
  const both = (/** @type {"comment" | "intro" | "mark"} */ field, /** @type {string} */ gap) =>
    [kept[field], repeat[field]].filter(Boolean).join(gap) || undefined;
  const merged = {
    comment: both("comment", "\n"),
    intro: both("intro", "\n"),
    mark: both("mark", " "),
    unplayed: joinTrees(kept.unplayed, repeat.unplayed),
    fault: kept.fault ?? repeat.fault,
  };
  return renumber(annotate(nodes, first, merged), children, at);
}

/**
 * @param {Node[]} [first]
 * @param {Node[]} [second] Its first moves become variations in the other.
 */
function joinTrees(first, second) {
  if (!(first && second)) return first ?? second;
  const shifted = (/** @type {Node} */ node) => ({
    ...node,
    parent: node.parent && node.parent + first.length - 1,
  });
  return [...first, ...second.slice(1).map(shifted)];
}

/** @param {string} [mark] Its sign, such as !?. The rest is numbered, such as $14. */
export const signOf = (mark = "") => mark.split(" ").find((part) => !part.startsWith("$")) ?? "";

/**
 * @param {string} sign
 * @param {string} [mark] Its numbered parts stay.
 */
export const withSign = (sign, mark = "") =>
  [sign, ...mark.split(" ").filter((part) => part.startsWith("$"))].filter(Boolean).join(" ");

/**
 * @param {Node[]} nodes
 * @param {number} at
 * @param {Partial<Omit<Node, "parent" | "move">>} changes
 */
export const annotate = (nodes, at, changes) =>
  nodes.map((node, place) => (place === at ? { ...node, ...changes } : node));

/**
 * All that follows a node, as a tree of its own.
 * @param {Node[]} nodes
 * @param {number} at
 * @returns {Node[]}
 */
export function subtree(nodes, at) {
  const end = nodes.findIndex((node, index) => index > at && node.parent < at);
  const below = nodes.slice(at + 1, end < 0 ? undefined : end);
  return [
    { parent: -1, move: "" },
    ...below.map(({ fault: _, unplayed: __, ...node }) => ({ ...node, parent: node.parent - at })),
  ];
}
