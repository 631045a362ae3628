import { make } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { Board } from "./board.js";
import { Viewport } from "./viewport.js";

/** @typedef {import("./board.js").Pieces} Pieces */

const FINGER_WIDTH = 34;
const SMALL = 6;

/** @param {string | number} name */
function caption(name) {
  return make("span", { class: "cell-name", "data-name": String(name), "aria-hidden": "true" });
}

/**
 * Numbers along an edge of the view, which stay there while the board pans.
 * @param {"rows" | "columns"} kind
 * @param {number[]} indices
 */
function ruler(kind, indices) {
  return make("div", { class: `ruler ${kind}` }, ...indices.map(caption));
}

class TicTacToeBoard extends Board {
  #ghost = "";
  #picked = "";

  /**
   * @param {HTMLElement} host
   * @param {number} size
   */
  constructor(host, size) {
    const indices = [...Array(size).keys()];
    super(
      host,
      size <= SMALL ? "tictactoe small" : "tictactoe large",
      indices.map((row) => indices.map((column) => `${row},${column}`)),
    );
    this.element.style.setProperty("--size", String(size));
    for (const [name, cell] of this.cells) {
      if (size > SMALL) cell.title = name;
      else cell.append(caption(name));
    }
    if (size > SMALL) this.element.prepend(ruler("columns", indices), ruler("rows", indices));
    this.viewport = size > SMALL ? new Viewport(this.element, size) : null;
    this.grid.addEventListener("pointerdown", (event) => {
      this.byFinger = event.pointerType === "touch";
    });
  }

  /** @type {Board["describe"]} */
  describe(name, piece) {
    const [row, column] = name.split(",");
    return t("row {row}, column {column}: {piece}", { row, column, piece: piece ?? t("empty") });
  }

  /** @type {Board["press"]} */
  press(name, event) {
    // A finger is wider than a small cell, so the first tap only aims.
    const aims =
      event.type === "click" && this.byFinger && this.cell(name).offsetWidth < FINGER_WIDTH;
    if (aims && this.side && name !== this.#picked && !this.pieces.has(name)) {
      this.select(name);
      this.onHint(t("Tap the cell again to play there."));
    } else {
      this.select("");
      this.onMove(name);
    }
  }

  /** @type {Board["awaitsSecondTap"]} */
  awaitsSecondTap(name) {
    return name === this.#picked && !this.onEdit;
  }

  /** @type {Board["select"]} */
  select(name) {
    super.select(name);
    this.#picked = name;
    this.#showGhost(name);
  }

  /** @type {Board["allow"]} */
  allow(side) {
    if (side !== this.side) this.select("");
    super.allow(side);
    this.element.classList.toggle("active", side !== null);
  }

  /** @type {Board["showPending"]} */
  showPending(move) {
    this.mark("pending", [move ?? ""]);
    this.#showGhost(move ?? this.#picked);
  }

  /** @param {string} name */
  #showGhost(name) {
    if (this.#ghost) this.setData(this.#ghost, "ghost", undefined);
    this.#ghost = this.cells.has(name) ? name : "";
    if (this.#ghost) this.setData(name, "ghost", this.pieces.size % 2 ? "O" : "X");
  }

  /** @type {Board["animate"]} */
  animate(move) {
    this.reveal(move);
  }

  /** @type {Board["reveal"]} */
  reveal(name) {
    this.viewport?.reveal(this.cell(name));
  }
}

/** @type {import("./games.js").Game} */
export const tictactoe = {
  letters: ["X", "O"],
  createBoard: (host, position) => new TicTacToeBoard(host, position.split("/").length),

  parse(position) {
    /** @type {Pieces} */
    const pieces = new Map();
    for (const [row, marks] of position.split("/").entries()) {
      for (const { 0: mark, index } of marks.matchAll(/[XO]/g)) pieces.set(`${row},${index}`, mark);
    }
    return pieces;
  },

  format(pieces, _side, like) {
    const indices = [...like.split("/").keys()];
    const marks = (/** @type {number} */ row) =>
      indices.map((column) => pieces.get(`${row},${column}`) ?? ".").join("");
    return indices.map(marks).join("/");
  },

  changes: (pieces, move) => [[move, pieces.size % 2 ? "O" : "X"]],
  cellsOf: (move) => [move],
  secondStarts: (position) => position.replace(/[^XO]/g, "").length % 2 === 1,
  firstNumber: () => 1,
  isOpening: (position) => !/[XO]/.test(position),
  sides: { x: "X", o: "O" },
  hasHomeSides: false,
  pieceName: (letter) => letter,
  drawPiece: (letter) => make("span", { class: `mark-${letter}` }),
  emblem: (side) => side.toUpperCase(),

  narrate(pieces, move) {
    const [row, column] = move.split(",");
    return t("{piece} plays row {row}, column {column}.", {
      row,
      column,
      piece: pieces.size % 2 ? "O" : "X",
    });
  },
};
