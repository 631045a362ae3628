import { announce, makeSvg, sprite } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { notation } from "../lib/notation.js";
import { Board } from "./board.js";
import { enableDragging } from "./dragging.js";
import { pointName } from "./points.js";

/** @typedef {import("./board.js").Pieces} Pieces */

const FILES = [..."abcdefghi"];
const FROM_RED = [..."9876543210"].map((rank) => FILES.map((file) => file + rank));
const FROM_BLACK = FROM_RED.map((row) => [...row].reverse()).reverse();
const OPENING = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";
const GLIDE = { duration: 180, easing: "ease-out" };

/** @type {Record<string, string>} */
const NAMES = {
  K: t("red general"),
  A: t("red advisor"),
  B: t("red elephant"),
  N: t("red horse"),
  R: t("red chariot"),
  C: t("red cannon"),
  P: t("red pawn"),
  k: t("black general"),
  a: t("black advisor"),
  b: t("black elephant"),
  n: t("black horse"),
  r: t("black chariot"),
  c: t("black cannon"),
  p: t("black pawn"),
};

/** @param {string} letter */
const sideOf = (letter) => (letter === letter.toUpperCase() ? "red" : "black");

/** @param {string} move */
const cellsOf = (move) => [move.slice(0, 2), move.slice(2)];

/**
 * Where a point is in xiangqi.svg.
 * @param {string} name
 * @param {boolean} [isFlipped]
 */
export function pointAt(name, isFlipped) {
  const [column, row] = [FILES.indexOf(name[0]), 9 - Number(name[1])];
  return [74 + 100 * (isFlipped ? 8 - column : column), 86 + 100 * (isFlipped ? 9 - row : row)];
}

/** @param {string} letter */
function drawPiece(letter) {
  return makeSvg(
    "svg",
    { class: `piece ${sideOf(letter)}`, viewBox: "0 0 100 100", "aria-hidden": "true" },
    makeSvg("circle", { class: "disc", cx: "50", cy: "50", r: "45" }),
    makeSvg("circle", { class: "rim", cx: "50", cy: "50", r: "39" }),
    sprite("xiangqi", `piece-${letter}`, { class: "character" }),
    sprite("pictograms", letter.toLowerCase(), { class: "pictogram" }),
  );
}

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number[]} gaps How far from the middle of each point it begins and ends.
 * @param {number} weight
 */
function arrowPath([x0, y0], [x1, y1], [tail, gap], weight) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
  const [tip, neck] = [length - gap, length - gap - 28 * weight];
  const half = [
    [tail, 5 * weight],
    [neck, 5 * weight],
    [neck, 17 * weight],
  ];
  const outline = [...half, [tip, 0], ...half.map(([along, out]) => [along, -out]).reverse()];
  const corners = outline.map(([along, out]) => [
    x0 + along * dx - out * dy,
    y0 + along * dy + out * dx,
  ]);
  return `M${corners.join("L")}z`;
}

class XiangqiBoard extends Board {
  #picked = "";
  /** @type {string[]} */
  #legal = [];
  /** @type {string[]} */
  #attacked = [];
  #below = "red";
  #labels = makeSvg("g");
  #arrow = makeSvg("path", { class: "last-move" });
  #advice = makeSvg("path");
  /** @type {string[]} */
  #bestMoves = [];
  /** @type {string[]} */
  #lastMove = [];
  /** @type {Element | null} */
  #ghost = null;

