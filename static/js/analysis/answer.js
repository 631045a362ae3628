import { GAMES, gameOf } from "../board/games.js";
import { announce, button, find, icon, make, refill, setText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { say, spell } from "../lib/notation.js";
import { faultOf } from "../tree/book.js";
import { chancesOf, VERDICTS } from "./words.js";

/** @type {Record<string, number>} */
const POINTS = { win: 1, draw: 0.5, loss: 0 };

/**
 * What the first side can expect, from 0 to 1, if anything is known.
 * @param {any} report
 * @param {any} assessment
 */
function pointsOf({ game, result, winner, to_move }, assessment) {
  const [first] = Object.keys(GAMES[game].sides);
  if (result && result !== "continue") return winner ? Number(winner === first) : 0.5;
  const { value, score = null } = assessment ?? {};
  const points = POINTS[value] ?? (score === null ? null : chancesOf(score));
  return points === null || to_move === first ? points : 1 - points;
}

/** @param {any} assessment */
function describeBest({ keys, key_spellings, lines }) {
  const named = keys
    .slice(0, 3)
    .map((/** @type {string} */ key, /** @type {number} */ at) => spell(key, key_spellings[at]));
  if (keys.length) return t("Play {moves}", { moves: named.join(" / ") + (keys[3] ? " …" : "") });
  const [best] = lines;
  return best ? t("Best: {move}", { move: spell(best.moves[0], best.spellings[0]) }) : "";
}

/** The first thing on the page: the faults, or who wins, or who is better. */
export class Answer {
  #box = find("#answer");
  #headline = find("#headline");
  #announced = "";
  #retry = () => {};
  /** Whether the headline is the engine's first sentence. */
  isFromEngine = false;

  /** @param {import("./engine.js").Engine} engine */
  constructor(engine) {
    this.engine = engine;
  }

  /**
   * @param {import("../tree/book.js").Item} item
   * @param {{report?: any, failure?: string, retry: () => void}} known
   */
  draw(item, { report: judged, failure, retry }) {
    const fault = faultOf(item);
    // Of a picture that is too doubtful, the rules would only judge a guess.
    const report = fault && item.format === "picture" ? undefined : judged;
    const { assessment, holdUp, isOn, canSearch } = this.engine;
    const verdict = fault?.verdict ?? report?.verdict ?? "";
    const faults = (report?.faults ?? []).map((/** @type {any} */ { message }) => message);
    if (fault) faults.unshift(say(fault.message));
    // Its last sentence names the moves that win at once, which is for the engine's switch to allow.
    const givesAway = !isOn && canSearch && report?.winning_moves.length;
    const facts = [...(report?.summary ?? [])].slice(0, givesAway ? -1 : undefined);
    const isOpen = assessment?.score === null && assessment.value === "unknown";
    const isComposed = Boolean(item.k && canSearch && !fault);
    const finding =
      faults.length && !isComposed
        ? ""
        : isOpen
          ? t("No forced win has been found.")
          : assessment?.summary[0];
    let headline = finding || (faults.length ? VERDICTS[verdict] : "");
    if (report?.answer) headline = report.answer;
    headline ||= facts.shift() ?? "";
    const best = assessment ? describeBest(assessment) : "";
    const returns = gameOf(item)?.hasStones ? item.returns : (report?.returns ?? item.returns);
    const leetCode =
      returns &&
      t("LeetCode {n} returns: {value}", { n: report?.returns ? 794 : 348, value: returns });
    const quiet = [...facts, [best, leetCode].filter(Boolean).join(" · ")].join(" ").trim();

    this.#box.dataset.verdict = verdict;
    setText(this.#headline, headline || (failure ? "" : t("Checking…")));
    const bestMove = assessment?.lines[0]?.moves[0];
    if (bestMove) find("#analysis").dataset.best = bestMove;
    else delete find("#analysis").dataset.best;
    refill(find("#faults"), [faults.join()], () =>
      faults.map((/** @type {string} */ each) => make("li", {}, each)),
    );
    refill(find("#validity"), [verdict], () =>
      verdict === "valid" ? [icon("tick"), VERDICTS[verdict]] : [],
    );
    setText(find("#facts"), quiet);
    const mayChange = this.engine.isBusy && (assessment?.value ?? "unknown") === "unknown";
    setText(find("#searching"), mayChange ? t("Searching…") : "");
    this.#drawBar(
      report?.game in GAMES && isOn ? pointsOf(report, assessment) : null,
      gameOf(item)?.hasStones ? "five" : item.game,
    );
    this.#retry = failure ? retry : () => this.engine.lookup.repeat();
    this.#drawTrouble(failure ?? holdUp.failure, holdUp.delay);
    this.#announce([headline, ...faults].join(" "));
    this.isFromEngine = Boolean(finding) && headline === finding;
  }

  /**
   * @param {number | null} points
   * @param {string} game
   */
  #drawBar(points, game) {
    const bar = find("#chances");
    bar.dataset.game = game;
    bar.classList.toggle("unknown", points === null);
    if (points !== null) bar.style.setProperty("--points", String(points));
  }

  /**
   * @param {string | undefined} failure
   * @param {string | undefined} delay
   */
  #drawTrouble(failure, delay) {
    const retry = () => this.#retry();
    refill(find("#trouble"), [failure, delay], () => {
      if (failure) return [make("span", { role: "alert" }, failure), button(t("Try again"), retry)];
      return [delay && make("span", { class: "working" }, delay)];
    });
  }

  /** @param {string} text A score that changes with each depth is not news. */
  #announce(text) {
    const gist = text.replace(/\+[\d.]+|\d+%/, "");
    if (gist !== this.#announced && text) announce(text);
    this.#announced = gist;
  }
}
