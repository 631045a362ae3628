import { GAMES, gameOf, setupOf, turnAt, withMover } from "../board/games.js";
import { enableDependentFields } from "../lib/dependent-fields.js";
import { button, enable, find, make, onClick, refill, setText } from "../lib/dom.js";
import { explain } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { notation, say } from "../lib/notation.js";
import { forServer, spliceItems, withStart } from "../tree/book.js";
import { annotate, subtree } from "../tree/nodes.js";
import { exported } from "./downloads.js";
import { openingOf } from "./model.js";
import { read } from "./paste-box.js";
import { titleOf } from "./words.js";

/** @typedef {import("../tree/book.js").Item} Item */

const SMALLEST_FOR_FIVE = 6;
const HIDDEN_TAGS = /^(game|format|fen|title)$/i;
const TAG_NAMES = new Map([
  ["red", t("Red")],
  ["black", t("Black")],
  ["white", t("White")],
  ["event", t("Event")],
  ["site", t("Place")],
  ["date", t("Date")],
  ["round", t("Round")],
  ["opening", t("Opening")],
  ["result", t("Result")],
  ["termination", t("Ended by")],
]);

/** The open item's tags and notes, the other ways to read it, and playing on from it. */
export class Details {
  #position = "";
  /** @type {Item | undefined} */
  #shown;
  /** @type {HTMLSelectElement} */
  #rule = find("#rule");

