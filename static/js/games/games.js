/** How each game's positions are written and named. None of it says what is legal. */

import { spell } from "../lib/notation.js";
import { five, renju, standard } from "./five.js";
import { tictactoe } from "./tictactoe.js";
import { xiangqi } from "./xiangqi.js";

/** @typedef {Map<string, string>} Pieces Letters by cell. */
/** @typedef {{game: string, start: string, k?: number | null, rule?: string | null}} Setup */
/** @typedef {{move: string, spelling?: Record<string, string>}} Move */
/**
 * @typedef {object} Game
 * @property {string} key As in `games/registry.py`.
 * @property {string} name
 * @property {(setup: Setup) => boolean} fits
 * @property {"squares" | "stones" | "xiangqi"} look How its board is drawn.
 * @property {string} [rule] Its name among the variants that share its board.
 * @property {string} [ruleLabel] For a choice between those.
 * @property {string} fileSuffix Of its PGN.
 * @property {string[]} otherFormats In which it can be downloaded.
 * @property {string[]} letters Its pieces.
 * @property {Record<string, string>} sides Their names, the first to move first.
 * @property {boolean} piecesMove So its board can be flipped, and its pieces move.
 * @property {string} moveExample
 * @property {(size: number, isFlipped?: boolean) => string[][]} rows Its cells, from the top left.
 * @property {(cell: string, size: number) => string} coordinate A letter and a number, such as h8.
 * @property {(cell: string, size: number, piece?: string) => string} describe
 * @property {(position: string) => Pieces} parse
 * @property {(pieces: Pieces, side: string, size: number, isChosen?: boolean) => string} format
 * @property {(pieces: Pieces, move: string, side: string) => void} play
 * @property {(move: string) => string[]} cellsOf
 * @property {(position: string) => boolean} secondStarts
 * @property {(position: string) => number} firstNumber That of the first move in a record.
 * @property {(position: string) => boolean} isUsualStart
 * @property {(letter: string) => string} pieceName
 * @property {(side: string) => string} emblem The piece that stands for a side.
 * @property {(pieces: Pieces, move: Move, side: string, size: number) => string} narrate A move not yet made.
 */

/** The last that fits is taken. */
const VARIANTS = [tictactoe, five, standard, renju, xiangqi].reverse();

/** @type {(setup: Setup) => Game} For a setup that `hasBoard`. */
export const gameOf = (setup) => VARIANTS.find(({ fits }) => fits(setup)) ?? tictactoe;

/** @param {Setup} setup */
export const hasBoard = (setup) => VARIANTS.some(({ fits }) => fits(setup));

/** @type {Record<string, string>} The labels of five in a row's rules. */
export const RULES = Object.fromEntries(
  [...VARIANTS].reverse().flatMap(({ rule, ruleLabel = "" }) => (rule ? [[rule, ruleLabel]] : [])),
);

/** @param {Setup} setup */
export const hasStones = (setup) => gameOf(setup).look === "stones";

/** @param {Setup} record */
export const setupOf = ({ game, start, k, rule }) => ({
  game,
  start,
  k: k ?? undefined,
  rule: rule ?? undefined,
});

/** @param {Setup} setup */
export const sizeOf = ({ start }) => start.split("/").length;

/** @type {(setup: Setup, moves: Move[]) => Pieces} */
export function piecesAfter(setup, moves) {
  const game = gameOf(setup);
  const pieces = game.parse(setup.start);
  const sides = [1, 2].map((ply) => turnAt(setup, ply).side);
  for (const [index, { move }] of moves.entries()) game.play(pieces, move, sides[index % 2]);
  return pieces;
}

/**
 * Who makes a move of a record, and its number there.
 * @param {Setup} record
 * @param {number} ply From 1.
 */
export function turnAt(record, ply) {
  const { secondStarts, firstNumber, sides } = gameOf(record);
  const { start } = record;
  const index = ply - 1 + Number(secondStarts(start));
  const number = firstNumber(start) + (index >> 1);
  const isSecond = index % 2 === 1;
  const [side, name] = Object.entries(sides)[index % 2];
  return { side, name, isSecond, number, label: isSecond ? `${number}…` : `${number}.` };
}

/**
 * Some moves of a record with their numbers, such as "3… H8+7 4. C2=5".
 * @type {(record: Setup, firstPly: number, moves: Move[]) => string}
 */
export function numbered(record, firstPly, moves) {
  const words = moves.map((move, index) => {
    const { isSecond, label } = turnAt(record, firstPly + index);
    return (index && isSecond ? "" : `${label}\u00a0`) + spell(move);
  });
  return words.join(" ");
}

/** @type {(moves: string[], spellings?: Move["spelling"][]) => Server.SpeltMove[]} */
export const spelt = (moves, spellings = []) =>
  moves.map((move, index) => ({ move, spelling: spellings[index] ?? {} }));
