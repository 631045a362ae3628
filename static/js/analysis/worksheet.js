import { GAMES, turnAt } from "../board/games.js";
import { find, make, setText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { openSheet } from "../lib/sheets.js";
import { mainLine } from "../tree/nodes.js";
import { diagramOf } from "./item-diagram.js";
import { isProblem } from "./model.js";
import { printedAnswer } from "./printed-answer.js";
import { bookTitle, describeAnswer, entryTitle } from "./words.js";

/** @typedef {import("../tree/book.js").Item} Item */

const ON_A_PAGE = 6;

/** @param {Item} item Its diagram is of its end. */
const isGame = (item) => item.nodes.length > 1 && !isProblem(item);

/** What is printed in place of the page: six diagrams to a sheet, and then the answers. */
export class Worksheet {
  /** @type {HTMLDialogElement} */
  #sheet = find("#print-sheet");
  #range = [...find("#print-range").querySelectorAll("input")];
  /** The document that the range was chosen for. */
  #rangeOf = "";

  /**
   * @param {import("./workspace.js").Workspace} workspace
   * @param {import("./outlines.js").Outlines} outlines
   */
  constructor(workspace, outlines) {
    this.workspace = workspace;
    this.outlines = outlines;
    for (const each of document.querySelectorAll("[data-print]")) {
      each.addEventListener("click", () => {
        this.#rangeOf = workspace.draft?.source ?? "";
        [this.#range[0].value, this.#range[1].value] = ["1", String(workspace.items.length)];
        find("#print-range").hidden = workspace.items.length <= ON_A_PAGE;
        openSheet(this.#sheet);
        outlines.retry();
      });
    }
    find("#print-range").addEventListener("input", workspace.redraw);
    addEventListener("afterprint", () => {
      this.#rangeOf = "";
    });
    this.#sheet.addEventListener("close", workspace.redraw);
    find("#print").addEventListener("click", () => {
      this.#sheet.close();
      this.#fill();
      print();
    });
    addEventListener("beforeprint", () => this.#fill());
    matchMedia("print").addEventListener("change", ({ matches }) => matches && this.#fill());
  }

  get isBeingPrepared() {
    return this.#sheet.open;
  }

  get items() {
    return this.#chosen().map(([, item]) => item);
  }

  /** Those in the range, each with its index. What cannot be played from is left out. */
  #chosen() {
    return this.#inRange().filter(([, item]) => !this.#isUseless(item));
  }

  /** @param {Item} item */
  #isUseless(item) {
    const isAlone = this.workspace.draft?.book.items.length === 1;
    return !item.nodes.length || (!isAlone && this.outlines.answerTo(item)?.value === null);
  }

  #inRange() {
    const { items, draft } = this.workspace;
    const [from, to] = this.#range.map(({ value }) =>
      draft?.source === this.#rangeOf ? Number(value) : 0,
    );
    return [...items.entries()].slice(Math.max(from - 1, 0), to || undefined);
  }

  draw() {
    const { outlines, workspace } = this;
    document.body.classList.toggle("has-worksheet", Boolean(workspace.draft));
    if (!this.#sheet.open) return;
    const n = outlines.awaited || outlines.verdicts.missing.length;
    const pages = Math.ceil(this.items.length / ON_A_PAGE);
    setText(
      find("#print-size"),
      t("Pages of diagrams: {n}. The answers follow on a page of their own.", { n: pages }),
    );
    setText(
      find("#print-working"),
      n && !outlines.failure ? t("Finding the answers: {n} to go", { n }) : "",
    );
    const flawed = this.#chosen().filter(([, item]) => outlines.answerTo(item)?.flaw);
    const numbers = flawed.map(([index]) => index + 1).join(", ");
    const skipped = this.#inRange().flatMap(([index, item]) =>
      this.#isUseless(item) ? index + 1 : [],
    );
    const warnings = [
      numbers && t("The given line fails, or is in doubt, in: {numbers}.", { numbers }),
      skipped.length &&
        t("Left out, with nothing to solve: {numbers}.", { numbers: skipped.join(", ") }),
    ];
    setText(find("#print-flaws"), warnings.filter(Boolean).join(" "));
    setText(find("#print-failure"), outlines.failure);
    setText(find("#print"), n ? t("Print without waiting") : t("Print"));
  }

  #fill() {
    const { draft } = this.workspace;
    if (!draft) return;
    const title = bookTitle(draft.book);
    const listed = this.#chosen();
    const pages = [];
    for (let first = 0; first < listed.length; first += ON_A_PAGE) {
      const figures = listed.slice(first, first + ON_A_PAGE).map((each) => this.#figure(...each));
      const header = make("header", {}, make("b", {}, title), make("span", {}, t("Name:")));
      pages.push(make("section", { class: "problems" }, header, ...figures));
    }
    const answers = listed.map(([index, item]) =>
      make(
        "p",
        {},
        make("b", {}, `${index + 1}`),
        make("span", {}, ...printedAnswer(item, this.outlines)),
      ),
    );
    const heading = make("h2", {}, `${t("Answers")} · ${title}`);
    find("#worksheet").replaceChildren(
      ...pages,
      make("section", { class: "answers" }, heading, ...answers),
    );
  }

  /**
   * @param {number} index
   * @param {Item} item
   */
  #figure(index, item) {
    const plies = mainLine(item.nodes).length;
    const task = isGame(item)
      ? t("After move {n}", { n: turnAt(item, plies).number })
      : [
          item.game in GAMES && t("{side} to play", { side: turnAt(item, 1).name }),
          describeAnswer(this.outlines.answerTo(item)),
        ]
          .filter(Boolean)
          .join(" · ");
    const name = make(
      "b",
      { dir: "auto" },
      item.title ? entryTitle(this.workspace.items, index) : `${index + 1}`,
    );
    return make(
      "figure",
      {},
      diagramOf(item),
      make("figcaption", {}, name, make("span", {}, task)),
    );
  }
}
