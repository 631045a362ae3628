/** Which of a book's items its list shows, and in what order. */

import { gameOf } from "../games/games.js";
import { faultOf, filledTags, sharedPrefix } from "../tree/book.js";
import { endOfLine } from "../tree/nodes.js";
import { isProblem } from "./model.js";
import { titleOf } from "./words.js";

/** @import { Item } from "../tree/book.js" */
/**
 * `order` names a column, "length" or "faults". With a minus before it, it is reversed.
 * @typedef {{query?: string, result?: string, order?: string, page?: number, isTable?: boolean, isArranging?: boolean}} Listing
 */
/** @typedef {{name: string, event: string, date: string, result: string, moves: number, searched: string}} Row */

export const CARDS_A_PAGE = 48;
export const ROWS_A_PAGE = 100;
const UNPROVED = 1000;
const collator = new Intl.Collator(globalThis.document?.documentElement.lang, { numeric: true });

/** @param {string} text As in `text/search.py`. */
const folded = (text) =>
  text.normalize("NFKC").toLowerCase().replaceAll("–", "-").replaceAll("⁄", "/");

/**
 * A search that found a study goes on inside it, less the words that only its title has.
 * @type {(book: import("../tree/book.js").Book, query: string) => string}
 */
export function queryWithin({ items }, query) {
  const isInside = (/** @type {string} */ word) =>
    items.some((item) => rowOf(item).searched.includes(folded(word)));
  return query.split(/\s+/).filter(isInside).join(" ");
}

/** @type {WeakMap<Item, Row>} */
const rows = new WeakMap();

/** @type {(item: Item) => Row} */
export function rowOf(item) {
  let row = rows.get(item);
  if (row) return row;
  const tags = filledTags(item);
  const {
    event = "",
    date = "",
    result = "",
  } = Object.fromEntries(tags.map(([name, value]) => [name.toLowerCase(), value]));
  const title = titleOf(item);
  const suffix = ` · ${event}`;
  const name = title.endsWith(suffix) ? title.slice(0, -suffix.length) : title;
  const moves = Math.ceil(
    (endOfLine(item.nodes, 0) +
      Number((item.nodes[1] && gameOf(item).secondStarts(item.start)) || 0)) /
      2,
  );
  row = {
    name,
    event,
    date: date.replace(/\.\?.*/, ""),
    result,
    moves,
    searched: folded([title, ...tags.map(([, value]) => value)].join(" ")),
  };
  rows.set(item, row);
  return row;
}

/** @type {(items: Item[], index: number) => string} Without what all the titles share. */
export const nameIn = (items, index) => rowOf(items[index]).name.slice(sharedPrefix(items).length);

/**
 * @param {import("../tree/book.js").Book} book
 * @param {Listing} listing
 * @param {import("./outlines.js").Outlines} outlines
 * @returns {{found: number[], shown: number[], page: number, pages: number, isTable: boolean}} Indices.
 */
export function listOf({ items }, listing, outlines) {
  const { query = "", result = "", order = "" } = listing;
  // Games all look alike at a glance, so they are rows. Puzzles are diagrams.
  const isTable =
    listing.isTable ??
    (items.length > CARDS_A_PAGE && !items.slice(0, CARDS_A_PAGE).some(isProblem));
  const words = folded(query).split(/\s+/);
  /** @param {Item} item */
  const matches = (item) => {
    const row = rowOf(item);
    const opening = query && folded(outlines.firstCursor(item, true));
    const isFound = (/** @type {string} */ word) =>
      row.searched.includes(word) || opening.includes(word);
    return (!result || row.result === result) && words.every(isFound);
  };
  const found = [...items.keys()].filter((index) => matches(items[index]));
  const [column, way] = order.startsWith("-") ? [order.slice(1), -1] : [order, 1];
  /** @type {Record<string, (item: Item, index: number) => number | string>} */
  const ranks = {
    opening: (item) => outlines.firstCursor(item),
    number: (_, index) => index,
    length: (item) =>
      (outlines.answerTo(item)?.value === "win" && outlines.answerTo(item)?.moves) || UNPROVED,
    faults: (item) => Number(!faultOf(item) && (outlines.of(item)?.verdict ?? "valid") === "valid"),
  };
  const keys = column
    ? items.map((item, index) =>
        String(ranks[column]?.(item, index) ?? Reflect.get(rowOf(item), column)),
      )
    : [];
  // What has no value comes last, either way.
  if (column)
    found.sort(
      (a, b) => Number(!keys[a]) - Number(!keys[b]) || way * collator.compare(keys[a], keys[b]),
    );
  const size = isTable ? ROWS_A_PAGE : CARDS_A_PAGE;
  const pages = Math.max(Math.ceil(found.length / size), 1);
  const page = Math.min(listing.page ?? 0, pages - 1);
  return { found, shown: found.slice(page * size, (page + 1) * size), page, pages, isTable };
}
