import { announce } from "../lib/dom.js";
import { MoveList } from "./move-list.js";

/** @typedef {Record<string, string>} Spelling A move by notation. */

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
    const move = this.moves[this.ply++];
    announce(game.narrate(board.pieces, move));
    for (const [cell, piece] of game.changes(board.pieces, move)) board.put(cell, piece);
    board.mark("last", game.cellsOf(move));
    board.animate(move);
  }

  /** @param {number} ply */
  #jump(ply) {
    const { board, game } = this;
    const pieces = game.parse(this.start);
    for (const move of this.moves.slice(0, ply)) {
      for (const [cell, piece] of game.changes(pieces, move)) {
        if (piece) pieces.set(cell, piece);
        else pieces.delete(cell);
      }
    }
    this.ply = ply;
    board.show(pieces);
    const last = ply ? game.cellsOf(this.moves[ply - 1]) : [];
    board.mark("last", last);
    if (ply) board.reveal(last[0]);
  }
}

/**
 * Step with the buttons inside `root`, and with the arrow keys wherever they have no other use.
 * @param {Timeline} timeline
 * @param {HTMLElement} root
 * @param {AbortSignal} [signal]
 */
export function enableStepping(timeline, root, signal) {
  root.addEventListener("click", ({ target }) => {
    const pressed = target instanceof Element && target.closest("[data-action]");
    if (pressed) timeline.step(pressed.getAttribute("data-action") ?? "");
  });
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const busy = event.target instanceof Element && event.target.closest("input, textarea, select");
    if (busy || event.defaultPrevented || event.altKey || event.metaKey || event.ctrlKey) return;
    if (event.key === "ArrowLeft") timeline.step(event.shiftKey ? "first" : "previous");
    if (event.key === "ArrowRight") timeline.step(event.shiftKey ? "last" : "next");
  };
  document.addEventListener("keydown", onKey, { signal });
  addEventListener("preferences", () => timeline.list.draw(), { signal });
}
