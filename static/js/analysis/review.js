import { gameOf, turnAt } from "../board/games.js";
import { announce, button, find, make, onClick, refill, setText } from "../lib/dom.js";
import { ask, explain, isWarmingUp, pause, stream, Unreachable } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { Lookup } from "../lib/lookup.js";
import { notation, say } from "../lib/notation.js";
import { placeIn } from "../tree/book.js";
import { endOfLine } from "../tree/nodes.js";
import { drawGraph, pointTo } from "./graph.js";
import { revealBoard } from "./scrolling.js";
import { JUDGEMENTS, numbered } from "./words.js";

/** @typedef {import("../lib/notation.js").Renderings} Renderings */
/** @typedef {import("../tree/book.js").Item} Item */
/** @typedef {{ply: number, side: string, judgement: string | null, loss: number, effect: Renderings[], advice: Renderings, line: string[], spellings: any[]}} Slip */
/** @typedef {{points: number[], slips: Slip[]}} Chart As `analysis/chart.py` defines it. */
/** @typedef {{game: string, chart: Chart}} Reviewed The game is its start and its moves, joined. */

/** @typedef {{share?: number, place?: number, delay?: string}} Progress */

const RETRY_AFTER = 2500;
const MOST_KEPT = 30;
const TURNING_POINTS = 5;

/** @param {Item} item */
function keyOf(item) {
  const { start, k, rule, moves } = placeIn(item, endOfLine(item.nodes, 0));
  return `${[rule ?? k, start, ...moves].join(" ")} `;
}

/**
 * A side's moves that can be tried again.
 * @param {Chart | undefined} chart
 * @param {string} side
 */
export const mistakesOf = (chart, side) =>
  (chart?.slips ?? []).filter((slip) => slip.side === side && slip.judgement);

/** Reviews the open item's main line, and shows where it turned. */
export class Review {
  /** @param {import("./workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.workspace = workspace;
    /** @type {Lookup<import("../tree/book.js").Place, Progress>} */
    this.lookup = new Lookup((...parts) => this.#run(...parts), workspace.redraw, 0);
    onClick("#start-review", () => {
      this.lookup.clear();
      workspace.go({ wantsReview: true, panel: "review" });
    });
    onClick("#stop-review", () => {
      const { item } = workspace;
      if (item) ask("/check/stop-review", placeIn(item, endOfLine(item.nodes, 0))).catch(() => {});
      workspace.go({ wantsReview: false });
    });
  }

  /** A review still holds when moves are added after its last. */
  get chart() {
    const { item, draft } = this.workspace;
    const game = item?.nodes.length ? keyOf(item) : "";
    const chart = draft?.reviews.find((each) => game.startsWith(each.game))?.chart;
    // The stones of a swap2 opening aim at a level game, so they are not judged.
    const opening = Number(item?.tags?.Swap2);
    if (chart && opening) chart.slips = chart.slips.filter(({ ply }) => ply > opening);
    return chart;
  }

  /** @returns {Map<number, string>} */
  get judgements() {
    const slips = this.chart?.slips ?? [];
    return new Map(slips.flatMap(({ ply, judgement }) => (judgement ? [[ply, judgement]] : [])));
  }

