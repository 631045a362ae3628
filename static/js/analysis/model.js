/** The page's document, and the user's place in it. */

import { GAMES } from "../board/games.js";
import { newId } from "../lib/storage.js";
import { openingNode } from "../tree/book.js";

/** @typedef {import("../tree/book.js").Book} Book */
/** @typedef {import("../tree/book.js").Item} Item */
/** @typedef {{book: Book, item: number | null, node: number}} Snapshot */
/** @typedef {{id: string, practiceId: string, revision: number, isMine: boolean}} Study */
/**
 * The document: a book, and all that this browser knows of it.
 * @typedef {object} Draft
 * @property {string} id
 * @property {string} source The id of its paste. It stays when another tab's write changes `id`.
 * @property {string} [stamp] That of the write which this copy was read from, or last made.
 * @property {Book} [unanswered] It was sent to be saved, and may or may not have been.
 * @property {Book} book
 * @property {string | null} address A link to the paste, if it fits one.
 * @property {Study | null} study
 * @property {boolean} isEdited Since it was pasted, or last saved as a study.
 * @property {Snapshot[]} undo
 * @property {import("./review.js").Reviewed[]} reviews
 */
/**
 * Where the user is in it.
 * @typedef {object} Cursor
 * @property {number | null} item Null in the list of a book.
 * @property {number} node
 * @property {boolean} [isFlipped]
 * @property {boolean} [isEditing]
 * @property {boolean} [wantsReview]
 * @property {{side: string, index: number, attempt?: any}} [retry]
 * @property {string} [panel] The one that a phone shows.
 * @property {number} [page] Of the list.
 * @property {string} [order]
 */

/** @param {Item} item Whether it starts from a set position. */
export const isProblem = ({ game, start }) => game in GAMES && !GAMES[game].isOpening(start);

/**
 * @param {Book} book
 * @param {Partial<Draft>} more
 * @returns {Draft}
 */
export function newDraft(book, more) {
  const empty = { address: null, study: null, isEdited: false, undo: [], reviews: [] };
  return { id: newId(), source: newId(), book, ...empty, ...more };
}

/**
 * @param {Book} book
 * @param {number | null} index
 * @returns {Cursor}
 */
export function openingOf({ items }, index) {
  const item = items.length === 1 ? 0 : index;
  if (item === null || !items[item]) return { item: null, node: 0 };
  const panel = items[item].nodes.length > 1 ? "moves" : "engine";
  return { item, node: openingNode(items[item], isProblem(items[item])), panel };
}
