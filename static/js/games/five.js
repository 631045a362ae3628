/** Five in a row: tic-tac-toe's positions and moves, with stones and named points. */

import { t } from "../lib/i18n.js";
import { tictactoe } from "./tictactoe.js";

const SMALLEST_FOR_FIVE = 7; // As in games/five/variant.py.
const PASS = "pass";
/** @type {Record<string, string>} */
const NAMES = { X: t("black stone"), O: t("white stone") };

/** @type {import("./games.js").Game} */
export const five = {
  ...tictactoe,
  key: "five",
  name: t("Five in a row"),
  // The summary of a draft that an earlier release kept has no start.
  fits: ({ k, start }) => k === 5 && (!start || start.split("/").length >= SMALLEST_FOR_FIVE),
  rule: "freestyle",
  ruleLabel: t("Freestyle"),
  otherFormats: ["sgf"],
  look: "stones",
  sides: { x: t("Black"), o: t("White") },
  moveExample: t("Type h8"),
  describe: (cell, size, piece = "") =>
    `${five.coordinate(cell, size)}: ${NAMES[piece] ?? t("empty")}`,

  /** The mover follows the rows where the stones imply none, or where another was chosen. */
  format(pieces, side, size, isChosen) {
    const rows = tictactoe.format(pieces, side, size);
    const black = [...pieces.values()].filter((mark) => mark === "X").length;
    const implied = ["x", "o"][2 * black - pieces.size];
    return implied === side || (implied && !isChosen) ? rows : `${rows} ${side}`;
  },

  play: (pieces, move, side) => move === PASS || tictactoe.play(pieces, move, side),
  cellsOf: (move) => (move === PASS ? [] : [move]),
  secondStarts: (position) =>
    / [xo]$/.test(position) ? position.endsWith("o") : tictactoe.secondStarts(position),
  pieceName: (letter) => NAMES[letter],
  narrate: (_pieces, { move }, side, size) =>
    t("{side} plays {move}.", {
      side: five.sides[side],
      move: move === PASS ? move : five.coordinate(move, size),
    }),
};

/** @type {(key: string, name: string) => import("./games.js").Game} */
export const withRule = (key, name) => ({
  ...five,
  key,
  name,
  rule: key,
  ruleLabel: name,
  fits: ({ rule }) => rule === key,
});

export const standard = withRule("standard", t("Exactly five"));
export const renju = withRule("renju", t("Renju"));
