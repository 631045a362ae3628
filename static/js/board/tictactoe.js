import { make } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { Board } from "./board.js";
import { Viewport } from "./viewport.js";

/** @typedef {import("./board.js").Pieces} Pieces */

const FINGER_WIDTH = 34;
const SMALL = 6;

/** @param {Pieces} pieces */
export const nextMark = (pieces) => (pieces.size % 2 ? "O" : "X");

/** @param {string} name */
function caption(name) {
  return make("span", { class: "cell-name", "data-name": name, "aria-hidden": "true" });
}

/**
 * Labels along an edge of the view, which stay there while the board pans.
 * @param {"rows" | "columns"} kind
 * @param {string[]} labels
 */
function ruler(kind, labels) {
  return make("div", { class: `ruler ${kind}` }, ...labels.map(caption));
}

export class TicTacToeBoard extends Board {
  #ghost = "";
  #picked = "";

  /**
   * @param {HTMLElement} host
   * @param {number} size
   * @param {string} [look]
   */
  constructor(host, size, look = "squares") {
    const indices = [...Array(size).keys()];
    super(
      host,
      `tictactoe ${look} ${size <= SMALL ? "small" : "large"}`,
      indices.map((row) => indices.map((column) => `${row},${column}`)),
    );
    this.element.style.setProperty("--size", String(size));
    for (const [name, cell] of this.cells) {
      if (size > SMALL) cell.title = this.shortName(name);
      else cell.append(caption(name));
    }
    const [rows, columns] = [0, 1].map((axis) => indices.map((at) => this.lineNames(at, at)[axis]));
    if (size > SMALL) this.element.prepend(ruler("columns", columns), ruler("rows", rows));
    this.viewport = size > SMALL ? new Viewport(this.element, size) : null;
    this.grid.addEventListener("pointerdown", (event) => {
      this.byFinger = event.pointerType === "touch";
    });
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  lineNames(row, column) {
    return [String(row), String(column)];
  }

  /** @param {string} name */
  shortName(name) {
    return name;
  }

  /**
   * A finger is wider than a small cell, so its first tap only aims.
   * @param {string} name
   */
  needsAiming(name) {
    return this.cell(name).offsetWidth < FINGER_WIDTH;
  }

  /** @type {Board["describe"]} */
  describe(name, piece) {
    const [row, column] = name.split(",");
    return t("row {row}, column {column}: {piece}", { row, column, piece: piece ?? t("empty") });
  }

  /** @type {Board["press"]} */
  press(name, event) {
    const aims = event.type === "click" && this.byFinger && this.needsAiming(name);
    if (aims && this.side && name !== this.#picked && !this.pieces.has(name)) {
      this.select(name);
      this.onHint(t("Tap {cell} again to play there.", { cell: this.shortName(name) }));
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
    if (side !== this.side || this.pieces.has(this.#picked)) this.select("");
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
    if (this.#ghost) this.setData(name, "ghost", this.side?.toUpperCase() ?? nextMark(this.pieces));
  }

  /** @type {Board["animate"]} */
  animate(move) {
    this.reveal(move);
  }

  /** @type {Board["reveal"]} */
  reveal(name) {
    if (this.cells.has(name)) this.viewport?.reveal(this.cell(name));
  }
}

/** @type {import("./games.js").Game} */
export const tictactoe = {
  key: "tictactoe",
  name: t("Tic-tac-toe"),
  fits: ({ game }) => game === "tictactoe",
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

  changes: (pieces, move) => [[move, nextMark(pieces)]],
  cellsOf: (move) => [move],
  secondStarts: (position) => position.replace(/[^XO]/g, "").length % 2 === 1,
  firstNumber: () => 1,
  isOpening: (position) => !/[XO]/.test(position),
  sides: { x: "X", o: "O" },
  hasHomeSides: false,
  moveExample: t("Type row,column"),
  pieceName: (letter) => letter,
  drawPiece: (letter) => make("span", { class: `mark-${letter}` }),
  emblem: (side) => side.toUpperCase(),

  narrate(pieces, move) {
    const [row, column] = move.split(",");
    return t("{piece} plays row {row}, column {column}.", {
      row,
      column,
      piece: nextMark(pieces),
    });
  },
};
