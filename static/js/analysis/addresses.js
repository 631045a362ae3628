/** How an address names a document, an item of it, and a place in that. */

import { endOfLine } from "../tree/nodes.js";
import { queryWithin } from "./listing.js";
import { firstCursor } from "./model.js";

/** @import { Cursor, Draft } from "./model.js" */

/**
 * What a reload would ask the server for. The edits are not in it.
 * @param {Draft | null} draft
 * @param {Cursor} at
 */
export function addressOf(draft, { item }) {
  const base = draft?.study ? `/s/${draft.study.id}` : draft?.address;
  if (!(draft && base)) return "/check";
  if (item === null || draft.book.items.length === 1) return base;
  return `${base}${draft.study ? "?" : "&"}item=${item + 1}`;
}

/**
 * `#12` is a ply of the main line, and `#n37` a node of a variation.
 * @param {import("../tree/book.js").Item} item
 * @param {Cursor} at
 */
export function fragmentOf({ nodes }, { node, isFlipped }) {
  const place = nodes.length > 1 && `${node > endOfLine(nodes, 0) ? "n" : ""}${node}`;
  const words = [place, isFlipped && "flip"].filter(Boolean);
  return words.length ? `#${words.join("&")}` : "";
}

/**
 * @param {import("../tree/book.js").Book} book
 * @param {{search: string, hash: string}} address
 * @returns {Cursor}
 */
export function cursorFrom(book, { search, hash }) {
  const fields = new URLSearchParams(search);
  const number = Math.min(Number(fields.get("item")), book.items.length);
  const at = firstCursor(book, number ? number - 1 : null);
  at.list = { query: queryWithin(book, fields.get("q") ?? ""), result: fields.get("result") ?? "" };
  const { nodes = [] } = book.items[at.item ?? -1] ?? {};
  for (const word of hash.slice(1).split("&")) {
    if (/^\d+$/.test(word)) at.node = Math.min(Number(word), endOfLine(nodes, 0));
    if (/^n\d+$/.test(word) && nodes[Number(word.slice(1))]) at.node = Number(word.slice(1));
    if (word === "flip") at.isFlipped = true;
    if (word === "edit") at.isEditing = true;
    if (word === "review") at.wantsReview = true;
  }
  return at;
}
