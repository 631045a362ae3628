import { isClosed, spliceItems, withNodes } from "../tree/book.js";
import { addLine, annotate, pathTo, stepFrom } from "../tree/nodes.js";
import { firstCursor } from "./model.js";

/** @import { Move } from "../games/games.js" */
/** @import { Book, Item } from "../tree/book.js" */
/** @import { Cursor, Draft, Snapshot } from "./model.js" */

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

  /** @type {(news: string) => void} For a screen reader, of what a change does not show by itself. */
  announce = () => {};

  redraw = () => {
    this.dispatchEvent(new Event("redraw"));
  };

  /** @type {(draft: Draft | null, at: Cursor, isVisit?: boolean) => void} */
  open(draft, at, isVisit) {
    if (draft?.id !== this.draft?.id) this.redo = [];
    this.draft = draft;
    this.at = at;
    this.#lastEdit = "";
    // An entry in the history may be older than an edit.
    if (draft && !this.item?.nodes[at.node])
      this.at = { ...at, ...firstCursor(draft.book, at.item) };
    if (draft?.book.items.length === 1) this.at.item = 0;
    if (isVisit) this.dispatchEvent(new Event("visit"));
    this.redraw();
  }

  /** @param {number | null} index */
  openItem(index) {
    const { draft } = this;
    const { list, isFlipped } = this.at;
    if (draft) this.open(draft, { ...firstCursor(draft.book, index), list, isFlipped }, true);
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
    this.redo = [];
    this.#lastEdit = name;
    this.at = { ...this.at, ...at };
    if (book.items.length === 1) this.at.item = 0;
    this.amend({ book, undo: earlier, isEdited: true });
  }

  /** @type {(item: Item, at?: Partial<Cursor>, name?: string) => void} In place of the open one. */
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

  /** @type {(edited: import("../tree/nodes.js").Edited, name?: string) => void} */
  editTree({ nodes, at: node }, name) {
    if (nodes === this.item?.nodes) this.go({ node });
    else if (this.item) this.editItem(withNodes(this.item, nodes), { node }, name);
  }

  /**
   * Add a line, and show its first move.
   * @param {Move[]} line
   */
  play(line, from = this.at.node) {
    if (this.item) this.editTree(addLine(this.item.nodes, from, line, isClosed(this.item)));
  }

  /** @type {(changes: Parameters<typeof annotate>[2], name?: string) => void} Of the move shown. */
  annotate(changes, name) {
    const { item, at } = this;
    if (item) this.editTree({ nodes: annotate(item.nodes, at.node, changes), at: at.node }, name);
  }

  /** @param {import("../ui/stepping.js").Step} step */
  step(step) {
    const { item, at } = this;
    if (!item?.nodes.length || at.retry || at.isEditing) return;
    this.go({ node: stepFrom(item.nodes, at.node, step) });
  }

  /** @type {(index: number, count: number, added: Item[]) => void} The first that is added opens. */
  splice(index, count, added) {
    if (!this.draft) return;
    const book = spliceItems(this.draft.book, index, count, added);
    this.edit(book, firstCursor(book, index));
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
    this.at = { ...this.at, item, node, retry: undefined };
    this.#lastEdit = "";
    this.amend({ book: { ...book, title: draft.book.title }, isEdited: true });
  }

  /** @returns {Snapshot} */
  #snapshot() {
    const { item, node } = this.at;
    return { book: this.draft?.book ?? { title: "", items: [] }, item, node };
  }
}
