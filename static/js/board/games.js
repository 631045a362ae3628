import { tictactoe } from "./tictactoe.js";
import { xiangqi } from "./xiangqi.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./board.js").Pieces} Pieces */
/** @typedef {import("./timeline.js").Spelling} Spelling */

/**
 * How one game is drawn. None of it says what is legal.
 * @typedef {object} Game
 * @property {string[]} letters Its pieces.
 * @property {(host: HTMLElement, position: string) => Board} createBoard
 * @property {(position: string) => Pieces} parse
 * @property {(board: Board, side: string) => string} format
 * @property {(pieces: Pieces, move: string) => [string, string | undefined][]} changes
 * @property {(move: string) => string[]} cellsOf
 * @property {(position: string) => boolean} secondStarts
 * @property {(letter: string) => string} pieceName
 * @property {(letter: string) => Element} drawPiece
 * @property {(side: string) => string} emblem The piece that stands for a side.
 * @property {(pieces: Pieces, move: string, spelling?: Spelling) => string} narrate Says a move not yet made.
 */

/** @type {Record<string, Game>} */
export const GAMES = { tictactoe, xiangqi };
