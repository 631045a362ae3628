import { gameOf, piecesAfter, setupOf, sizeOf, turnAt } from "../games/games.js";
import { t } from "../lib/i18n.js";
import { spliceItems, withStart } from "../tree/book.js";
import { lineOf } from "../tree/nodes.js";

/** @import { Pieces } from "../games/games.js" */

export const MOVE = "move";
export const ERASE = "erase";

/** Sets a position up, or corrects one that was read from a picture. */
export class Editor {
  /** The piece that is being moved, or the cell of a picture that is being corrected. */
  picked = "";
  #tool = "";

  /** @param {import("./workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.workspace = workspace;
  }

  get tools() {
    const { letters } = gameOf(this.workspace.item ?? { game: "", start: "" });
    const half = letters.length / 2;
    return half > 1
      ? [MOVE, ...letters.slice(0, half), ERASE, ...letters.slice(half)]
      : [...letters, ERASE];
  }

  get tool() {
    return this.tools.includes(this.#tool) ? this.#tool : this.tools[0];
  }

  /** The cell of a picture to be corrected: the one picked, or else the first in doubt. */
  get doubted() {
    return this.picked || this.workspace.item?.screenshot?.unsure[0] || "";
  }

  pick(cell = "", tool = this.#tool) {
    this.picked = cell;
    this.#tool = tool;
    this.workspace.redraw();
  }

  /** @param {string} cell */
  press(cell, from = this.picked) {
    const { tool } = this;
    const { item, played } = this.workspace;
    const held = item && piecesAfter(item, played).get(cell);
    this.pick(!from && held && tool === MOVE ? cell : "");
    if (from && from !== cell)
      this.change((pieces) => pieces.set(cell, pieces.get(from) ?? "").delete(from));
    else if (held && (tool === ERASE || tool === held))
      this.change((pieces) => pieces.delete(cell));
    else if (tool !== MOVE && tool !== ERASE) this.change((pieces) => pieces.set(cell, tool));
  }

  /**
   * A record keeps its moves: the new position goes beside it.
   * @type {(edit: (pieces: Pieces) => void, side?: string) => void}
   */
  change(edit, side) {
    const { item, draft, at, played } = this.workspace;
    if (!(item && draft)) return;
    const pieces = piecesAfter(item, played);
    edit(pieces);
    const start = gameOf(item).format(
      pieces,
      side ?? turnAt(item, played.length + 1).side,
      sizeOf(item),
      Boolean(side),
    );
    if (item.nodes.length === 1) return this.workspace.editItem(withStart(item, start));
    const index = (at.item ?? 0) + 1;
    const added = { ...setupOf(item), start, title: t("Edited position"), nodes: lineOf([]) };
    this.workspace.edit(spliceItems(draft.book, index, 0, [added]), { item: index, node: 0 });
  }

  /** @param {string} letter What the picture has on the cell in doubt. Empty for no piece. */
  correct(letter) {
    const { item } = this.workspace;
    const cell = this.doubted;
    if (!item?.screenshot) return;
    const pieces = piecesAfter(item, []);
    if (letter) pieces.set(cell, letter);
    else pieces.delete(cell);
    const unsure = item.screenshot.unsure.filter((each) => each !== cell);
    // After the last doubt the cell stays picked, so that the buttons do not move.
    this.picked = unsure.length ? "" : cell;
    const start = gameOf(item).format(pieces, turnAt(item, 1).side, sizeOf(item));
    this.workspace.editItem({ ...item, start, screenshot: { ...item.screenshot, unsure } });
  }

  /** @param {string} side Who moves in the picture, which is now taken as read. */
  confirm(side) {
    const { item } = this.workspace;
    if (!item?.screenshot) return;
    const confirmed = withStart(
      item,
      gameOf(item).format(piecesAfter(item, []), side, sizeOf(item), true),
    );
    this.workspace.editItem(
      { ...confirmed, format: item.format, screenshot: undefined },
      { isFlipped: item.screenshot.isFlipped },
    );
  }
}
