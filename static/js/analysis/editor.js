import { gameOf, piecesAfter, setupOf, turnAt } from "../board/games.js";
import { button, find, icon, make, onClick, refill } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { spliceItems, withStart } from "../tree/book.js";

/** @typedef {import("../board/board.js").Pieces} Pieces */

const MOVE = "move";
const ERASE = "erase";
/** @type {Record<string, [string, string]>} */
const SPECIAL = { [MOVE]: ["move", t("Move a piece")], [ERASE]: ["close", t("Remove a piece")] };

/** Places, moves and removes pieces. A record keeps its moves: the new position goes beside it. */
export class Editor {
  #tool = "";
  #lifted = "";

  /**
   * @param {import("./workspace.js").Workspace} workspace
   * @param {import("../board/board-view.js").BoardView} view
   */
  constructor(workspace, view) {
    this.workspace = workspace;
    this.view = view;
    onClick("#edit-toggle", () => workspace.go({ isEditing: true }));
    onClick("#edit-done", () => {
      workspace.go({ isEditing: false });
      find("#edit-toggle").focus();
    });
    onClick("#clear", () => this.#change((pieces) => pieces.clear()));
    find("#editor-side").addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement) this.#change(() => {}, target.value);
    });
  }

  /** @param {import("../tree/book.js").Item} item */
  draw(item) {
    const { board } = this.view;
    const { at, ply } = this.workspace;
    if (board) board.onEdit = at.isEditing ? (cell, from) => this.#apply(cell, from) : null;
    if (!at.isEditing) {
      this.#lifted = "";
      return;
    }
    const game = gameOf(item);
    const half = game.letters.length / 2;
    const [first, second] = [game.letters.slice(0, half), game.letters.slice(half)];
    const tools = half > 1 ? [MOVE, ...first, ERASE, ...second] : [...game.letters, ERASE];
    if (!tools.includes(this.#tool)) this.#tool = tools[0];
    refill(find("#palette"), [game], () => tools.map((tool) => this.#button(game, tool)));
    for (const choice of find("#palette").querySelectorAll("button")) {
      choice.setAttribute("aria-pressed", String(choice.value === this.#tool));
    }
    find("#editor-side").hidden = !(game.hasHomeSides || game.hasStones);
    refill(find("#editor-side .segments"), [game], () =>
      Object.entries(game.sides).map(([value, name]) =>
        make(
          "label",
          {},
          make("input", { type: "radio", name: "to_move", value }),
          make("span", {}, name),
        ),
      ),
    );
    const { side } = turnAt(item, ply + 1);
    for (const radio of find("#editor-side").querySelectorAll("input"))
      radio.checked = radio.value === side;
  }

  /**
   * @param {import("../board/games.js").Game} game
   * @param {string} tool
   */
  #button(game, tool) {
    const name = SPECIAL[tool]?.[1] ?? game.pieceName(tool);
    const face = tool in SPECIAL ? icon(SPECIAL[tool][0]) : game.drawPiece(tool);
    const choose = () => {
      this.#tool = tool;
      this.#lift("");
      this.workspace.redraw();
    };
    return button(face, choose, { "aria-label": name, title: name, value: tool });
  }

  /** @param {string} cell */
  #lift(cell) {
    this.#lifted = cell;
    this.view.board?.select(cell);
  }

  /**
   * @param {string} cell
   * @param {string} [from]
   */
  #apply(cell, from = this.#lifted) {
    const [tool, held] = [this.#tool, this.view.board?.pieces.get(cell)];
    this.#lift(!from && held && tool === MOVE ? cell : "");
    if (from && from !== cell) {
      this.#change((pieces) => {
        pieces.set(cell, pieces.get(from) ?? "");
        pieces.delete(from);
      });
    } else if (tool === ERASE || tool === held) {
      if (held) this.#change((pieces) => pieces.delete(cell));
    } else if (tool !== MOVE) this.#change((pieces) => pieces.set(cell, tool));
  }

  /**
   * @param {(pieces: Pieces) => void} edit
   * @param {string} [side]
   */
  #change(edit, side) {
    const { workspace } = this;
    const { item, draft, at, played } = workspace;
    if (!(item && draft)) return;
    const [game, { nodes }] = [gameOf(item), item];
    const pieces = piecesAfter(
      game,
      item.start,
      played.map(({ move }) => move),
    );
    edit(pieces);
    const start = game.format(
      pieces,
      side ?? turnAt(item, played.length + 1).side,
      item.start,
      Boolean(side),
    );
    if (nodes.length === 1) return workspace.editItem(withStart(item, start));
    const index = (at.item ?? 0) + 1;
    const added = {
      ...setupOf(item),
      start,
      title: t("Edited position"),
      nodes: [{ parent: -1, move: "" }],
    };
    workspace.edit(spliceItems(draft.book, index, 0, [added]), { item: index, node: 0 });
  }
}
