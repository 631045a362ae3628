import { isClosed, spliceItems, withNodes } from "../tree/book.js";
import { addLine, pathTo } from "../tree/nodes.js";
import { openingOf } from "./model.js";

/** @typedef {import("../tree/book.js").Book} Book */
/** @typedef {import("../tree/book.js").Item} Item */
/** @typedef {import("./model.js").Cursor} Cursor */
/** @typedef {import("./model.js").Draft} Draft */
/** @typedef {import("./model.js").Snapshot} Snapshot */

const MOST_UNDONE = 100;

/**
 * One document and one place in it. The whole page is drawn from these.
 * Its events are `visit` (a new entry in the history is due), `change` (of the draft) and `redraw`.
 */
export class Workspace extends EventTarget {
  /** @type {Draft | null} */
  draft = null;
  /** @type {Cursor} */
  at = { item: null, node: 0 };
  /** @type {Snapshot[]} */
  redo = [];
  /** Edits in a row with the same name, such as the keys of a comment, are undone together. */
  #lastEdit = "";

  get items() {
    return this.draft?.book.items ?? [];
  }

  /** @returns {Item | undefined} */
  get item() {
    return this.items[this.at.item ?? -1];
  }

  /** The moves that lead to the position shown. */
  get played() {
    const { nodes = [] } = this.item ?? {};
    return pathTo(nodes, this.at.node).map((node) => nodes[node]);
  }

  get ply() {
    return this.played.length;
  }

  redraw = () => {
    this.dispatchEvent(new Event("redraw"));
  };

  /**
   * @param {Draft | null} draft
   * @param {Cursor} at
   * @param {boolean} [isVisit]
   */
  open(draft, at, isVisit) {
    if (draft?.id !== this.draft?.id) this.redo = [];
    [this.draft, this.at, this.#lastEdit] = [draft, at, ""];
    // An entry in the history may be older than an edit.
    if (draft && !this.item?.nodes[at.node]) this.at = { ...at, ...openingOf(draft.book, at.item) };
    if (draft?.book.items.length === 1) this.at.item = 0;
    if (isVisit) this.dispatchEvent(new Event("visit"));
    this.redraw();
  }

  /** @param {number | null} index */
  openItem(index) {
    const { draft } = this;
    const { page, order, isFlipped } = this.at;
    if (draft) this.open(draft, { ...openingOf(draft.book, index), page, order, isFlipped }, true);
  }

  /** @param {Partial<Cursor>} changes */
  go(changes) {
    if ("node" in changes) this.#lastEdit = "";
    this.at = { ...this.at, ...changes };
    this.redraw();
  }

  /** @param {Partial<Draft>} changes Those that cannot be undone. */
  amend(changes) {
    if (this.draft) Object.assign(this.draft, changes);
    this.dispatchEvent(new Event("change"));
    this.redraw();
  }

  /**
   * @param {Book} book
   * @param {Partial<Cursor>} [at]
   * @param {string} [name]
   */
  edit(book, at = {}, name = "") {
    const undo = this.draft?.undo ?? [];
    const continues = name && name === this.#lastEdit;
    const earlier = continues ? undo : [...undo, this.#snapshot()].slice(-MOST_UNDONE);
    [this.redo, this.#lastEdit, this.at] = [[], name, { ...this.at, ...at }];
    if (book.items.length === 1) this.at.item = 0;
    this.amend({ book, undo: earlier, isEdited: true });
  }

  /**
   * @param {Item} item In place of the open one.
   * @param {Partial<Cursor>} [at]
   * @param {string} [name]
   */
  editItem(item, at, name) {
    const edited = [{ ...item, is_as_read: undefined }];
    if (this.draft) this.edit(spliceItems(this.draft.book, this.at.item ?? 0, 1, edited), at, name);
  }

  /**
   * Finish the last edit of the open item, so that one Undo takes back both.
   * @param {Item} item
   * @param {number} node
   */
  completeEdit(item, node) {
    if (!this.draft) return;
    this.at = { ...this.at, node };
    this.amend({
      book: spliceItems(this.draft.book, this.at.item ?? 0, 1, [item]),
      isEdited: true,
    });
  }

  /**
   * @param {import("../tree/nodes.js").Edited} edited
   * @param {string} [name]
   */
  editTree({ nodes, at: node }, name) {
    if (nodes === this.item?.nodes) this.go({ node });
    else if (this.item) this.editItem(withNodes(this.item, nodes), { node }, name);
  }

  /**
   * Add a line, and show its first move.
   * @param {string[]} moves
   * @param {import("../lib/notation.js").Spelling[]} spellings
   * @param {number} [from]
   */
  play(moves, spellings, from = this.at.node) {
    const { item } = this;
    const line = moves.map((move, index) => ({ move, spelling: spellings[index] ?? {} }));
    if (item) this.editTree(addLine(item.nodes, from, line, isClosed(item)));
  }

  /** @param {"undo" | "redo"} way */
  revert(way) {
    const { draft, redo } = this;
    if (!draft) return;
    const [from, to] = way === "undo" ? [draft.undo, redo] : [redo, draft.undo];
    const snapshot = from.pop();
    if (!snapshot) return;
    to.push(this.#snapshot());
    const { book, item, node } = snapshot;
    [this.at, this.#lastEdit] = [{ ...this.at, item, node, retry: undefined }, ""];
    this.amend({ book: { ...book, title: draft.book.title }, isEdited: true });
  }

  /** @returns {Snapshot} */
  #snapshot() {
    const { item, node } = this.at;
    return { book: this.draft?.book ?? { title: "", items: [] }, item, node };
  }
}
