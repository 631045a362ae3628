import { setupOf } from "../games/games.js";
import { readMove } from "../tree/rules.js";

/** @typedef {import("../games/games.js").Move & {legal: string[], marks: Record<string, string[]>}} Tried */

/** Moves that are tried out on a slow game's board. Only the rules are asked, and never the engine. */
export class Trial {
  pending = "";

  /**
   * @param {Server.GameState} state
   * @param {Tried[]} [line]
   */
  constructor(state, line = []) {
    this.state = state;
    this.line = line;
  }

  /**
   * @param {string} text
   * @returns {Promise<import("./status.js").Status | null>} Why it cannot be played.
   */
  async play(text) {
    const { state, line } = this;
    const place = { ...setupOf(state), moves: [...state.moves, ...line.map(({ move }) => move)] };
    this.pending = text;
    const reply = await readMove(place, text);
    this.pending = "";
    if ("refusal" in reply) return { text: reply.refusal, tone: "warn", cells: reply.blockers };
    const { move, spelling, report } = reply;
    if (line === this.line)
      this.line = [...line, { move, spelling, legal: report.legal_moves, marks: report.marks }];
    return null;
  }

  undo() {
    this.line = this.line.slice(0, -1);
  }
}
