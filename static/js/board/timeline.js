import { announce } from "../lib/dom.js";
import { piecesAfter } from "./games.js";
import { MoveList } from "./move-list.js";

/** @typedef {import("../lib/notation.js").Spelling} Spelling */

/** A line of moves, and which of its positions the board shows. */
export class Timeline {
  start = "";
  /** @type {string[]} */
  moves = [];
  /** @type {Spelling[]} */
  spellings = [];
  ply = 0;
  /** Called when the user steps to another position. */
  onStep = () => {};

  /**
   * @param {import("./games.js").Game} game
   * @param {import("./board.js").Board} board
   * @param {HTMLElement} list
   */
  constructor(game, board, list) {
    this.game = game;
    this.board = board;
    this.list = new MoveList(list, this);
  }

  get atEnd() {
    return this.ply === this.moves.length;
  }

  /**
   * @param {string} start
   * @param {string[]} moves
   * @param {Spelling[]} spellings
   * @param {number} [ply]
   */
  load(start, moves, spellings, ply = moves.length) {
    this.start = start;
    this.moves = [...moves];
    this.spellings = [...spellings];
    this.#jump(ply);
    this.list.draw();
  }

  /**
   * Add a move and show it. Its cost does not depend on how many came before.
   * @param {string} move
   * @param {Spelling} [spelling]
   */
  append(move, spelling) {
    if (!this.atEnd) this.#jump(this.moves.length);
    this.moves.push(move);
    if (spelling) this.spellings.push(spelling);
    this.#advance();
    this.list.extend();
  }

  /** @param {number} ply */
  stepTo(ply) {
    if (ply === this.ply || !(ply >= 0 && ply <= this.moves.length)) return;
    if (ply === this.ply + 1) this.#advance();
    else this.#jump(ply);
    this.list.highlight();
    this.onStep();
  }

  /** @param {string} action One of the stepping buttons' actions; any other does nothing. */
  step(action) {
    /** @type {Record<string, number>} */
    const plies = { first: 0, previous: this.ply - 1, next: this.ply + 1, last: this.moves.length };
    this.stepTo(plies[action]);
  }

  #advance() {
    const { board, game } = this;
    const move = this.moves[this.ply];
    announce(game.narrate(board.pieces, move, this.spellings[this.ply++]));
    for (const [cell, piece] of game.changes(board.pieces, move)) board.put(cell, piece);
    board.numberMoves([move], this.ply);
    board.showLastMove(game.cellsOf(move));
    board.animate(move);
  }

  /** Tell a screen reader of the last move, where it was loaded rather than appended. */
  announceLastMove() {
    const last = this.moves.length - 1;
    if (last < 0) return;
    announce(this.game.narrate(this.#piecesAt(last), this.moves[last], this.spellings[last]));
  }

  /** @param {number} ply */
  #piecesAt(ply) {
    return piecesAfter(this.game, this.start, this.moves.slice(0, ply));
  }

  /** @param {number} ply */
  #jump(ply) {
    const { board, game } = this;
    this.ply = ply;
    board.show(this.#piecesAt(ply));
    board.numberMoves(this.moves.slice(0, ply));
    const last = ply ? game.cellsOf(this.moves[ply - 1]) : [];
    board.showLastMove(last);
    if (ply) board.reveal(last[0]);
  }
}
