import { button, find, icon } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

const MOVE = "move";
const ERASE = "erase";

/** Places, moves and removes pieces. The verdict follows each change. */
export class Editor {
  #panel = find("#editor");
  #tool = "";
  #lifted = "";
  /** @type {import("../board/board.js").Pieces[]} */
  #earlier = [];

  /** @param {import("./explorer.js").Explorer} explorer */
  constructor(explorer) {
    this.explorer = explorer;
    const { game, board } = explorer;
    const half = game.letters.length / 2;
    const [first, second] = [game.letters.slice(0, half), game.letters.slice(half)];
    const tools = half > 1 ? [MOVE, ...first, ERASE, ...second] : [...game.letters, ERASE];
    find("#palette").append(...tools.map((tool) => this.#button(tool)));
    this.#choose(tools[0]);
    find("#edit-toggle").addEventListener("click", () => this.toggle(Boolean(this.#panel.hidden)));
    this.#panel.addEventListener("change", () => this.#publish());
    find("#clear").addEventListener("click", () => this.#change(() => board.show(new Map())));
    find("#undo-edit").addEventListener("click", () => {
      board.show(this.#earlier.pop() ?? board.pieces);
      this.#publish();
    });
  }

  /** @param {boolean} editing */
  toggle(editing) {
    const { board } = this.explorer;
    this.#panel.hidden = !editing;
    find(".study").classList.toggle("editing", editing);
    find("#edit-toggle").setAttribute("aria-pressed", String(editing));
    board.onEdit = editing ? (cell, draggedFrom) => this.#apply(cell, draggedFrom) : null;
    this.#lift("");
    if (editing) this.explorer.bringBoardIntoView();
  }

  /** @param {string | null} side */
  showSide(side) {
    for (const radio of this.#panel.querySelectorAll("input")) radio.checked = radio.value === side;
  }

  /** @param {string} tool */
  #button(tool) {
    const { game } = this.explorer;
    /** @type {Record<string, [string, string]>} */
    const special = {
      [MOVE]: ["move", t("Move a piece")],
      [ERASE]: ["close", t("Remove a piece")],
    };
    const name = special[tool]?.[1] ?? game.pieceName(tool);
    const face = tool in special ? icon(special[tool][0]) : game.drawPiece(tool);
    return button(face, () => this.#choose(tool), { "aria-label": name, title: name, value: tool });
  }

  /** @param {string} tool */
  #choose(tool) {
    this.#tool = tool;
    this.#lift("");
    for (const choice of find("#palette").querySelectorAll("button")) {
      choice.setAttribute("aria-pressed", String(choice.value === tool));
    }
  }

  /** @param {string} cell */
  #lift(cell) {
    this.#lifted = cell;
    this.explorer.board.select(cell);
  }

  /**
   * @param {string} cell
   * @param {string} [from]
   */
  #apply(cell, from = this.#lifted) {
    const { board } = this.explorer;
    const held = board.pieces.get(cell);
    this.#lift(!from && held && this.#tool === MOVE ? cell : "");
    if (from && from !== cell) {
      this.#change(() => {
        board.put(cell, board.pieces.get(from));
        board.put(from, undefined);
      });
    } else if (this.#tool !== MOVE) {
      const erases = this.#tool === ERASE || this.#tool === held;
      this.#change(() => board.put(cell, erases ? undefined : this.#tool));
    }
  }

  /** @param {() => void} edit */
  #change(edit) {
    this.#earlier.push(new Map(this.explorer.board.pieces));
    edit();
    this.#publish();
  }

  #publish() {
    const { game, board } = this.explorer;
    const side = this.#panel.querySelector("input:checked")?.getAttribute("value") ?? "";
    this.explorer.startFrom(game.format(board, side));
  }
}
