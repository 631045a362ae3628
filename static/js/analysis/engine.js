import { GAMES, gameOf, turnAt } from "../board/games.js";
import { button, find, make, refill, setText } from "../lib/dom.js";
import { explain, isWarmingUp, pause, stream } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { Lookup } from "../lib/lookup.js";
import { notation, spell } from "../lib/notation.js";
import { thisBrowser } from "../lib/storage.js";
import { placeIn } from "../tree/book.js";
import { revealBoard } from "./scrolling.js";
import { chancesOf, numbered, unbroken } from "./words.js";

/** An assessment is as `jobs/searches.py` defines it. */
/** @typedef {{assessment?: any, delay?: string, effort?: string}} Findings */

const SETTLE = 250;
const RETRY_AFTER = 2500;
const FORCED = 29_000;
/** @type {Record<string, string>} */
const VALUES = { win: t("wins"), draw: t("draws"), loss: t("loses"), unknown: t("not known") };

/**
 * A search that begins again has less to say at first than the last one had.
 * @param {any} news
 * @param {any} known
 */
function isWorse(news, known) {
  if (!known || news.value !== "unknown") return false;
  return known.value !== "unknown" || (news.depth < known.depth && !known.awaits_table);
}

/**
 * Search, and keep asking while the engine warms up or a table is built.
 * @param {import("../tree/book.js").Place} place
 * @param {AbortSignal} signal
 * @param {import("../lib/lookup.js").Found<Findings>} found
 * @param {() => void} tell
 */
async function search(place, signal, found, tell) {
  found.value ??= {};
  const findings = found.value;
  const hear = (/** @type {any} */ news) => {
    if (!isWorse(news, findings.assessment)) findings.assessment = news;
    tell();
  };
  for (let effort = findings.effort ?? "usual"; !signal.aborted; await pause(RETRY_AFTER)) {
    try {
      await stream(`/check/assess?effort=${effort}`, place, signal, hear);
      findings.delay = undefined;
      if (!findings.assessment.awaits_table) return;
      effort = "glance";
    } catch (error) {
      if (!isWarmingUp(error)) throw error;
      if (findings.assessment?.is_complete) return;
      findings.delay = explain(error);
      tell();
    }
  }
}

/** @param {number} score An estimate is never a certainty. */
const percent = (score) => Math.min(Math.max(Math.round(100 * chancesOf(score)), 1), 99);

/**
 * As in the headline: whoever is better, and by how much.
 * @param {number} score For the side to move.
 * @param {string} mover
 * @param {string} waiter
 * @param {boolean} [inChances] Where there are no pawns to count in.
 */
function describeScore(score, mover, waiter, inChances) {
  if (inChances) return `${score < 0 ? waiter : mover} ${percent(Math.abs(score))}%`;
  const size = Math.abs(score) >= FORCED ? "∞" : (Math.abs(score) / 100).toFixed(1);
  return size === "0.0" ? size : `${score > 0 ? mover : waiter} +${size}`;
}

/** Asks for the engine's view of the position shown, and lists its lines. */
export class Engine {
  /** @type {HTMLInputElement} */
  #switch = find("#engine-switch");
  /** @type {import("../lib/lookup.js").Found<Findings>} */
  #found = {};
  /** @type {HTMLElement[]} They stay while their words change, so that a tap is never lost. */
  #lines = [...find("#lines").querySelectorAll("button")];

