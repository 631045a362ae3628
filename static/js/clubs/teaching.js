import { ask, explain, get, post } from "../lib/http.js";
import { newId } from "../lib/storage.js";
import { placeIn } from "../tree/book.js";
import { addLine, follow, lineOf, stepFrom } from "../tree/nodes.js";
import { readMove } from "../tree/rules.js";
import { shapesIn, toggled } from "../tree/shapes.js";

const LONGEST_LOAD = 120_000; // It may wait for a worker.

/** The teacher's board. Each change is sent to the class, and none is saved in the study. */
export class Teaching {
  id = newId();
  tab = newId();
  study = "";
  index = 0;
  /** @type {string[]} */
  titles = [];
  /** @type {import("../tree/book.js").Item | undefined} */
  item;
  at = 0;
  /** @type {import("../tree/shapes.js").Shape[]} */
  shapes = [];
  isFlipped = false;
  isDrawing = false;
  /** @type {Server.LiveLesson["question"]} */
  question = "";
  failure = "";
  /** Whether the class has yet to hear of the last change. */
  isUnsent = false;
  #sending = Promise.resolve();
  #inFlight = 0;

  /**
   * @param {string} address
   * @param {() => void} onChange
   * @param {() => void} onSent
   */
  constructor(address, onChange, onSent) {
    this.onSent = onSent;
    this.address = address;
    this.onChange = onChange;
  }

  /** @type {(study: string, index: number) => Promise<void>} */
  async open(study, index) {
    if (!(await this.#load(study, index))) return;
    // Arrows at the start may give away the moves. Stepping back to it shows them.
    if (this.item?.nodes.length === 1) this.goTo(0);
    else this.change({ at: 0, shapes: [], question: "" });
  }

  /** @param {Server.LiveLesson | null} lesson Another tab may have set it, or this one before a reload. */
  follow(lesson) {
    if (this.isUnsent || this.#inFlight || lesson?.tab === this.tab) return;
    if (lesson) this.#resume(lesson);
    else Object.assign(this, { item: undefined, id: newId() });
  }

  /** @param {Server.LiveLesson} lesson */
  async #resume({ id, study, item, place, shapes, is_flipped, question }) {
    if (!(await this.#load(study, item)) || !this.item) return;
    const line = lineOf(place.moves.map((move) => ({ move })));
    const spelt = await ask("/check/spellings", { ...place, nodes: line }).catch(() => null);
    const moves = place.moves.map((move, ply) => ({ move, spelling: spelt?.[ply + 1] }));
    const isSame = this.item.start === place.start;
    const { nodes } = addLine(this.item.nodes, 0, isSame ? moves : []);
    this.item = { ...this.item, nodes };
    this.at = (isSame && follow(nodes, moves)) || 0;
    Object.assign(this, { id, shapes, isFlipped: is_flipped, question });
    this.onChange();
  }

  /** @param {number} at */
  goTo(at) {
    if (!this.item) return;
    this.change({ at, shapes: shapesIn(this.item, this.item.nodes[at].comment), question: "" });
  }

  /** @param {Teaching["question"]} question While one is open, only arrows drawn now are shown. */
  setQuestion(question) {
    const { item, at, shapes } = this;
    const stored = item && question === "open" ? shapesIn(item, item.nodes[at].comment) : [];
    const drawn = shapes.filter(({ from, to }) =>
      stored.every((each) => each.from !== from || each.to !== to),
    );
    this.change({ question, shapes: drawn });
  }

  /** @param {import("../ui/stepping.js").Step} step */
  step(step) {
    const to = this.item ? stepFrom(this.item.nodes, this.at, step) : this.at;
    if (to !== this.at) this.goTo(to);
  }

  /** @param {string} text */
  async play(text) {
    const { item, at } = this;
    if (!item) return;
    const played = await readMove(placeIn(item, at), text);
    if (item !== this.item || at !== this.at) return;
    if ("refusal" in played) return this.#fail(played.refusal);
    const { nodes, at: added } = addLine(item.nodes, at, [played]);
    this.item = { ...item, nodes };
    this.goTo(added);
  }

  /** @param {import("../tree/shapes.js").Shape} shape */
  draw(shape) {
    this.change({ shapes: toggled(this.shapes, shape) });
  }

  /** @param {Partial<Teaching>} changes */
  change(changes = {}) {
    Object.assign(this, changes, { failure: "", isUnsent: true });
    this.onChange();
    this.#sending = this.#sending.then(() => this.#send());
  }

  async #send() {
    if (!this.isUnsent) return;
    const { id, study, index, item, at, shapes, isFlipped, question } = this;
    const place = item && { ...placeIn(item, at), format: undefined };
    const lesson = place
      ? { id, tab: this.tab, study, item: index, place, shapes, is_flipped: isFlipped, question }
      : null;
    this.isUnsent = false;
    this.#inFlight++;
    await post(this.address, { lesson }).catch((error) => {
      this.isUnsent = true;
      this.#fail(explain(error));
    });
    this.#inFlight--;
    this.onSent();
  }

  end() {
    this.change({ item: undefined, id: newId() });
  }

  /** @param {string} failure */
  #fail(failure) {
    this.failure = failure;
    this.onChange();
  }

  /** @type {(study: string, wanted: number) => Promise<boolean>} */
  async #load(study, wanted) {
    try {
      const { titles, index, item, spellings } = await get(
        `${this.address}/studies/${study}?item=${wanted}`,
        LONGEST_LOAD,
      );
      const nodes = item.nodes.map((/** @type {object} */ node, /** @type {number} */ at) => ({
        ...node,
        spelling: spellings[at],
      }));
      Object.assign(this, { study, titles, index, at: 0, item: { ...item, nodes } });
      return true;
    } catch (error) {
      this.#fail(explain(error));
      return false;
    }
  }
}
