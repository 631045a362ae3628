import { gameOf, setupOf, turnAt } from "../games/games.js";
import { t } from "../lib/i18n.js";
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

  /** @returns {import("./status.js").Status} */
  get status() {
    const { state, line } = this;
    if (line.at(-1)?.legal.length === 0)
      return { text: t("Trying moves: the game would end here.") };
    const side = gameOf(state).sides[turnAt(state, state.moves.length + line.length + 1).side];
    return { text: t("Trying moves: {side} to move. Nothing is sent.", { side }) };
  }

  undo() {
    this.line = this.line.slice(0, -1);
  }
}
