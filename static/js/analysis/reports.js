import { ask } from "../lib/http.js";
import { Lookup } from "../lib/lookup.js";
import { forServer, placeIn } from "../tree/book.js";

const SETTLE = 100;

/** What the server's rules say of the position shown, and how the open item's moves are spelt. */
export class Reports {
  /** @type {Lookup<import("../tree/book.js").Place, {report: any, picture?: string}>} */
  #positions;
  /** @type {Lookup<number, never>} The spellings are put on the nodes themselves. */
  #spellings;
  /** @type {import("../tree/book.js").Item | undefined} */
  #unspelt;
  #asked = 0;

  /** @param {import("./workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.workspace = workspace;
    this.#positions = new Lookup(
      async (place, signal, found) => {
        found.value = await ask("/check/position", place, signal);
      },
      workspace.redraw,
      SETTLE,
    );
    this.#spellings = new Lookup((_, signal) => this.#spell(signal), workspace.redraw, SETTLE);
    // The server writes points and moves into its sentences.
    addEventListener("preferencessaved", () => {
      this.#positions.clear();
      workspace.redraw();
    });
  }

  /** @returns {{report?: any, picture?: string, failure?: string, isSpelt: boolean}} */
  get current() {
    const { item, at } = this.workspace;
    if (!item?.nodes.length) return { isSpelt: true };
    const { value, failure } = this.#positions.get(placeIn(item, at.node));
    const isSpelt = item.nodes.every((node, index) => !index || node.spelling);
    if (!isSpelt && item !== this.#unspelt) [this.#unspelt, this.#asked] = [item, this.#asked + 1];
    const spelling = isSpelt ? {} : this.#spellings.get(this.#asked);
    return { ...value, failure: failure ?? spelling.failure, isSpelt };
  }

  retry() {
    this.#spellings.stop();
    this.#positions.repeat();
  }

  /**
   * Have a move named, or refused. The report after it is then known.
   * @param {import("../tree/book.js").Place} place
   * @param {string} text In any notation.
   */
  async tryMove(place, text) {
    const reply = await ask("/check/move", { place, text });
    const after = { ...place, moves: [...place.moves, reply.move], format: undefined };
    if (reply.move) this.#positions.put(after, { report: reply.report });
    return reply;
  }

  /** @param {AbortSignal} signal */
  async #spell(signal) {
    const item = this.#unspelt;
    const spellings = item && (await ask("/check/spellings", forServer(item), signal));
    for (const [index, node] of item?.nodes.entries() ?? []) node.spelling = spellings[index] ?? {};
  }
}
