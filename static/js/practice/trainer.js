import { numbered, turnAt } from "../games/games.js";
import { ask, explain } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { Latest } from "../lib/latest.js";
import { thisTab } from "../lib/storage.js";
import { Exercise } from "./exercise.js";

/** Rated puzzles, one after another. The server chooses each, and keeps the score. */
export class Trainer {
  /** @type {Server.AssignedProblem | null | undefined} Null once all have been tried. */
  problem;
  /** @type {Exercise | undefined} */
  exercise;
  failure = "";
  #request = new Latest();

  /**
   * @param {{game: string, theme: string, title: string}} setup
   * @param {() => void} onChange
   */
  constructor(setup, onChange) {
    this.setup = setup;
    this.onChange = onChange;
  }

  get standing() {
    return this.exercise?.standing ?? this.problem?.standing;
  }

  /**
   * @param {string} key One that was set before; or empty, for the next.
   * @returns {Promise<boolean>} Whether the server has answered.
   */
  async open(key) {
    const signal = this.#request.begin();
    const { game, theme } = this.setup;
    try {
      this.#begin(await ask("/practice/rated/next", { game, theme, key }, signal));
      this.failure = "";
    } catch (error) {
      if (!signal.aborted) this.failure = explain(error);
    }
    this.onChange();
    return !(signal.aborted || this.failure);
  }

  /** @param {Server.AssignedProblem | null} item */
  #begin(item) {
    this.exercise?.stop();
    this.problem = item;
    this.exercise = undefined;
    if (!item) return;
    const { key, past, goal, mistake, standing } = item;
    const kept = `attempt-rated-${key}`;
    const ply = past.length + 1;
    const words = mistake && { side: turnAt(item, ply).name, move: numbered(item, ply, [mistake]) };
    const prompt = words ? t("{side} played {move}. Find a better move.", words) : undefined;
    const puzzle = { item, past, goal, prompt, address: { key }, isRated: true };
    this.exercise = new Exercise(puzzle, this.onChange, (attempt) => thisTab.set(kept, attempt));
    // One that has come back is begun afresh, though this tab may have seen its answer.
    const earlier = thisTab.get(kept);
    this.exercise.begin(standing.is_settled || earlier?.status === "open" ? earlier : undefined);
  }
}
