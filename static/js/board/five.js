/** Five in a row: tic-tac-toe's rules and moves, shown as stones on the points of a grid. */

import { button, find, make, makeSvg } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { spell } from "../lib/notation.js";
import { nextMark, TicTacToeBoard, tictactoe } from "./tictactoe.js";

/** @typedef {import("./board.js").Board} Board */

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const COLUMNS = ["", ..."abc"].flatMap((first) => LETTERS.map((last) => first + last));

/** @type {Record<string, string>} */
const NAMES = { X: t("black stone"), O: t("white stone") };
/** @type {Record<string, string>} */
const SIDES = { x: t("Black"), o: t("White") };

/**
 * The lines and star points, 100 units apart.
 * @param {number} size
 */
export function drawGrid(size) {
  const [last, near] = [100 * size - 50, size > 11 ? 350 : 250];
  const far = 100 * size - near;
  let lines = "";
  for (let at = 50; at <= last; at += 100) lines += `M${at} 50V${last}M50 ${at}H${last}`;
  const stars = [near, far].flatMap((x) => [near, far].map((y) => `M${x} ${y}h.1`));
  if (size % 2) stars.push(`M${50 * size} ${50 * size}h.1`);
  return [
    makeSvg("path", { class: "grid-lines", d: lines }),
    makeSvg("path", { class: "star-points", d: stars.join("") }),
  ];
}

const SMALLEST_SIZE = 7; // As in games/five/variant.py.
const PASS = "pass";

class GomokuBoard extends TicTacToeBoard {
  #crosshair = makeSvg("path", { class: "crosshair" });
  #confirm = button("", () => this.#place(), { class: "button primary place-stone", hidden: "" });
  /** @type {string[]} */
  #numbered = [];
  /** @type {string[]} */
  #proof = [];

  /**
   * @param {HTMLElement} host
   * @param {number} size
   */
  constructor(host, size) {
    super(host, size, "gomoku");
    const frame = { viewBox: `0 0 ${100 * size} ${100 * size}`, "aria-hidden": "true" };
    this.grid.before(makeSvg("svg", frame, ...drawGrid(size), this.#crosshair));
    host.append(this.#confirm);
  }

  /** @type {TicTacToeBoard["lineNames"]} */
  lineNames(row, column) {
    return [String(this.names.length - row), COLUMNS[column]];
  }

  /** @type {TicTacToeBoard["shortName"]} */
  shortName(name) {
    const [row, column] = name.split(",").map(Number);
    return this.lineNames(row, column).reverse().join("");
  }

  /** @param {string} name A tap on a forbidden point only asks why it is. */
  needsAiming(name) {
    return !this.cell(name).dataset.marks?.includes("forbidden");
  }

  /** @type {Board["describe"]} */
  describe(name, piece) {
    return `${this.shortName(name)}: ${piece ? NAMES[piece] : t("empty")}`;
  }

  /** @type {Board["select"]} */
  select(name) {
    super.select(name);
    this.#confirm.hidden = !name || Boolean(this.onEdit);
    if (!name) return this.#crosshair.removeAttribute("d");
    const [y, x] = name.split(",").map((index) => 100 * Number(index) + 50);
    const side = 100 * this.names.length;
    this.#crosshair.setAttribute("d", `M${x} 0V${side}M0 ${y}H${side}`);
    this.#confirm.textContent = t("Place {point}", { point: this.shortName(name) });
  }

  #place() {
    const name = this.cellOf(find('[data-marks~="selected"]', this.grid));
    this.select("");
    this.onMove(name);
  }

  /** @type {Board["numberMoves"]} */
  numberMoves(moves, first = 1) {
    for (const name of this.#numbered.splice(first - 1))
      this.cells.get(name)?.removeAttribute("data-number");
    for (const name of moves) {
      const number = this.#numbered.push(name);
      this.cells.get(name)?.setAttribute("data-number", String(number));
    }
  }

  /** @type {Board["showProof"]} */
  showProof(moves, side) {
    for (const name of this.#proof) {
      delete this.cell(name).dataset.proof;
      delete this.cell(name).dataset.step;
      delete this.cell(name).dataset.later;
    }
    this.#proof = moves;
    for (const [index, name] of moves.entries()) {
      const proof = (index % 2 === 0) === (side === "x") ? "X" : "O";
      Object.assign(this.cell(name).dataset, {
        proof,
        step: index + 1,
        later: this.#numbered.length + index + 1,
      });
    }
  }
}

/** @type {import("./games.js").Game} */
export const five = {
  ...tictactoe,
  key: "five",
  name: t("Five in a row"),
  // The summary of a draft from stored format 6 has no start.
  fits: ({ k, start }) => k === 5 && (!start || start.split("/").length >= SMALLEST_SIZE),
  hasStones: true,
  createBoard: (host, position) => new GomokuBoard(host, position.split("/").length),
  sides: SIDES,
  changes: (pieces, move, side) =>
    move === PASS ? [] : [[move, side?.toUpperCase() ?? nextMark(pieces)]],
  cellsOf: (move) => (move === PASS ? [] : [move]),
  secondStarts: (position) =>
    / [xo]$/.test(position) ? position.endsWith("o") : tictactoe.secondStarts(position),

  /** The mover follows the rows where the stones imply none, or where another was chosen. */
  format(pieces, side, like, isChosen) {
    const rows = tictactoe.format(pieces, side, like);
    const implied = ["x", "o"][
      2 * [...pieces.values()].filter((mark) => mark === "X").length - pieces.size
    ];
    return implied === side || (implied && !isChosen) ? rows : `${rows} ${side}`;
  },

  moveExample: t("Type h8"),
  pieceName: (letter) => NAMES[letter],
  drawPiece: (letter) => make("span", { class: `stone-${letter}` }),
  narrate: (pieces, move, spelling, side) =>
    t("{side} plays {move}.", {
      side: SIDES[side ?? nextMark(pieces).toLowerCase()],
      move: spell(move, spelling),
    }),
};

/**
 * @param {string} key
 * @param {string} name
 * @returns {import("./games.js").Game}
 */
const withRule = (key, name) => ({ ...five, key, name, fits: ({ rule }) => rule === key });

export const standard = withRule("standard", t("Exactly five"));
export const renju = withRule("renju", t("Renju"));
