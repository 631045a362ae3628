/** Plays a line out on the board, a move at a time, and changes no record. */

import { marksOf } from "../board/scene.js";
import { spelt } from "../games/games.js";
import { ask } from "../lib/http.js";

/** @import { Move } from "../games/games.js" */
/** @import { Place } from "../tree/book.js" */

const BETWEEN_MOVES = 900;

export class Playback {
  /** @type {Move[]} Empty unless it is showing a line. */
  moves = [];
  /** @type {Record<string, string[]>} */
  marks = {};
  #timer = 0;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  get isOn() {
    return this.moves.length > 0;
  }

  /**
   * It stays at the line's end until it is stopped.
   * @param {Server.ShownReason} reason
   * @param {Place} from Where the line begins.
   */
  start(reason, from, shown = 1) {
    this.stop();
    this.moves = spelt(reason.line, reason.spellings).slice(0, shown);
    if (shown < reason.line.length)
      this.#timer = setTimeout(() => this.start(reason, from, shown + 1), BETWEEN_MOVES);
    else this.#markEnd({ ...from, moves: [...from.moves, ...reason.line] });
    this.onChange();
  }

  /** @param {Place} end A winning line or a check is marked. Offline, the line shows without that. */
  async #markEnd(end) {
    const { moves } = this;
    const report = await ask("/check/position", end).catch(() => undefined);
    if (moves !== this.moves) return;
    this.marks = marksOf(report);
    this.onChange();
  }

  stop() {
    clearTimeout(this.#timer);
    this.moves = [];
    this.marks = {};
  }
}
