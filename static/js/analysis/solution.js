import { button, find, make } from "../lib/dom.js";
import { explain, post } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { spell } from "../lib/notation.js";
import { rememberSwitch, thisBrowser } from "../lib/storage.js";

/** @typedef {import("./explorer.js").Study} Study */

const FIRST_LOOK = 2;
const LONG_LOOK = 10;
const SETTLE = 250;
const HIDDEN_IN_LINK = "#hide";
/** @type {Record<string, string>} */
const VALUES = { win: t("wins"), draw: t("draws"), loss: t("loses") };

/** Asks who wins the position on the board, after its verdict, and shows the proof. */
export class SolutionPanel {
  #card = find("#solution");
  #body = find("#solution-body");
  /** @type {HTMLInputElement} */
  #hide = find("#hide-answer");
  /** @type {Study | null} */
  #study = null;
  /** @type {Map<string, any>} Solutions, by the text that was solved. */
  #known = new Map();
  #request = new AbortController();
  #timer = 0;
  #feedback = "";
  #showValues = false;
  /** @type {string[]} */
  #valued = [];

  /**
   * @param {import("./explorer.js").Explorer} explorer
   * @param {AbortSignal} signal
   */
  constructor(explorer, signal) {
    this.explorer = explorer;
    this.signal = signal;
    rememberSwitch(this.#hide, thisBrowser);
    this.#hide.checked ||= location.hash === HIDDEN_IN_LINK;
    this.#draw();
    signal.addEventListener("abort", () => this.#request.abort());
    this.#hide.addEventListener("change", () => this.#draw());
    addEventListener("preferences", () => this.#draw(), { signal });
  }

  get #solution() {
    return this.#known.get(this.#study?.text ?? "");
  }

  /** The board no longer shows the position that was solved. */
  leave() {
    clearTimeout(this.#timer);
    this.#request.abort();
    this.#study = null;
    this.#drawOnBoard();
  }

  /** @param {Study} study */
  follow(study) {
    this.leave();
    const { result, faults } = study.report;
    const open =
      result === "continue" && faults.every((/** @type {any} */ f) => f.code === "no_last_move");
    this.#card.hidden = !open;
    if (!open) return;
    this.#study = study;
    this.#draw();
    this.#feedback = this.#solution ? "" : this.#feedback;
    if (!this.#solution) this.#timer = setTimeout(() => this.#ask(FIRST_LOOK), SETTLE);
  }

  /** @param {string} move What a student has just tried in the position solved. */
  noteAttempt(move) {
    const solution = this.#solution;
    this.#feedback = "";
    if (!this.#hide.checked || solution?.value !== "win") return;
    if (solution.keys.includes(move)) this.#feedback = t("Well found: that move wins.");
    else if (solution.keys_complete)
      this.#feedback = t("That is not the fastest win. Step back and try again.");
  }

  /**
   * One search at a time. The server stops one whose request is aborted.
   * @param {number} seconds
   */
  async #ask(seconds) {
    const study = this.#study;
    if (!study || this.signal.aborted) return;
    this.#request.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    this.#known.delete(study.text);
    this.#draw();
    const { game, k } = study.report;
    try {
      const response = await post(
        "/api/solve",
        { text: study.text, game, k, seconds },
        { signal, onBusy: () => {} },
      );
      this.#known.set(study.text, { ...(await response.json()), seconds });
    } catch (error) {
      if (signal.aborted) return;
      this.#known.set(study.text, {
        value: "unknown",
        summary: [explain(error)],
        line: [],
        keys: [],
        seconds: 0,
      });
    }
    this.#draw();
    this.#feedback = "";
  }

  #draw() {
    find(".study").classList.toggle("answer-hidden", this.#hide.checked);
    if (!this.#study) return;
    const solution = this.#solution;
    const hadFocus = this.#body.contains(document.activeElement);
    const parts = this.#feedback ? [make("p", { class: "headline" }, this.#feedback)] : [];
    if (solution)
      parts.push(
        ...this.#describe(solution),
        make("div", { class: "row" }, ...this.#buttons(solution)),
      );
    else parts.push(make("p", { class: "working" }, t("Searching for a proof…")));
    this.#body.replaceChildren(...parts);
    if (hadFocus) this.#body.focus({ preventScroll: true });
    const link = document.querySelector("#permalink");
    if (link instanceof HTMLAnchorElement) link.hash = this.#hide.checked ? HIDDEN_IN_LINK : "";
    this.#drawOnBoard();
  }

  /** @param {any} solution */
  #describe({ summary, line, keys, value, line_spellings, key_spellings }) {
    const spelt = (/** @type {string[]} */ moves, /** @type {any[]} */ spellings) =>
      moves.map((move, index) => spell(move, spellings[index]));
    const parts = [
      make("p", { class: "headline" }, summary[0] ?? ""),
      make("p", {}, summary.slice(1).join(" ")),
    ];
    if (this.#hide.checked) {
      return value === "win"
        ? [...parts, make("p", {}, t("Find the move, and play it on the board."))]
        : parts;
    }
    if (keys.length)
      parts.push(
        make("p", {}, t("First move: {moves}", { moves: spelt(keys, key_spellings).join(" / ") })),
      );
    if (line.length > 1)
      parts.push(make("p", { class: "line" }, spelt(line, line_spellings).join(" ")));
    return parts;
  }

  /** @param {any} solution */
  #buttons(solution) {
    const { explorer } = this;
    const buttons = [];
    if (solution.line.length && (!this.#hide.checked || solution.value === "loss")) {
      const count = this.#hide.checked ? 1 : solution.line.length;
      const label =
        solution.value === "loss" ? t("Play the best defence") : t("Step through the win");
      buttons.push(
        button(label, () => {
          explorer.branch(solution.line.slice(0, count), solution.line_spellings.slice(0, count));
          explorer.timeline.step("next");
          explorer.bringBoardIntoView();
          find('.steppers [data-action="next"]').focus({ preventScroll: true });
        }),
      );
    }
    const open =
      solution.value === "unknown" || (solution.value === "win" && !solution.keys_complete);
    if (open && solution.seconds < LONG_LOOK)
      buttons.push(button(t("Search longer"), () => this.#ask(LONG_LOOK)));
    if (Object.keys(solution.move_values ?? {}).length) {
      const toggle = () => {
        this.#showValues = !this.#showValues;
        this.#draw();
      };
      buttons.push(
        button(t("Show each cell's value"), toggle, { "aria-pressed": String(this.#showValues) }),
      );
    }
    return buttons;
  }

  #drawOnBoard() {
    const { board, game } = this.explorer;
    const solution = this.#solution;
    const keys = solution?.keys ?? this.#study?.report.winning_moves ?? [];
    board.mark("hint", this.#hide.checked ? [] : keys.flatMap(game.cellsOf));
    for (const cell of this.#valued) board.setData(cell, "value", undefined);
    const values = (this.#showValues && solution?.move_values) || {};
    this.#valued = Object.keys(values);
    for (const cell of this.#valued) board.setData(cell, "value", VALUES[values[cell]]);
  }
}