  /** @param {Item} item */
  draw(item) {
    const [{ at }, { chart }, end] = [this.workspace, this, endOfLine(item.nodes, 0)];
    const isWhole = chart?.points.length === end + 1;
    const isWanted = at.wantsReview && end > 0 && !isWhole;
    if (!isWanted) this.lookup.stop();
    const { value, failure = "" } = isWanted ? this.lookup.get(placeIn(item, end)) : {};
    const { share = 0, place: n = 0, delay = "" } = value ?? {};
    const isRunning = isWanted && !failure;
    find("#start-review").hidden = isWhole || Boolean(isRunning);
    find("#review-intro").hidden = Boolean(chart || isWanted);
    find("#review").hidden = !chart;
    find("#reviewing").hidden = !isRunning;
    find("#reviewing progress").setAttribute("value", String(share));
    find("#reviewing progress").hidden = Boolean(n || delay);
    const waiting = n ? t("Waiting: number {n} in the queue", { n }) : delay;
    setText(find("#reviewing span"), waiting || t("Reviewing…"));
    refill(find("#review-failure"), [failure], () => [
      failure && make("p", { class: "alert", role: "alert" }, failure),
    ]);
    find("#graph").classList.toggle("of-stones", Boolean(gameOf(item).hasStones));
    const goTo = (/** @type {number} */ node) => this.workspace.go({ node });
    refill(find("#graph"), [chart], () => [chart && drawGraph(chart, gameOf(item).sides, goTo)]);
    if (chart) pointTo(find("#graph .graph"), this.workspace.ply);
    const slip = at.node <= end ? chart?.slips.find(({ ply }) => ply === at.node) : undefined;
    refill(find("#slip"), [slip, notation()], () => (slip ? this.#describe(item, slip) : []));
    refill(find("#review-body"), [chart, notation()], () =>
      chart ? this.#summarise(item, chart) : [],
    );
  }

  /**
   * @param {import("../tree/book.js").Place} place
   * @param {AbortSignal} signal
   * @param {import("../lib/lookup.js").Found<Progress>} found
   * @param {() => void} tell
   */
  async #run(place, signal, found, tell) {
    const { item, draft } = this.workspace;
    const [game, done] = [item ? keyOf(item) : "", { chart: null }];
    const hear = (/** @type {any} */ news) => {
      [found.value, done.chart] = [news, news.chart];
      tell();
    };
    // The server goes on with it meanwhile, so a lost connection only has to be made again.
    while (!(done.chart || signal.aborted)) {
      await stream("/check/review", place, signal, hear).catch((error) => {
        if (!(error instanceof Unreachable || isWarmingUp(error))) throw error;
        if (!signal.aborted)
          hear({ delay: isWarmingUp(error) ? explain(error) : t("Reconnecting…") });
        return pause(RETRY_AFTER);
      });
    }
    if (!(done.chart && draft)) return;
    announce(t("The review is ready."));
    this.workspace.at.wantsReview = false;
    this.workspace.amend({
      reviews: [{ game, chart: done.chart }, ...draft.reviews].slice(0, MOST_KEPT),
    });
  }

  /**
   * @param {Item} item
   * @param {Slip} slip
   */
  #describe(item, slip) {
    const show = () => {
      this.workspace.play(slip.line, slip.spellings, slip.ply - 1);
      revealBoard();
    };
    const words = [...slip.effect, slip.advice].map(say).join(" ");
    return [make("p", {}, nameOf(item, slip), " ", words), button(t("Show the better move"), show)];
  }

  /**
   * @param {Item} item
   * @param {Chart} chart
   */
  #summarise(item, chart) {
    const worst = [...chart.slips].sort((a, b) => b.loss - a.loss).slice(0, TURNING_POINTS);
    const points = chart.slips
      .filter((slip) => worst.includes(slip))
      .map((slip) => {
        const words = make("span", {}, nameOf(item, slip), " ", slip.effect.map(say).join(" "));
        return make(
          "li",
          {},
          button(
            words,
            () => {
              this.workspace.go({ node: slip.ply });
              revealBoard();
            },
            { class: "opens" },
          ),
        );
      });
    return [
      ...Object.entries(gameOf(item).sides).map(([side, name]) => this.#tally(chart, side, name)),
      points.length
        ? make("h2", {}, t("Turning points"))
        : make("p", {}, t("No mistake was found.")),
      make("ol", { class: "turning-points" }, ...points),
      make("p", { class: "hint" }, t("Where no forced win is named, a judgement is an estimate.")),
    ];
  }

  /**
   * @param {Chart} chart
   * @param {string} side
   * @param {string} name
   */
  #tally(chart, side, name) {
    const mistakes = mistakesOf(chart, side);
    const counts = Object.entries(JUDGEMENTS).map(([kind, { name: label }]) => {
      const { length } = mistakes.filter(({ judgement }) => judgement === kind);
      return length ? make("span", { "data-judgement": kind }, `${label} ×${length}`) : "";
    });
    const { workspace } = this;
    const retry = () =>
      workspace.open(workspace.draft, { ...workspace.at, retry: { side, index: 0 } }, true);
    const again = button(t("Try them again"), retry, {
      "aria-label": `${t("Try them again")}: ${name}`,
    });
    const words = make(
      "p",
      {},
      make("strong", {}, name),
      ...counts,
      mistakes.length ? "" : t("No mistakes"),
    );
    return make("div", { class: "tally" }, words, mistakes.length ? again : "");
  }
}

/**
 * @param {Item} item
 * @param {Slip} slip
 */
function nameOf(item, { ply, judgement }) {
  const { move, spelling } = item.nodes[ply];
  const played = `${turnAt(item, ply).name} ${numbered(item, ply, [move], [spelling])}`;
  const name = judgement ? `${played} · ${JUDGEMENTS[judgement].name}` : played;
  return make("strong", { "data-judgement": judgement ?? "" }, name);
}
