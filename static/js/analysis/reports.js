import { ask } from "../lib/http.js";
import { Lookup } from "../lib/lookup.js";
import { forServer, placeIn } from "../tree/book.js";
import { readMove } from "../tree/rules.js";

/** @import { Item, Place } from "../tree/book.js" */

const SETTLE = 100;

/** What the server's rules say of the position shown, and how the open item's moves are spelt. */
export class Reports {
  /** @type {Server.BoardReport | undefined} */
  report;
  /** @type {string | undefined} */
  failure;
  isSpelt = true;
  /** @type {Lookup<Place, Server.BoardReport>} */
  positions;
  /** @type {Lookup<number, never>} The spellings are put on the nodes themselves. */
  #spellings;
  /** @type {Item | undefined} */
  #unspelt;
  #asked = 0;

  /** @param {() => void} onNews */
  constructor(onNews) {
    this.positions = new Lookup(
      async (place, signal, found) => {
        found.value = await ask("/check/position", place, signal);
      },
      onNews,
      SETTLE,
    );
    this.#spellings = new Lookup((_, signal) => this.#spell(signal), onNews, SETTLE);
  }

  /** @type {(item: Item | undefined, node: number) => void} */
  follow(item, node) {
    const { value, failure } = item?.nodes.length ? this.positions.get(placeIn(item, node)) : {};
    this.isSpelt = item?.nodes.every((each, index) => !index || each.spelling) ?? true;
    if (!this.isSpelt && item !== this.#unspelt) {
      this.#unspelt = item;
      this.#asked = this.#asked + 1;
    }
    [this.report, this.failure] = [
      value,
      this.isSpelt ? failure : (this.#spellings.get(this.#asked).failure ?? failure),
    ];
  }

  retry() {
    this.#spellings.stop();
    this.positions.repeat();
  }

  /**
   * Have a move named, or refused. The report after it is then known.
   * @param {Place} place
   * @param {string} text In any notation.
   */
  async tryMove(place, text) {
    const reply = await readMove(place, text);
    if ("move" in reply)
      this.positions.put(
        { ...place, moves: [...place.moves, reply.move], format: undefined },
        reply.report,
      );
    return reply;
  }

  /** @param {AbortSignal} signal */
  async #spell(signal) {
    const item = this.#unspelt;
    const spellings = item ? await ask("/check/spellings", forServer(item), signal) : [];
    for (const [index, node] of item?.nodes.entries() ?? []) node.spelling = spellings[index] ?? {};
  }
}
