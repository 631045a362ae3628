import { Backlog } from "../lib/backlog.js";
import { ask, stream } from "../lib/http.js";
import { say } from "../lib/notation.js";
import { forServer, placeIn } from "../tree/book.js";
import { endOfLine, mainLine } from "../tree/nodes.js";
import { isProblem } from "./model.js";

/** @import { Item } from "../tree/book.js" */

const ITEMS_AT_ONCE = 200;
const PROOFS_AT_ONCE = 20;
const PENDING_RETRY = 5000;

/** @param {Item} item */
const problemOf = (item) => ({ ...placeIn(item, endOfLine(item.nodes, 0)), format: undefined });

/** @type {WeakMap<Item, string>} */
const keys = new WeakMap();

/** @param {Item} item An answer depends on its start, and on its author's line. */
function keyOf(item) {
  if (!keys.has(item)) keys.set(item, JSON.stringify(problemOf(item)));
  return keys.get(item) ?? "";
}

/** What a list or a worksheet says of each item: its verdict, and what is proved of its start. */
export class Outlines {
  /** @type {WeakMap<Item, Server.Outline>} */
  #outlines = new WeakMap();
  /** @type {Map<string, Server.Answer>} By `keyOf`. The server keeps what is proved of a study. */
  #answers = new Map();
  /** @type {Set<string>} Those that wait for the engine or a table, and are not due again yet. */
  #pending = new Set();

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
      (item) => this.#answers.has(keyOf(item)) || this.#pending.has(keyOf(item)),
      (...parts) => this.#prove(...parts),
      redraw,
    );
  }

  /** The server's sentences follow the notation. */
  forgetWords() {
    this.#outlines = new WeakMap();
  }

  /** How many answers are still to come. */
  get awaited() {
    return this.proofs.missing.length + this.#pending.size;
  }

  get failure() {
    return this.verdicts.failure || this.proofs.failure;
  }

  /** @param {Item} item */
  of(item) {
    return this.#outlines.get(item);
  }

  /** @type {(item: Item, inAllLanguages?: boolean) => string} Its code and its name. */
  firstCursor(item, inAllLanguages) {
    const { code = "", name = {} } = this.of(item)?.opening ?? {};
    return code && `${code} ${inAllLanguages ? Object.values(name).join(" ") : say(name)}`;
  }

  /** @param {Item} item */
  answerTo(item) {
    return item.nodes.length ? this.#answers.get(keyOf(item)) : undefined;
  }

  /** @type {(judged: Item[], proved: Item[]) => void} The most urgent first. */
  want(judged, proved) {
    this.verdicts.want(judged);
    this.proofs.want(proved.filter((item) => item.nodes.length && isProblem(item)));
  }

  retry() {
    this.verdicts.failure = this.proofs.failure = "";
    this.workspace.redraw();
  }

  /** @type {(missing: Item[], signal: AbortSignal) => Promise<void>} */
  async #judge(missing, signal) {
    const items = missing.slice(0, ITEMS_AT_ONCE);
    const pruned = items.map((item) => {
      const line = [...item.nodes.slice(0, 1), ...mainLine(item.nodes)];
      const nodes = line.map(({ parent, move, fault }) => ({ parent, move, fault }));
      return forServer({ ...item, nodes });
    });
    const outlines = await ask("/check/outlines", pruned, signal);
    for (const [index, item] of items.entries()) this.#outlines.set(item, outlines[index]);
  }

  /** @type {(missing: Item[], signal: AbortSignal) => Promise<void>} */
  async #prove(missing, signal) {
    const { workspace } = this;
    const items = missing.slice(0, PROOFS_AT_ONCE);
    const asked = { problems: items.map(problemOf), study: workspace.draft?.study?.id };
    const waiting = items.map(keyOf);
    await stream("/check/answers", asked, signal, (/** @type {Server.Answer} */ answer) => {
      const key = waiting.shift() ?? "";
      if (answer.is_pending) {
        this.#pending.add(key);
        setTimeout(() => this.#pending.delete(key) && workspace.redraw(), PENDING_RETRY);
      } else this.#answers.set(key, answer);
      workspace.redraw();
    });
  }
}
