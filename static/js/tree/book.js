/** A book of positions and games, as `records/flat.py` defines it. An edit makes a new one. */

import { annotate, endOfLine, mainLine, NO_MOVE, pathTo } from "./nodes.js";

const SHORTEST_PREFIX = 12;

/** @import { Node } from "./nodes.js" */
/**
 * One that could not be read has no nodes. A `screenshot` stays in this browser, until the
 * position that was read from it is confirmed.
 * @typedef {Omit<Server.FlatRecord, "nodes"> & {game: string, start: string, nodes: Node[], screenshot?: Server.SentScreenshot}} Item
 */
/** @typedef {{title: string, items: Item[]}} Book */
/** @typedef {import("../games/games.js").Setup & {moves: string[], format?: string}} Place */

/** @type {(sent: Server.OpenedBook) => Book} The server leaves out what is empty. */
export function receiveBook({ book: { title, items }, screenshots = {} }) {
  const defaults = { game: "", start: "", nodes: [] };
  const whole = items.map((item, index) => ({
    ...defaults,
    ...item,
    screenshot: screenshots[index],
  }));
  return { title, items: /** @type {Item[]} */ (whole) };
}

/** @param {Item} item */
export function forServer({ screenshot: _screenshot, ...item }) {
  const nodes = item.nodes.map(({ spelling: _, ...node }) => node);
  return { ...item, game: item.game || null, nodes };
}

/**
 * @param {Item} item
 * @param {number} at
 * @returns {Place}
 */
export function placeIn({ game, start, k, rule, nodes, format }, at) {
  const moves = pathTo(nodes, at).map((node) => nodes[node].move);
  return { game, start, k, rule, moves, format: at ? undefined : format };
}

/**
 * Replace some items, as `splice` would.
 * @param {Book} book
 * @param {number} index
 * @param {number} count
 * @param {Item[]} added
 * @returns {Book}
 */
export function spliceItems(book, index, count, added) {
  const { items } = book;
  return { ...book, items: [...items.slice(0, index), ...added, ...items.slice(index + count)] };
}

/**
 * @param {Book} book
 * @param {number} from
 * @param {number} to
 */
export const moveItem = (book, from, to) =>
  spliceItems(spliceItems(book, from, 1, []), to, 0, [book.items[from]]);

/**
 * Why it could not be read, or why its main line ends early.
 * @param {Item} item
 */
export const faultOf = ({ fault, nodes }) => fault ?? nodes[endOfLine(nodes, 0)]?.fault;

/**
 * Whether its main line has ended, by a result or at a fault.
 * @param {Item} item
 */
export const isClosed = (item) => Boolean(faultOf(item)) || /\d/.test(item.tags?.Result ?? "");

/**
 * Whether moves that could not be played should be tried again: a move now stands at their fault,
 * or they have no fault and come next.
 * @param {Item} item
 */
export function needsMending({ nodes }) {
  const end = endOfLine(nodes, 0);
  return nodes.some(({ unplayed, fault }, at) => unplayed && (fault ? at < end : at === end));
}

/**
 * LeetCode's answer was to the calls as they were.
 * @param {Item} item
 * @param {Node[]} nodes
 * @returns {Item}
 */
export function withNodes(item, nodes) {
  const [before, after] = [item.nodes, nodes].map((each) =>
    String(mainLine(each).map(({ move }) => move)),
  );
  return { ...item, nodes, returns: before === after ? item.returns : undefined };
}

/**
 * For an item with no move played. What was said of the old start, and of reading it, goes.
 * @param {Item} item
 * @param {string} start
 * @returns {Item}
 */
export function withStart({ format: _, notes: _notes, readings: _readings, ...item }, start) {
  const { fault: _fault, ...root } = item.nodes[0];
  return { ...item, start, nodes: [root], returns: undefined };
}

/**
 * An earlier release kept a record's fault on the item, with the rest of the record as one text.
 * @param {any} item
 * @returns {Item}
 */
export function upgradeItem(item) {
  if (!(item.fault && item.nodes.length)) return item;
  const { unplayed: [move, comment] = [], ...fault } = item.fault;
  const unplayed = [
    { parent: -1, move: "" },
    { parent: 0, move: move || NO_MOVE, comment },
  ];
  const nodes = annotate(item.nodes, endOfLine(item.nodes, 0), { fault, unplayed });
  return { ...item, fault: undefined, nodes };
}

/**
 * A problem or an annotated game opens at its start, and anything else at its end.
 * @param {Item} item
 * @param {boolean} isProblem
 */
export function firstNode({ nodes, opens_at_end }, isProblem) {
  const end = endOfLine(nodes, 0);
  const isAnnotated = end < nodes.length - 1 || nodes.some(({ comment }) => comment);
  return nodes[end]?.fault || opens_at_end || !(isProblem || isAnnotated) ? end : 0;
}

/** @type {WeakMap<Item[], string>} */
const knownPrefixes = new WeakMap();

/**
 * The whole words with which every title begins, such as the book's own name.
 * @param {Item[]} items
 */
export function sharedPrefix(items) {
  let prefix = knownPrefixes.get(items);
  if (prefix === undefined) {
    const words = items.length > 1 ? (items[0].title?.match(/\S+\s+/g) ?? []) : [];
    const isShared = () => items.every(({ title }) => title?.startsWith(words.join("")));
    while (words.length && !isShared()) words.pop();
    // A short one, such as "Mate in", is part of what each title says.
    prefix = words.join("").length >= SHORTEST_PREFIX ? words.join("") : "";
    knownPrefixes.set(items, prefix);
  }
  return prefix;
}

/** @param {Item} item Without those that only hold a placeholder, such as `????.??.??`. */
export const filledTags = ({ tags = {} }) =>
  Object.entries(tags).filter(([, value]) => /[^-?*. ]/.test(value));
