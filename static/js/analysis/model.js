/** The page's document, and the user's place in it. */

import { gameOf, hasBoard } from "../games/games.js";
import { newId } from "../lib/storage.js";
import { firstNode } from "../tree/book.js";

/** @import { Book, Item } from "../tree/book.js" */
/** @typedef {{book: Book, item: number | null, node: number}} Snapshot */
/**
 * The document: a book, and all that this browser knows of it.
 * @typedef {object} Draft
 * @property {string} id
 * @property {string} source The id of its paste. It stays when another tab's write changes `id`.
 * @property {string} [stamp] That of the write which this copy was read from, or last made.
 * @property {Book} [unanswered] It was sent to be saved, and may or may not have been.
 * @property {Book} book
 * @property {string | null} address A link to the paste, if it fits one.
 * @property {Server.StudyAccess | null} study
 * @property {boolean} isEdited Since it was pasted, or last saved as a study.
 * @property {Snapshot[]} undo
 * @property {{game: string, chart: Server.Chart}[]} reviews A game is its start and its moves, joined.
 */
/**
 * Where the user is in it.
 * @typedef {object} Cursor
 * @property {number | null} item Null in the list of a book.
 * @property {number} node
 * @property {boolean} [isFlipped]
 * @property {boolean} [isEditing]
 * @property {boolean} [wantsReview]
 * @property {{side: string, index: number, attempt?: import("../practice/exercise.js").Attempt}} [retry]
 * @property {string} [panel] "review", where that is shown in place of the moves.
 * @property {import("./listing.js").Listing} [list]
 */

/** @param {Item} item Whether it starts from a set position. */
export const isProblem = (item) => hasBoard(item) && !gameOf(item).isUsualStart(item.start);

/** @type {(book: Book, more: Partial<Draft>) => Draft} */
export function newDraft(book, more) {
  const empty = { address: null, study: null, isEdited: false, undo: [], reviews: [] };
  return { id: newId(), source: newId(), book, ...empty, ...more };
}

/** @type {(book: Book, index: number | null) => Cursor} */
export function firstCursor({ items }, index) {
  const item = items.length === 1 ? 0 : index;
  if (item === null || !items[item]) return { item: null, node: 0 };
  return { item, node: firstNode(items[item], isProblem(items[item])) };
}
