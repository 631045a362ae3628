import { Backlog } from "../lib/backlog.js";
import { ask, stream } from "../lib/http.js";
import { forServer, placeIn } from "../tree/book.js";
import { mainLine } from "../tree/nodes.js";
import { isProblem } from "./model.js";

/** @typedef {import("../tree/book.js").Item} Item */
/** @typedef {{verdict: string, gist: string, spellings: import("../lib/notation.js").Spelling[]}} Outline */

const ITEMS_AT_ONCE = 200;
const PROOFS_AT_ONCE = 20;
const TABLE_RETRY = 5000;

/** @param {Item} item */
const keyOf = ({ k, start }) => `${k ?? ""} ${start}`;

/** What a list or a worksheet says of each item: its verdict, and what is proved of its start. */
export class Outlines {
  /** @type {WeakMap<Item, Outline>} */
  #outlines = new WeakMap();
  /** @type {Map<string, any>} Not kept with the draft, as another search may do better. */
  #unproved = new Map();

  /** @param {import("./workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.workspace = workspace;
    const { redraw } = workspace;
    /** @type {Backlog<Item>} */
    this.verdicts = new Backlog(
      (item) => this.#outlines.has(item),
      (...parts) => this.#judge(...parts),
      redraw,
    );
    /** @type {Backlog<Item>} */
    this.proofs = new Backlog(
      (item) => Boolean(this.answerTo(item)),
      (...parts) => this.#prove(...parts),
      redraw,
    );
    addEventListener("preferencessaved", () => {
      this.#outlines = new WeakMap();
      redraw();
    });
  }

  get failure() {
    return this.verdicts.failure || this.proofs.failure;
  }

  /** @param {Item} item */
  of(item) {
    return this.#outlines.get(item);
  }

  /** @param {Item} item */
  answerTo(item) {
    return this.workspace.draft?.answers[keyOf(item)] ?? this.#unproved.get(keyOf(item));
  }

  /**
   * @param {Item[]} judged
   * @param {Item[]} proved
   */
  want(judged, proved) {
    this.verdicts.want(judged);
    this.proofs.want(proved.filter((item) => item.nodes.length && isProblem(item)));
  }

  retry() {
    this.verdicts.failure = this.proofs.failure = "";
    this.workspace.redraw();
  }

  /**
   * @param {Item[]} missing
   * @param {AbortSignal} signal
   */
  async #judge(missing, signal) {
    const items = missing.slice(0, ITEMS_AT_ONCE);
    const pruned = items.map((item) => {
      const moves = mainLine(item.nodes).map(({ parent, move }) => ({ parent, move }));
      return forServer({ ...item, nodes: [...item.nodes.slice(0, 1), ...moves] });
    });
    const outlines = await ask("/check/outlines", pruned, signal);
    for (const [index, item] of items.entries()) this.#outlines.set(item, outlines[index]);
  }

  /**
   * @param {Item[]} missing
   * @param {AbortSignal} signal
   */
  async #prove(missing, signal) {
    const { workspace } = this;
    const [items, answers] = [missing.slice(0, PROOFS_AT_ONCE), workspace.draft?.answers ?? {}];
    const [places, keys] = [items.map((item) => placeIn(item, 0)), items.map(keyOf)];
    await stream("/practice/answers", { places }, signal, (answer) => {
      const key = keys.shift() ?? "";
      if (answer.value === "unknown") this.#unproved.set(key, answer);
      else answers[key] = answer;
      if (answer.awaits_table)
        setTimeout(() => this.#unproved.delete(key) && workspace.redraw(), TABLE_RETRY);
      workspace.redraw();
    });
    workspace.amend({});
  }
}
