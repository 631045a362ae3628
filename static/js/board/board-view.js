import { announce } from "../lib/dom.js";
import { gameOf, piecesAfter, turnAt } from "./games.js";

/** @typedef {import("../tree/nodes.js").Move} Move */

const MARKS = ["win", "cycle", "chased", "forbidden", "cause"];

/** Shows any position of any game in one place. It is told the whole of it each time. */
export class BoardView {
  /** @type {import("./board.js").Board | null} */
  board = null;
  /** @type {(move: string) => void} */
  onMove = () => {};
  /** @type {(text: string) => void} */
  onHint = () => {};
  #shape = "";
  #shown = "";
  /** @type {string[]} */
  #valued = [];

  /** @param {HTMLElement} host */
  constructor(host) {
    this.host = host;
    addEventListener("preferences", () => this.board?.showNotation());
  }

  /**
   * @param {import("./games.js").Setup} record
   * @param {Move[]} played
   * @param {boolean} isFlipped
   */
  show(record, played, isFlipped) {
    const [game, { start }, moves] = [gameOf(record), record, played.map(({ move }) => move)];
    const board = this.#boardFor(record);
    board.face(Object.keys(game.sides)[Number(isFlipped)]);
    const [before, last] = [[start, ...moves.slice(0, -1)].join(), played.at(-1)];
    const [now, isNext] = [[start, ...moves].join(), before === this.#shown];
    if (now === this.#shown) return board;
    if (last && this.#shown) {
      announce(
        game.narrate(
          piecesAfter(game, start, moves.slice(0, -1)),
          last.move,
          last.spelling,
          turnAt(record, moves.length).side,
        ),
      );
    }
    this.#shown = now;
    board.select("");
    board.show(piecesAfter(game, start, moves));
    board.numberMoves(moves);
    board.showLastMove(last ? game.cellsOf(last.move) : []);
    if (last && isNext) board.animate(last.move);
    else if (last) board.reveal(game.cellsOf(last.move)[0]);
    return board;
  }

  /** @param {Node} picture For a game that has no board of its own. */
  showPicture(picture) {
    [this.board, this.#shape] = [null, ""];
    this.host.replaceChildren(picture);
  }

  /**
   * @param {any} report As docs/api.md describes it. With none, nothing is marked.
   * @param {string[]} [faulty] More cells at fault.
   */
  markFrom(report, faulty = []) {
    const { board } = this;
    const { marks = {}, faults = [] } = report ?? {};
    for (const kind of MARKS) board?.mark(kind, marks[kind] ?? []);
    const [general = "", ...attackers] = marks.check ?? [];
    board?.mark("check", [general]);
    board?.mark("attacker", attackers);
    board?.mark("fault", [...faulty, ...faults.flatMap((/** @type {any} */ each) => each.cells)]);
  }

  /** @param {[string, string][]} values Each cell, and a word to show in it. */
  showValues(values) {
    for (const cell of this.#valued) this.board?.setData(cell, "value", undefined);
    for (const [cell, word] of values) this.board?.setData(cell, "value", word);
    this.#valued = values.map(([cell]) => cell);
  }

  /** @param {import("./games.js").Setup} record */
  #boardFor(record) {
    const { game, start } = record;
    const shape = `${gameOf(record).key} ${start.split("/").length}`;
    if (!this.board || shape !== this.#shape) {
      [this.#shape, this.#shown, this.#valued] = [shape, "", []];
      this.host.dataset.game = game;
      this.host.classList.remove("zoomable");
      this.board = gameOf(record).createBoard(this.host, start);
      this.board.onMove = (move) => this.onMove(move);
      this.board.onHint = (text) => this.onHint(text);
    }
    return this.board;
  }
}