  /** @param {import("./workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.workspace = workspace;
    this.lookup = new Lookup(search, workspace.redraw, SETTLE);
    this.#switch.checked = !thisBrowser.get("engine-off");
    this.#switch.addEventListener("change", () => {
      thisBrowser.set("engine-off", !this.isOn);
      workspace.redraw();
    });
    find("#search-longer").addEventListener("click", () => {
      if (this.#found.value) this.#found.value.effort = "long";
      this.lookup.repeat();
    });
    for (const [index, each] of this.#lines.entries()) {
      each.addEventListener("click", () => {
        const { moves, spellings } = this.assessment.lines[index];
        workspace.play(moves, spellings);
        revealBoard();
      });
    }
  }

  get isOn() {
    return this.#switch.checked;
  }

  get assessment() {
    return this.#found.value?.assessment;
  }

  get isBusy() {
    return Boolean(this.isOn && this.canSearch && !this.#found.isDone && !this.#found.failure);
  }

  /** Why there is no assessment, or no deeper one, yet. */
  get holdUp() {
    return { failure: this.#found.failure, delay: this.#found.value?.delay };
  }

  /** @param {any} [report] That of the position shown. With none, the search stops. */
  follow(report) {
    const { item, at } = this.workspace;
    const isSound = report?.faults.every((/** @type {any} */ { code }) => code === "no_last_move");
    this.canSearch = isSound && report.result === "continue" && report.game in GAMES;
    const isWanted = item && this.isOn && this.canSearch;
    if (!isWanted) this.lookup.stop();
    this.#found = isWanted ? this.lookup.get(placeIn(item, at.node)) : {};
  }

  /** @returns {[string, string][]} Tic-tac-toe's values go in their cells, and so do a stone's chances. */
  get cellValues() {
    const { item } = this.workspace;
    if (item && gameOf(item)?.hasStones) {
      const scored = (this.assessment?.lines ?? []).filter(
        (/** @type {any} */ { score }) => score !== null,
      );
      return scored.map((/** @type {any} */ { moves, score }) => [moves[0], `${percent(score)}%`]);
    }
    const values = item?.k ? (this.assessment?.values ?? []) : [];
    return values.map((/** @type {any} */ { move, value }) => [move, VALUES[value]]);
  }

  /**
   * @param {any} report
   * @param {boolean} isHeadline Whether the answer above has the first sentence.
   */
  draw(report, isHeadline) {
    const { assessment, isOn, canSearch } = this;
    const { isDone, failure, value: findings } = this.#found;
    const { summary = [], lines = [], engine, depth, score = null } = assessment ?? {};
    const source = score === null ? "" : t("{engine}, depth {depth}", { engine, depth });
    // While the next assessment is awaited, what is below must not jump up from under the mouse.
    const [card, isAwaited] = [
      find("#engine"),
      isOn && !assessment && !failure && (!report || canSearch),
    ];
    card.style.minHeight = isAwaited ? card.style.minHeight || `${card.offsetHeight}px` : "";
    setText(find("#engine-source"), source);
    find("#engine-working").classList.toggle("idle", !this.isBusy);
    const isOver = isOn && report && !canSearch;
    const said = isOver
      ? [t("There is nothing to search here.")]
      : summary.slice(Number(isHeadline));
    setText(find("#engine-words"), isOn ? said.join(" ") : t("The engine is off."));
    const scale = report?.k
      ? t("The board shows the mover's chances after each move.")
      : t("A chariot is about 10.");
    setText(find("#engine-scale"), score === null ? "" : scale);
    find("#search-longer").hidden =
      !isDone || assessment.is_complete || findings?.effort === "long";
    for (const [index, each] of this.#lines.entries()) {
      each.hidden = !lines[index];
      if (lines[index]) this.#drawLine(each, lines[index]);
    }
    this.#drawValues(report);
  }

  /**
   * @param {HTMLElement} row
   * @param {any} line
   */
  #drawLine(row, { moves, spellings, score }) {
    const { item, ply } = this.workspace;
    if (!item) return;
    const [mover, waiter] = [1, 2].map((ahead) => turnAt(item, ply + ahead).name);
    /** @type {Record<string, string>} */
    const proved = { win: t("Play the win"), loss: t("Best defence"), draw: t("Holds") };
    const label =
      proved[this.assessment.value] ??
      (score === null ? t("Try") : describeScore(score, mover, waiter, gameOf(item).hasStones));
    setText(find("b", row), label);
    const line = numbered(item, ply + 1, moves, spellings);
    refill(find("span", row), [line], () => unbroken(line));
    row.classList.toggle("proved", this.assessment.value !== "unknown");
  }

  /** @param {any} report */
  #drawValues(report) {
    const values = report?.k ? [] : (this.assessment?.values ?? []);
    find("#move-values").hidden = !values.length;
    refill(find("#move-values div"), [JSON.stringify(values), notation()], () =>
      values.map((/** @type {any} */ { move, spelling, value, distance: n }) => {
        const counted = value === "win" ? t("wins in {n}", { n }) : t("loses in {n}", { n });
        const play = () => {
          this.workspace.play([move], [spelling]);
          revealBoard();
        };
        const made = button(spell(move, spelling), play, { "data-value": value });
        made.append(" ", make("small", {}, n ? counted : VALUES[value]));
        return made;
      }),
    );
  }
}
