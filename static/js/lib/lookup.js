import { explain } from "./http.js";

const MOST_KEPT = 300;

/**
 * @template Value
 * @typedef {{value?: Value, failure?: string, isDone?: boolean}} Found
 */

/**
 * What the server has said, by question. Only the latest question is pursued, so a page that draws
 * from this never shows the answer to another one.
 * @template Question, Value
 */
export class Lookup {
  /** @type {Map<string, Found<Value>>} */
  #known = new Map();
  #key = "";
  #request = new AbortController();
  #timer = 0;
  #changedAt = -Infinity;

  /**
   * @param {(question: Question, signal: AbortSignal, found: Found<Value>, tell: () => void) => Promise<void>} load
   *   It sets `found.value`, and may `tell` of each value before the last.
   * @param {() => void} onNews
   * @param {number} settle Questions that follow each other within so many milliseconds wait.
   */
  constructor(load, onNews, settle) {
    this.load = load;
    this.onNews = onNews;
    this.settle = settle;
  }

  /**
   * @param {Question} question
   * @returns {Found<Value>}
   */
  get(question) {
    const key = JSON.stringify(question);
    const found = this.#known.get(key) ?? this.#keep(key, {});
    if (key === this.#key) return found;
    this.stop();
    const wait = performance.now() - this.#changedAt < this.settle ? this.settle : 0;
    this.#key = key;
    this.#changedAt = performance.now();
    found.failure = undefined;
    if (!found.isDone) this.#timer = setTimeout(() => this.#pursue(question, found), wait);
    return found;
  }

  /**
   * @param {Question} question
   * @param {Value} value
   */
  put(question, value) {
    this.#keep(JSON.stringify(question), { value, isDone: true });
  }

  stop() {
    clearTimeout(this.#timer);
    this.#request.abort();
    this.#key = "";
  }

  /** Ask the latest question once more. */
  repeat() {
    const found = this.#known.get(this.#key);
    if (found) found.isDone = false;
    this.stop();
    this.onNews();
  }

  clear() {
    this.#known.clear();
    this.stop();
  }

  /**
   * @param {string} key
   * @param {Found<Value>} found
   */
  #keep(key, found) {
    this.#known.set(key, found);
    if (this.#known.size > MOST_KEPT) this.#known.delete([...this.#known.keys()][0]);
    return found;
  }

  /**
   * @param {Question} question
   * @param {Found<Value>} found
   */
  async #pursue(question, found) {
    this.#request = new AbortController();
    const { signal } = this.#request;
    try {
      await this.load(question, signal, found, this.onNews);
      found.isDone = !signal.aborted;
    } catch (error) {
      if (!signal.aborted) found.failure = explain(error);
    }
    if (!signal.aborted) this.onNews();
  }
}
