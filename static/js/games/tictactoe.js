import { t } from "../lib/i18n.js";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
export const COLUMNS = ["", ..."abc"].flatMap((first) => LETTERS.map((last) => first + last));

/** @param {string} cell */
export const rowAndColumn = (cell) => cell.split(",").map(Number);

/** @type {string[][][]} By size. */
const knownRows = [];

/** @type {import("./games.js").Game} */
export const tictactoe = {
  key: "tictactoe",
  name: t("Tic-tac-toe"),
  fits: ({ game }) => game === "tictactoe",
  fileSuffix: "txt",
  otherFormats: [],
  look: "squares",
  letters: ["X", "O"],
  sides: { x: "X", o: "O" },
  piecesMove: false,
  moveExample: t("Type row,column"),

  rows(size) {
    const indices = [...Array(size).keys()];
    knownRows[size] ??= indices.map((row) => indices.map((column) => `${row},${column}`));
    return knownRows[size];
  },

  coordinate(cell, size) {
    const [row, column] = rowAndColumn(cell);
    return COLUMNS[column] + (size - row);
  },

  describe(cell, _size, piece = t("empty")) {
    const [row, column] = rowAndColumn(cell);
    return t("row {row}, column {column}: {piece}", { row, column, piece });
  },

  parse(position) {
    const pieces = new Map();
    for (const [row, marks] of position.split("/").entries()) {
      for (const { 0: mark, index } of marks.matchAll(/[XO]/g)) pieces.set(`${row},${index}`, mark);
    }
    return pieces;
  },

  format(pieces, _side, size) {
    const rows = tictactoe.rows(size).map((row) => row.map((cell) => pieces.get(cell) ?? "."));
    return rows.map((marks) => marks.join("")).join("/");
  },

  play: (pieces, move, side) => pieces.set(move, side.toUpperCase()),
  cellsOf: (move) => [move],
  secondStarts: (position) => position.replace(/[^XO]/g, "").length % 2 === 1,
  firstNumber: () => 1,
  isUsualStart: (position) => !/[XO]/.test(position),
  pieceName: (letter) => letter,
  emblem: (side) => side.toUpperCase(),

  narrate(_pieces, { move }, side) {
    const [row, column] = rowAndColumn(move);
    const piece = side.toUpperCase();
    return t("{piece} plays row {row}, column {column}.", { row, column, piece });
  },
};