  /** @param {HTMLElement} host */
  constructor(host) {
    super(host, "xiangqi", FROM_RED);
    const attributes = { viewBox: "0 0 948 1072", "aria-hidden": "true" };
    const lines = sprite("xiangqi", "lines");
    this.element.prepend(makeSvg("svg", attributes, lines, this.#labels, this.#arrow));
    this.element.append(makeSvg("svg", { ...attributes, class: "best-moves" }, this.#advice));
    this.showNotation();
    enableDragging(this, (name) => this.onEdit !== null || this.#isOwn(name));
  }

  /** @type {Board["describe"]} */
  describe(name, piece) {
    return `${pointName(name, notation())}: ${piece ? NAMES[piece] : t("empty")}`;
  }

  /** @type {Board["put"]} */
  put(name, piece) {
    super.put(name, piece);
    this.cell(name).replaceChildren(...(piece ? [drawPiece(piece)] : []));
  }

  /** @param {string} name */
  #isOwn(name) {
    const piece = this.pieces.get(name);
    return piece !== undefined && sideOf(piece) === this.side;
  }

  /** @type {Board["press"]} */
  press(name, event) {
    const from = this.#picked;
    const recaptures = from && from !== name && this.#attacked.includes(name);
    const picks = this.#isOwn(name) && !recaptures;
    this.select(picks && name !== from ? name : "");
    if (this.#picked && event.type === "keydown" && !this.#attacked.length) {
      const targets = this.#targets().map((target) => pointName(target, notation()));
      announce(t("It can go to: {cells}", { cells: targets.join("; ") || t("nowhere") }));
    }
    if (picks) return;
    // An illegal move is reported too: the server says why it is not allowed.
    if (from) this.onMove(from + name);
    else if (this.pieces.has(name))
      this.onHint(this.side ? t("That piece is the other side's.") : "");
  }

  #targets() {
    if (this.onEdit) return [];
    return this.#legal.map(cellsOf).flatMap(([from, to]) => (from === this.#picked ? [to] : []));
  }

  /** @type {Board["select"]} */
  select(name) {
    super.select(name);
    this.#picked = name;
    this.mark("target", this.#targets());
  }

  /** @type {Board["allow"]} */
  allow(side, legalMoves = []) {
    super.allow(side);
    this.#legal = legalMoves;
    this.mark(
      "movable",
      [...this.pieces.keys()].filter((name) => this.#isOwn(name)),
    );
    this.select(this.#isOwn(this.#picked) ? this.#picked : "");
  }

  /** @type {Board["expect"]} */
  expect(replies) {
    this.#attacked = replies.map((move) => cellsOf(move)[1]);
  }

  /** @type {Board["showPending"]} */
  showPending(move) {
    const [from, to] = cellsOf(move ?? "");
    const piece = this.#legal.includes(move ?? "") && this.pieces.get(from);
    this.#ghost?.remove();
    this.mark("pending", piece ? [from, to] : []);
    if (!piece) return;
    this.#ghost = drawPiece(piece);
    this.#ghost.classList.add("ghost");
    this.cell(to).append(this.#ghost);
  }

  /** @type {Board["animate"]} */
  animate(move) {
    const [from, to] = cellsOf(move).map((name) => this.cell(name));
    const piece = to.firstElementChild;
    const dropped = this.dropped === move;
    this.dropped = "";
    if (!piece || dropped || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [start, end] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
    const transform = [`translate(${start.left - end.left}px, ${start.top - end.top}px)`, "none"];
    piece.animate({ transform, zIndex: [3, 3] }, GLIDE);
  }

  /** @type {Board["showLastMove"]} */
  showLastMove(cells) {
    super.showLastMove(cells);
    this.#lastMove = cells;
    const [from, to] = cells.map((name) => pointAt(name, this.#below === "black"));
    if (from) this.#arrow.setAttribute("d", arrowPath(from, to, [0, 50], 1));
    else this.#arrow.removeAttribute("d");
  }

  /** @type {Board["showBestMoves"]} */
  showBestMoves(moves) {
    this.#bestMoves = moves;
    const arrows = moves.map((move) => {
      const [from, to] = cellsOf(move).map((name) => pointAt(name, this.#below === "black"));
      return arrowPath(from, to, [32, 4], 1.6);
    });
    this.#advice.setAttribute("d", arrows.join(""));
  }

  /** @type {Board["showNotation"]} */
  showNotation() {
    const style = notation().startsWith("zh") ? "chinese" : notation();
    this.#labels.replaceChildren(sprite("xiangqi", `labels-${style}-${this.#below}`));
    for (const name of this.cells.keys()) this.label(name);
  }

  /** @type {Board["face"]} */
  face(side) {
    if (side === this.#below) return;
    this.#below = side;
    this.arrange(side === "black" ? FROM_BLACK : FROM_RED);
    this.showNotation();
    this.showLastMove(this.#lastMove);
    this.showBestMoves(this.#bestMoves);
  }
}

/** @type {import("./games.js").Game} */
export const xiangqi = {
  key: "xiangqi",
  name: t("Xiangqi"),
  fits: ({ game }) => game === "xiangqi",
  letters: Object.keys(NAMES),
  createBoard: (host) => new XiangqiBoard(host),

  parse(position) {
    const points = position
      .split(" ")[0]
      .replace(/\d|\//g, (sign) => ".".repeat(Number(sign) || 0));
    return new Map(
      FROM_RED.flat().flatMap((name, i) => (points[i] === "." ? [] : [[name, points[i]]])),
    );
  },

  format(pieces, side) {
    const rows = FROM_RED.map((row) => row.map((name) => pieces.get(name) ?? ".").join(""));
    const board = rows.join("/").replace(/\.+/g, (gap) => String(gap.length));
    return `${board} ${side === "black" ? "b" : "w"} - - 0 1`;
  },

  changes(pieces, move) {
    const [from, to] = cellsOf(move);
    return [
      [to, pieces.get(from)],
      [from, undefined],
    ];
  },

  cellsOf,
  drawPiece,
  secondStarts: (position) => position.split(" ")[1] === "b",
  firstNumber: (position) => Number(position.split(" ")[5]) || 1,
  isOpening: (position) => position.startsWith(OPENING),
  sides: { red: t("Red"), black: t("Black") },
  hasHomeSides: true,
  moveExample: t("Type h2e2 or C2=5"),
  pieceName: (letter) => NAMES[letter],
  emblem: (side) => (side === "red" ? "K" : "k"),

  narrate(pieces, move, spelling) {
    const [from, to] = cellsOf(move);
    const [piece, taken] = [from, to].map((name) => NAMES[pieces.get(name) ?? ""]);
    const spelt = spelling?.[notation()];
    if (spelt) {
      return taken
        ? t("The {piece} plays {move}, and takes the {taken}.", { piece, move: spelt, taken })
        : t("The {piece} plays {move}.", { piece, move: spelt });
    }
    return taken
      ? t("The {piece} on {from} takes the {taken} on {to}.", { piece, from, taken, to })
      : t("The {piece} moves from {from} to {to}.", { piece, from, to });
  },
};
