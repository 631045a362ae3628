import { explain, get, isGone, pause, post } from "../lib/http.js";

/** @typedef {{club: string, title: string, view: "teacher" | "pupil" | "projector", studies: string[][]}} LessonSetup */

const RETRY_AFTER = 2000;

/** A live lesson as the server has it, without its DOM. */
export class FollowedLesson {
  /** @type {Server.ShownLesson | undefined} */
  shown;
  failure = "";
  /** What became of the last vote, if it was refused. */
  refusal = "";
  #isAsking = false;
  #isStale = false;

  /**
   * @param {LessonSetup} setup
   * @param {() => void} onChange
   */
  constructor(setup, onChange) {
    this.setup = setup;
    this.onChange = onChange;
    this.address = `/api/clubs/${setup.club}/lesson`;
  }

  /** Whether no newer answer is to come. */
  get isFresh() {
    return !this.#isStale;
  }

  /** One request at a time, so that an old answer cannot follow a new one. */
  async refresh() {
    this.#isStale = true;
    if (this.#isAsking) return;
    this.#isAsking = true;
    while (this.#isStale) {
      this.#isStale = false;
      try {
        const shown = await get(
          this.address + (this.setup.view === "projector" ? "?projector" : ""),
        );
        if (shown.lesson?.question !== "open") this.refusal = "";
        this.shown = shown;
        this.failure = "";
      } catch (error) {
        this.failure = explain(error);
        this.#isStale = !isGone(error);
        if (isGone(error)) this.shown = undefined;
      }
      this.onChange();
      if (this.failure) await pause(RETRY_AFTER);
    }
    this.#isAsking = false;
  }

  /** @param {string} move */
  async vote(move) {
    const vote = { place: this.shown?.lesson?.place, move };
    this.refusal = await post(`${this.address}/vote`, vote).then(() => "", explain);
    await this.refresh();
  }
}
