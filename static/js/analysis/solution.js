import { button, find, make } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { spell } from "../lib/notation.js";
import { rememberSwitch, thisBrowser } from "../lib/storage.js";
import { inquire } from "./inquiry.js";

/** @typedef {import("./explorer.js").Study} Study */

const FIRST_LOOK = 2;
const LONG_LOOK = 10;
const SETTLE = 250;
const PLIES_SHOWN = 8;
const HIDDEN_IN_LINK = "#hide";
/** @type {Record<string, string>} */
const VALUES = { win: t("wins"), draw: t("draws"), loss: t("loses") };

/**
 * @param {string[]} moves
 * @param {any[]} spellings
 */
const spelt = (moves, spellings) => moves.map((move, index) => spell(move, spellings[index]));

/** @param {any} analysis */
const bestMoveOf = ({ best, lines }) =>
  t("Best move found: {move}", { move: spell(best, lines[0].spellings[0]) });

/** Asks who wins the position on the board, after its verdict, and shows the proof or the estimate. */
export class SolutionPanel {
  #card = find("#solution");
  #body = find("#solution-body");
  /** @type {HTMLInputElement} */
  #hide = find("#hide-answer");
  /** @type {Study | null} */
  #study = null;
  /** @type {Map<string, import("./inquiry.js").Findings>} By the text that was searched. */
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

  get #findings() {
    return this.#known.get(this.#study?.text ?? "") ?? {};
  }

  /** The solution, unless it proves nothing and there is an estimate to show instead. */
  get #solution() {
    const { solution, analysis } = this.#findings;
    return solution?.value === "unknown" && analysis ? undefined : solution;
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
    if (this.#findings.seconds) this.#feedback = "";
    else this.#timer = setTimeout(() => this.#ask(FIRST_LOOK), this.#known.size ? SETTLE : 0);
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
   * One search at a time.
   * @param {number} seconds
   */
  async #ask(seconds) {
    const study = this.#study;
    if (!study || this.signal.aborted) return;
    this.#request.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    const note = (/** @type {import("./inquiry.js").Findings} */ news) => {
      if (signal.aborted) return;
      const known = this.#findings;
      const isShallower =
        news.analysis?.value === "unknown" && news.analysis.depth < known.analysis?.depth;
      this.#known.set(study.text, isShallower ? known : { ...known, ...news });
      this.#draw();
    };
    note({ seconds: undefined, failure: undefined });
    await inquire(study, seconds, signal, note);
    if (!signal.aborted) this.#feedback = "";
  }

  #draw() {
    find(".study").classList.toggle("answer-hidden", this.#hide.checked);
    if (!this.#study) return;
    const solution = this.#solution;
    const { analysis, delay, failure, seconds } = this.#findings;
    const hadFocus = this.#body.contains(document.activeElement);
    const parts = this.#feedback ? [make("p", { class: "headline" }, this.#feedback)] : [];
    if (solution) parts.push(...this.#describe(solution));
    else if (analysis) parts.push(...this.#describeEstimate(analysis));
    if (failure) parts.push(make("p", { class: "alert" }, failure));
    parts.push(make("div", { class: "row" }, ...this.#buttons(solution, analysis)));
    if (seconds === undefined)
      parts.push(make("p", { class: "working" }, delay ?? t("Searching…")));
    this.#body.replaceChildren(...parts);
    const best = !this.#hide.checked && (solution?.line[0] ?? analysis?.best);
    if (best) this.#body.dataset.best = best;
    else delete this.#body.dataset.best;
    if (hadFocus) this.#body.focus({ preventScroll: true });
    const link = document.querySelector("#permalink");
    if (link instanceof HTMLAnchorElement) link.hash = this.#hide.checked ? HIDDEN_IN_LINK : "";
    this.#drawOnBoard();
  }

  /** @param {any} analysis With no score to tell of, its move leads. */
  #describeEstimate(analysis) {
    const { summary, lines, engine, depth, score } = analysis;
    const isHidden = this.#hide.checked;
    const best = isHidden ? [] : [bestMoveOf(analysis)];
    const [headline, ...more] = score === null ? [...best, ...summary] : [...summary, ...best];
    const parts = [
      make("p", { class: "headline" }, headline),
      ...more.map((text) => make("p", {}, text)),
    ];
    const line = spelt(lines[0].moves.slice(0, PLIES_SHOWN), lines[0].spellings);
    if (line.length > 1 && !isHidden) parts.push(make("p", { class: "line" }, line.join(" ")));
    if (score !== null) {
      const source = t("{engine}, depth {depth}", { engine, depth });
      parts.push(make("p", { class: "hint" }, `${source} · ${t("A chariot is about 10.")}`));
    }
    return parts;
  }

  /** @param {any} solution */
  #describe({ summary, line, keys, value, line_spellings, key_spellings }) {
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
    else if (this.#findings.analysis)
      parts.push(make("p", {}, bestMoveOf(this.#findings.analysis)));
    if (line.length > 1)
      parts.push(make("p", { class: "line" }, spelt(line, line_spellings).join(" ")));
    return parts;
  }

  /**
   * @param {string} label
   * @param {string[]} moves
   * @param {any[]} spellings
   */
  #playButton(label, moves, spellings) {
    const { explorer } = this;
    return button(label, () => {
      explorer.branch(moves, spellings.slice(0, moves.length));
      explorer.timeline.step("next");
      explorer.bringBoardIntoView();
      find('.steppers [data-action="next"]').focus({ preventScroll: true });
    });
  }

  /**
   * @param {any} solution
   * @param {any} analysis
   */
  #buttons(solution, analysis) {
    const buttons = [];
    const { seconds } = this.#findings;
    if (solution?.line.length && (!this.#hide.checked || solution.value === "loss")) {
      const moves = this.#hide.checked ? solution.line.slice(0, 1) : solution.line;
      const label =
        solution.value === "loss" ? t("Play the best defence") : t("Step through the win");
      buttons.push(this.#playButton(label, moves, solution.line_spellings));
    } else if (analysis && !this.#hide.checked) {
      const { moves, spellings } = analysis.lines[0];
      buttons.push(this.#playButton(t("Play the best move"), moves.slice(0, 1), spellings));
    }
    const { value = "unknown", keys_complete } = solution ?? {};
    if (seconds === 0) buttons.push(button(t("Try again"), () => this.#ask(FIRST_LOOK)));
    else if (seconds === FIRST_LOOK && (value === "unknown" || (value === "win" && !keys_complete)))
      buttons.push(button(t("Search longer"), () => this.#ask(LONG_LOOK)));
    if (this.#study?.report.k && Object.keys(solution?.move_values ?? {}).length) {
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
    const best = this.#findings.analysis?.best;
    const found = solution?.keys.length ? solution.keys : best && [best];
    const keys = found || (this.#study?.report.winning_moves ?? []);
    board.mark("hint", this.#hide.checked ? [] : keys.flatMap(game.cellsOf));
    for (const cell of this.#valued) board.setData(cell, "value", undefined);
    const values = (this.#showValues && solution?.move_values) || {};
    this.#valued = Object.keys(values);
    for (const cell of this.#valued) board.setData(cell, "value", VALUES[values[cell]]);
  }
}
