import { explain } from "./http.js";

/**
 * Fetches what is not yet known about a list of things, a batch at a time.
 * @template Thing
 */
export class Backlog {
  failure = "";
  /** @type {Thing[]} */
  #wanted = [];
  /** @type {AbortController | null} */
  #request = null;

  /**
   * @param {(thing: Thing) => boolean} isKnown
   * @param {(missing: Thing[], signal: AbortSignal) => Promise<void>} fetchSome
   * @param {() => void} onNews
   */
  constructor(isKnown, fetchSome, onNews) {
    this.isKnown = isKnown;
    this.fetchSome = fetchSome;
    this.onNews = onNews;
  }

  get missing() {
    return this.#wanted.filter((thing) => !this.isKnown(thing));
  }

  /** @param {Thing[]} things The most urgent first. */
  want(things) {
    this.#wanted = things;
    if (!this.missing.length) this.#request?.abort();
    else if (!this.#request && !this.failure) this.#fetch();
  }

  async #fetch() {
    this.#request = new AbortController();
    const { signal } = this.#request;
    try {
      await this.fetchSome(this.missing, signal);
    } catch (error) {
      if (!signal.aborted) this.failure = explain(error);
    }
    this.#request = null;
    this.onNews();
  }
}
