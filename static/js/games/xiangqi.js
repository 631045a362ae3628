import { t } from "../lib/i18n.js";
import { notation } from "../lib/notation.js";

export const FILES = [..."abcdefghi"];
const FROM_RED = [..."9876543210"].map((rank) => FILES.map((file) => file + rank));
const FROM_BLACK = FROM_RED.map((row) => [...row].reverse()).reverse();
const OPENING = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";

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
export const sideOf = (letter) => (letter < "a" ? "red" : "black");

/** @param {string} point It is named in a sentence as `notation/points.py` names it. */
export function pointName(point) {
  if (notation() === "iccs") return point;
  const column = FILES.indexOf(point[0]);
  const row = Number(point[1]);
  const redFile = notation() === "wxf" ? 9 - column : "九八七六五四三二一"[column];
  const place =
    row < 5
      ? { side: t("Red"), file: redFile, rank: row + 1 }
      : { side: t("Black"), file: column + 1, rank: 10 - row };
  return t("{side}'s file {file}, rank {rank}", place);
}

/** @type {import("./games.js").Game} */
export const xiangqi = {
  key: "xiangqi",
  name: t("Xiangqi"),
  fits: ({ game }) => game === "xiangqi",
  fileSuffix: "pgn",
  otherFormats: ["xqf"],
  look: "xiangqi",
  letters: Object.keys(NAMES),
  sides: { red: t("Red"), black: t("Black") },
  piecesMove: true,
  moveExample: t("Type h2e2 or C2=5"),
  rows: (_size, isFlipped) => (isFlipped ? FROM_BLACK : FROM_RED),
  coordinate: (cell) => cell,
  describe: (cell, _size, piece = "") => `${pointName(cell)}: ${NAMES[piece] ?? t("empty")}`,

  parse(position) {
    const [board] = position.split(" ");
    const points = board.replace(/\d|\//g, (sign) => ".".repeat(Number(sign) || 0));
    return new Map(
      FROM_RED.flat().flatMap((name, i) => (points[i] === "." ? [] : [[name, points[i]]])),
    );
  },

  format(pieces, side) {
    const rows = FROM_RED.map((row) => row.map((name) => pieces.get(name) ?? ".").join(""));
    const board = rows.join("/").replace(/\.+/g, (gap) => String(gap.length));
    return `${board} ${side === "black" ? "b" : "w"} - - 0 1`;
  },

  play(pieces, move) {
    const [from, to] = xiangqi.cellsOf(move);
    pieces.delete(to); // So that the piece that moved comes last, and is drawn on top.
    pieces.set(to, pieces.get(from) ?? "");
    pieces.delete(from);
  },

  cellsOf: (move) => [move.slice(0, 2), move.slice(2)],
  secondStarts: (position) => position.split(" ")[1] === "b",
  firstNumber: (position) => Number(position.split(" ")[5]) || 1,
  isUsualStart: (position) => position.startsWith(OPENING),
  pieceName: (letter) => NAMES[letter],
  emblem: (side) => (side === "red" ? "K" : "k"),

  narrate(pieces, { move, spelling }) {
    const [from, to] = xiangqi.cellsOf(move);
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
