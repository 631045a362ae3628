import {
  announce,
  button,
  enable,
  find,
  icon,
  make,
  onClick,
  refill,
  setText,
} from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { moveItem, spliceItems } from "../tree/book.js";
import { diagramOf } from "./item-diagram.js";
import { describeAnswer, describeFlaw, entryTitle, VERDICTS } from "./words.js";

/** @typedef {import("../tree/book.js").Item} Item */

export const PAGE_SIZE = 48;
const UNPROVED = 1000;

/** A book as small diagrams, which can be sorted and arranged. */
export class BookList {
  /** @type {HTMLSelectElement} */
  #order = find("#order");
  /** @type {WeakMap<Item, HTMLElement>} A card stays while its words change, so no tap is lost. */
  #cards = new WeakMap();
  #isArranging = false;

  /**
   * @param {import("./workspace.js").Workspace} workspace
   * @param {import("./outlines.js").Outlines} outlines
   * @param {(index: number) => void} rename
   */
  constructor(workspace, outlines, rename) {
    this.workspace = workspace;
    this.outlines = outlines;
    this.rename = rename;
    this.#order.addEventListener("change", () =>
      workspace.go({ order: this.#order.value, page: 0 }),
    );
    onClick("#arrange", () => {
      this.#isArranging = !this.#isArranging;
      workspace.go(this.#isArranging ? { order: "" } : {});
    });
    onClick("#keep-order", () => {
      const { draft } = workspace;
      const items = this.#sorted().map((index) => workspace.items[index]);
      if (draft) workspace.edit({ ...draft.book, items }, { order: "" });
    });
    for (const [id, way] of Object.entries({ "#earlier-page": -1, "#later-page": 1 })) {
      onClick(id, () => {
        workspace.go({ page: this.#page + way });
        find("#book").scrollIntoView();
      });
    }
  }

  get #pages() {
    return Math.ceil(this.workspace.items.length / PAGE_SIZE);
  }

  get #page() {
    return Math.min(this.workspace.at.page ?? 0, this.#pages - 1);
  }

  /** @returns {Item[]} Those to be proved, the most urgent first. */
  draw() {
    const { at, items, draft } = this.workspace;
    const isShown = draft && at.item === null;
    find("#book").hidden = !isShown;
    if (!isShown) return [];
    const [page, pages] = [this.#page, this.#pages];
    const shown = this.#sorted().slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
    const list = find("#entries");
    const cards = shown.map((index) => this.#card(index));
    const focused = list.contains(document.activeElement) && document.activeElement;
    if (
      cards.length !== list.children.length ||
      cards.some((card, place) => card !== list.children[place])
    ) {
      list.replaceChildren(...cards);
      if (focused instanceof HTMLElement)
        (focused.isConnected ? focused : find("#arrange")).focus();
    }
    this.#order.value = at.order ?? "";
    this.#isArranging &&= !at.order;
    list.classList.toggle("arranging", this.#isArranging);
    find("#arrange").setAttribute("aria-pressed", String(this.#isArranging));
    find("#book-undo").hidden = !(
      draft.undo.length ||
      this.workspace.redo.length ||
      this.#isArranging
    );
    find("#keep-order").hidden = !at.order;
    find("#pages").hidden = pages === 1;
    setText(find("#pages span"), t("Page {n} of {all}", { n: page + 1, all: pages }));
    enable(find("#earlier-page"), page);
    enable(find("#later-page"), page + 1 < pages);
    return at.order === "length" ? items : shown.map((index) => items[index]);
  }

  drawTotals() {
    const { outlines } = this;
    const verdicts = this.workspace.items.map((item) => outlines.of(item)?.verdict);
    const [unjudged, unproved] = [outlines.verdicts.missing.length, outlines.awaited];
    const counts = Object.keys(VERDICTS).map(
      (name) => verdicts.filter((each) => each === name).length,
    );
    refill(find("#totals"), counts, () =>
      Object.entries(VERDICTS).map(
        ([name, label], index) =>
          counts[index] > 0 && make("span", { class: `tag ${name}` }, `${label}: ${counts[index]}`),
      ),
    );
    const { failure } = outlines;
    const work = unjudged
      ? t("Checking…")
      : unproved
        ? t("Proving: {n} to go", { n: unproved })
        : "";
    setText(find("#book-working"), failure ? "" : work);
    refill(find("#book-trouble"), [failure], () =>
      failure
        ? [make("span", { role: "alert" }, failure), button(t("Try again"), () => outlines.retry())]
        : [],
    );
  }

  #sorted() {
    const { items, at } = this.workspace;
    /** @type {Record<string, (item: Item) => number>} */
    const ranks = {
      length: (item) => {
        const { value, moves } = this.outlines.answerTo(item) ?? {};
        return value === "win" ? moves : UNPROVED;
      },
      faults: (item) => Number((this.outlines.of(item)?.verdict ?? "valid") === "valid"),
    };
    const ranked = items.map(ranks[at.order ?? ""] ?? (() => 0));
    return [...items.keys()].sort((a, b) => ranked[a] - ranked[b]);
  }

  /** @param {number} index */
  #card(index) {
    const { items } = this.workspace;
    const item = items[index];
    const card = this.#cards.get(item) ?? this.#newCard(item);
    const { verdict = "valid", gist = "" } = this.outlines.of(item) ?? {};
    const proved = describeAnswer(this.outlines.answerTo(item));
    const tag = find(".tag", card);
    setText(find("strong", card), entryTitle(items, index));
    setText(
      tag,
      verdict === "valid" ? proved : [VERDICTS[verdict], proved].filter(Boolean).join(" · "),
    );
    tag.className = `tag ${verdict}`;
    const flaw = describeFlaw(item, this.outlines.answerTo(item));
    setText(find("small", card), flaw || (verdict === "valid" && proved ? "" : gist));
    const [earlier, later] = card.querySelectorAll(".arranger button");
    enable(earlier, index);
    enable(later, index + 1 < items.length);
    return card;
  }

  /** @param {Item} item */
  #newCard(item) {
    const { workspace } = this;
    const place = () => workspace.items.indexOf(item);
    /** @type {(name: string, label: string, act: () => void) => HTMLElement} */
    const tool = (name, label, act) =>
      button(icon(name), act, { class: "button icon-only", "aria-label": label, title: label });
    const shift = (/** @type {number} */ way) => () => {
      const [from, { draft }] = [place(), workspace];
      const page = Math.floor((from + way) / PAGE_SIZE);
      if (draft) workspace.edit(moveItem(draft.book, from, from + way), { page });
      announce(t("Now number {n}.", { n: from + way + 1 }));
    };
    const remove = () => {
      if (workspace.draft) workspace.edit(spliceItems(workspace.draft.book, place(), 1, []));
      announce(t("It was removed. That can be undone."));
    };
    const opener = button(diagramOf(item), () => workspace.openItem(place()), { class: "opens" });
    opener.append(make("strong", { dir: "auto" }), make("span", { class: "tag" }), make("small"));
    const tools = [
      tool("previous", t("Move earlier"), shift(-1)),
      tool("next", t("Move later"), shift(1)),
      tool("edit", t("Rename"), () => this.rename(place())),
      tool("bin", t("Remove"), remove),
    ];
    const card = make("li", {}, opener, make("div", { class: "arranger" }, ...tools));
    this.#cards.set(item, card);
    return card;
  }
}
