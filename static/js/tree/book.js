/** A book of positions and games, as `checker/books.py` defines it. An edit makes a new one. */

import { endOfLine, mainLine, pathTo } from "./nodes.js";

const SHORTEST_PREFIX = 12;

/** @typedef {import("./nodes.js").Node} Node */
/** @typedef {import("../lib/notation.js").Renderings} Renderings */
/**
 * @typedef {object} Item
 * @property {string} game
 * @property {string} start
 * @property {Node[]} nodes None if it could not be read.
 * @property {number} [k]
 * @property {string} [format]
 * @property {string} [title]
 * @property {Record<string, string>} [tags]
 * @property {{verdict: string, message: Renderings, cells?: string[], unplayed?: string[]}} [fault]
 * @property {{code: string, message: Renderings}[]} [notes]
 * @property {{label: Renderings, text: string}[]} [readings]
 * @property {string} [returns]
 * @property {boolean} [opens_at_end]
 * @property {Screenshot} [screenshot] Until the reading is confirmed. It stays in this browser.
 */
/** @typedef {{url: string, unsure: string[], isFlipped: boolean}} Screenshot */
/** @typedef {{title: string, items: Item[]}} Book */
/** @typedef {{game: string, start: string, k?: number, moves: string[], format?: string}} Place */

/**
 * @param {any} sent The server leaves out what is empty.
 * @param {Record<number, Screenshot>} [screenshots] By the index of their item.
 * @returns {Book}
 */
export function receiveBook({ title, items }, screenshots = {}) {
  const defaults = { game: "", start: "", nodes: [] };
  const whole = items.map((/** @type {Item} */ item) => ({ ...defaults, ...item }));
  for (const [index, screenshot] of Object.entries(screenshots)) {
    whole[index].screenshot = screenshot;
  }
  return { title, items: whole };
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
export function placeIn({ game, start, k, nodes, format }, at) {
  const moves = pathTo(nodes, at).map((node) => nodes[node].move);
  return { game, start, k, moves, format: at ? undefined : format };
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
 * Whether its main line has ended, by a result or at a fault.
 * @param {Item} item
 */
export const isClosed = ({ fault, tags }) => Boolean(fault) || /\d/.test(tags?.Result ?? "");

/**
 * A fault and a result belong to the main line, so they go when that changes.
 * @param {Item} item
 * @param {Node[]} nodes
 * @returns {Item}
 */
export function withNodes(item, nodes) {
  const [before, after] = [item.nodes, nodes].map((each) =>
    mainLine(each)
      .map(({ move }) => move)
      .join(),
  );
  if (before === after) return { ...item, nodes };
  const { fault: _fault, returns: _returns, readings: _readings, ...kept } = item;
  const tags = Object.entries(item.tags ?? {}).filter(
    ([name]) => !/^(result|termination)$/i.test(name),
  );
  return { ...kept, nodes, tags: Object.fromEntries(tags) };
}

/**
 * A problem or an annotated game opens at its start, and anything else at its end.
 * @param {Item} item
 * @param {boolean} isProblem
 */
export function openingNode({ nodes, fault, opens_at_end }, isProblem) {
  const end = endOfLine(nodes, 0);
  const isAnnotated = end < nodes.length - 1 || nodes.some(({ comment }) => comment);
  return fault || opens_at_end || !(isProblem || isAnnotated) ? end : 0;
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