  /** @param {import("./workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.workspace = workspace;
    enableDependentFields(find("#play-on"));
    onClick("#make-problem", () => this.#makeProblem());
    this.#rule.addEventListener("change", () => this.#judgeAs({ rule: this.#rule.value }));
  }

  /**
   * @param {Item} item
   * @param {any} [report]
   */
  draw(item, report) {
    const { notes = [], tags = {}, readings = [] } = item;
    const [game, isOpen] = [gameOf(item), report?.result === "continue"];
    this.#position = isOpen ? report.position : "";
    if (isOpen && game?.hasStones)
      this.#position = withMover(item, report.position, report.to_move);
    find("#rule-field").hidden = !game?.hasStones;
    if (document.activeElement !== this.#rule || item !== this.#shown)
      this.#rule.value = item.rule ?? "freestyle";
    this.#shown = item;
    setText(find("#about-title"), item.title || t("Keep it"));
    setText(find("#unread-text"), item.text ?? "");
    find("#make-problem").hidden = !this.workspace.at.node;
    enable(find("#make-problem"), this.#position);
    refill(find("#notes"), [item.notes, notation()], () =>
      notes.map(({ code, message }) => make("li", { "data-note": code }, say(message))),
    );
    const names = new Map([...TAG_NAMES, ...Object.entries(game?.sides ?? {})]);
    refill(find("#tags"), [item.tags], () =>
      Object.entries(tags)
        .filter(([name, value]) => !HIDDEN_TAGS.test(name) && /[^-?*. ]/.test(value))
        .flatMap(([name, value]) => [
          make("dt", {}, names.get(name.toLowerCase()) ?? name),
          make("dd", { dir: "auto" }, value),
        ]),
    );
    // Only a bare board's report has moves that its item lacks.
    const order = item.nodes.length === 1 && report?.moves.length ? report : null;
    const offersFive = item.k !== 5 && item.k && item.start.split("/").length >= SMALLEST_FOR_FIVE;
    refill(find("#readings"), [item.readings, offersFive, notation()], () => [
      ...readings.map(({ label, text }) => button(say(label), () => this.#readAs(text))),
      Boolean(offersFive) &&
        button(t("Judge it as five in a row"), () => this.#judgeAs({ k: "5" })),
    ]);
    refill(find("#order-of-play"), [order], () => [
      order && button(t("Replay one order of play"), () => this.#replay(order)),
    ]);
    this.#drawPlayOn(item, report);
  }

  /**
   * @param {Item} item
   * @param {any} [report]
   */
  #drawPlayOn({ game, k, rule = "" }, report) {
    const { position = "", verdict } = report ?? {};
    find("#copy-position").hidden = !(game in GAMES);
    setText(find("#copy-position span"), k ? t("Copy") : t("Copy FEN"));
    /** @type {HTMLInputElement} */ (find("#position")).value = game in GAMES ? position : "";
    const canPlay = game in GAMES && verdict === "valid" && position === this.#position;
    if (report) find("#play-on").hidden = !canPlay;
    /** @type {HTMLFieldSetElement} */ (find("#play-on fieldset")).disabled = !canPlay;
    for (const [name, value] of Object.entries({ game, position, k: k ?? "", rule })) {
      find(`#play-on [name="${name}"]`).setAttribute("value", value);
    }
  }

  /** The position shown becomes a new item, and the moves after it become its answer. */
  #makeProblem() {
    const { item, draft, at, ply } = this.workspace;
    if (!(item && draft && at.item !== null)) return;
    const title = t("{game}, move {n}", { game: titleOf(item), n: turnAt(item, ply + 1).number });
    const nodes = subtree(item.nodes, at.node);
    const problem = { ...setupOf(item), title, start: this.#position, nodes };
    const book = spliceItems(draft.book, at.item + 1, 0, [problem]);
    this.workspace.edit(book, openingOf(book, at.item + 1));
  }

  /** @param {any} report */
  #replay({ start, moves }) {
    const { item } = this.workspace;
    if (!item) return;
    const nodes = ["", ...moves].map((move, index) => ({ parent: index - 1, move }));
    const { comment } = item.nodes[0]; // It is about the position that the moves reach.
    const replayed = {
      ...withStart(item, start),
      nodes: annotate(nodes, moves.length, { comment }),
    };
    this.workspace.editItem(replayed, { node: 0, panel: "moves" });
  }

  /** @param {string} text Another reading of the item. It never takes the place of an edit. */
  #readAs(text) {
    const { workspace } = this;
    this.#reread(async (item) => {
      const { items } = (await read({ text, fields: {} })).book;
      if (!(isBare(item) && isBare(items[0]))) return { items, isBeside: !item.is_as_read };
      // Two readings of a bare position differ only in who moves.
      const start = withMover(item, item.start, turnAt(items[0], 1).side);
      const notes = item.notes?.filter(({ code }) => code !== "side_assumed");
      if (item === workspace.item) workspace.editItem({ ...item, start, notes, readings: [] });
      return null;
    });
  }

  /** @param {{k: string} | {rule: string}} fields Five in a row, or one of its rules. */
  #judgeAs(fields) {
    this.#reread(async (item) => {
      const notes = item.notes?.filter(({ code }) => !/^(k_assumed|rule)/.test(code));
      const rule = "rule" in fields && fields.rule !== "freestyle" ? fields.rule : undefined;
      if (isBare(item)) return { items: [{ ...item, k: 5, rule, notes }] };
      const text = await (await exported({ items: [forServer(item)] })).text();
      return (await read({ text, fields })).book;
    });
  }

  /**
   * The choice is an edit of this item, so it can be undone and applies to no later paste.
   * @param {(item: Item) => Promise<{items: Item[], isBeside?: boolean} | null>} reading
   */
  async #reread(reading) {
    const { workspace } = this;
    const { item } = workspace;
    try {
      const found = item && (await reading(item));
      if (!(found && workspace.draft) || item !== workspace.item) return;
      const index = (workspace.at.item ?? 0) + (found.isBeside ? 1 : 0);
      const book = spliceItems(workspace.draft.book, index, found.isBeside ? 0 : 1, found.items);
      workspace.edit(book, openingOf(book, index));
    } catch (error) {
      setText(find("#refusal"), explain(error));
    }
  }
}

/** @param {Item} item */
const isBare = ({ nodes }) => nodes.length === 1 && !nodes[0].unplayed;
