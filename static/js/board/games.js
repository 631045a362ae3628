import { five, renju, standard } from "./five.js";
import { tictactoe } from "./tictactoe.js";
import { xiangqi } from "./xiangqi.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./board.js").Pieces} Pieces */
/** @typedef {import("./timeline.js").Spelling} Spelling */

/**
 * How one game is drawn. None of it says what is legal.
 * @typedef {object} Game
 * @property {string} key As in `games/registry.py`.
 * @property {string} name
 * @property {(setup: Setup) => boolean} fits
 * @property {boolean} [hasStones] They can be numbered, and rows count from the bottom.
 * @property {string[]} letters Its pieces.
 * @property {(host: HTMLElement, position: string) => Board} createBoard
 * @property {(position: string) => Pieces} parse
 * @property {(pieces: Pieces, side: string, like: string, isChosen?: boolean) => string} format On a board like another position's.
 * @property {(pieces: Pieces, move: string, side?: string) => [string, string | undefined][]} changes
 * @property {(move: string) => string[]} cellsOf
 * @property {(position: string) => boolean} secondStarts
 * @property {(position: string) => number} firstNumber That of the first move in a record.
 * @property {(position: string) => boolean} isOpening
 * @property {Record<string, string>} sides Their names, the first to move first.
 * @property {boolean} hasHomeSides So its board can be flipped, and its position names the mover.
 * @property {string} moveExample
 * @property {(letter: string) => string} pieceName
 * @property {(letter: string) => Element} drawPiece
 * @property {(side: string) => string} emblem The piece that stands for a side.
 * @property {(pieces: Pieces, move: string, spelling?: Spelling, side?: string) => string} narrate Says a move not yet made.
 */

/** @type {Record<string, Game>} */
export const GAMES = { tictactoe, xiangqi };

/** @typedef {{game: string, start: string, k?: number, rule?: string}} Setup */

/** @param {Setup} record */
export const setupOf = ({ game, start, k, rule }) => ({ game, start, k, rule });

/** The last that fits is taken. */
const VARIANTS = [tictactoe, five, standard, renju, xiangqi].reverse();

/** @param {Setup} setup */
export const gameOf = (setup) => VARIANTS.find(({ fits }) => fits(setup)) ?? GAMES[setup.game];

/**
 * @param {Game} game
 * @param {string} start
 * @param {string[]} moves
 */
export function piecesAfter(game, start, moves) {
  const pieces = game.parse(start);
  const [sides, first] = [Object.keys(game.sides), Number(game.secondStarts(start))];
  for (const [ply, move] of moves.entries()) {
    for (const [cell, piece] of game.changes(pieces, move, sides[(first + ply) % 2])) {
      if (piece) pieces.set(cell, piece);
      else pieces.delete(cell);
    }
  }
  return pieces;
}

/**
 * Who makes a move of a record, and its number there.
 * @param {Setup} record
 * @param {number} ply From 1.
 */
export function turnAt(record, ply) {
  const [{ secondStarts, firstNumber, sides }, { start }] = [gameOf(record), record];
  const index = ply - 1 + Number(secondStarts(start));
  const [number, isSecond] = [firstNumber(start) + (index >> 1), index % 2 === 1];
  const [side, name] = Object.entries(sides)[index % 2];
  return { side, name, isSecond, number, label: isSecond ? `${number}…` : `${number}.` };
}

/**
 * A position as a record's start, with that side to move.
 * @param {Setup} record
 * @param {string} position
 * @param {string} side
 */
export function withMover(record, position, side) {
  const { parse, format } = gameOf(record);
  return format(parse(position), side, position, true);
}
