import { thisTab } from "../lib/storage.js";
import { canQueue, canTry, isMyTurn } from "./state.js";
import { Trial } from "./trial.js";

/** The moves that a player has picked and not sent. A reload keeps them. */
export class UnsentMoves {
  /** It will be sent as soon as the opponent has moved. */
  queued = "";
  /** In a slow game, it waits to be confirmed. */
  chosen = "";
  /** @type {Trial | null} */
  trial = null;
  /** @type {Trial | null} It is taken up again, until the position changes. */
  #lastTrial = null;
  #saved = "";

  /** @param {Server.GameState} state */
  beginTrial(state) {
    this.trial = this.#lastTrial ?? new Trial(state);
  }

  leaveTrial() {
    this.#lastTrial = this.trial ?? this.#lastTrial;
    this.trial = null;
  }

  chooseFromTrial() {
    this.chosen = this.trial?.line[0].move ?? "";
    this.leaveTrial();
  }

  cancel() {
    this.queued = this.chosen = "";
  }

  /** The position has changed. */
  clear() {
    this.cancel();
    this.trial = this.#lastTrial = null;
  }

  /** @param {Server.GameState} state */
  save(state) {
    const { queued: move, chosen, trial } = this;
    const kept =
      move || chosen || trial
        ? { move, chosen, tried: trial?.line, after: String(state.moves) }
        : null;
    if (JSON.stringify(kept) !== this.#saved) thisTab.set(`queued-${state.id}`, kept);
    this.#saved = JSON.stringify(kept);
  }

  /**
   * @param {Server.GameState} state
   * @returns {boolean} False if a queued move was dropped, as the position has changed.
   */
  restore(state) {
    const { move = "", chosen = "", tried, after } = thisTab.get(`queued-${state.id}`) ?? {};
    if (state.status !== "playing") return true;
    if (after === String(state.moves)) {
      if (canQueue(state)) this.queued = move;
      if (isMyTurn(state)) this.chosen = chosen;
      if (tried && canTry(state)) this.trial = new Trial(state, tried);
    }
    return move === this.queued;
  }
}
