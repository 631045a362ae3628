import { numbered, spelt, turnAt } from "../games/games.js";
import { ask, explain, isWarmingUp, pause, stream, Unreachable } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { Lookup } from "../lib/lookup.js";
import { Exercise } from "../practice/exercise.js";
import { placeIn } from "../tree/book.js";
import { endOfLine } from "../tree/nodes.js";
import { Playback } from "../ui/playback.js";

/** @import { Found } from "../lib/lookup.js" */
/** @import { Item, Place } from "../tree/book.js" */
/** @typedef {Partial<Server.ReviewNews> & {delay?: string}} Progress */

const RETRY_AFTER = 2500;
const MOST_KEPT = 30;
const MOST_PRACTISED = 100;
/** @type {Server.Goal} */
const IMPROVE = { kind: "improve", opening: [], moves: null };

/** @param {Item} item */
const gameIn = (item) => placeIn(item, endOfLine(item.nodes, 0));

/** @param {Place} game */
const keyOf = ({ start, k, rule, moves }) => `${[rule ?? k, start, ...moves].join(" ")} `;

/** Reviews the open item's main line, and takes a player through their mistakes. */
export class Review {
  /** @type {Server.Chart | undefined} It still holds when moves are added after its last. */
  chart;
  /** @type {Found<Progress> | undefined} While one is wanted. */
  run;
  /** @type {Exercise | undefined} The mistake that is being tried again. */
  exercise;
  /** @type {WeakSet<Server.Slip>} Those that have been sent to the puzzles. */
  practised = new WeakSet();
  #retried = "";
  /** @type {Server.Slip | undefined} */
  #lastSlip;

  /** @param {import("./workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.workspace = workspace;
    /** @type {Lookup<Place, Progress>} */
    this.lookup = new Lookup((...parts) => this.#load(...parts), workspace.redraw, 0);
    this.playback = new Playback(workspace.redraw);
  }

  /** It takes the place of the moves and of the engine's lines. */
  get isSummaryShown() {
    return Boolean(this.chart) && this.workspace.at.panel === "review";
  }

  get isWhole() {
    return this.chart?.points.length === endOfLine(this.workspace.item?.nodes ?? [], 0) + 1;
  }

  /** Whether the review has looked at the move shown. */
  get isReviewed() {
    const { item, at } = this.workspace;
    return at.node <= endOfLine(item?.nodes ?? [], 0) && at.node < (this.chart?.points.length ?? 0);
  }

  /** What it has found wrong with that move. */
  get slip() {
    const { node } = this.workspace.at;
    return this.isReviewed ? this.chart?.slips.find(({ ply }) => ply === node) : undefined;
  }

  /** The turning point at which the loser lost, or else the costliest. */
  get decidingMistake() {
    const { points = [], slips = [], moments = [] } = this.chart ?? {};
    const fell = (/** @type {number} */ ply) =>
      (points[ply] - points[ply - 1]) * ((points.at(-1) ?? 0) - 0.5);
    const turning = slips.filter(({ ply }) => moments.includes(ply));
    return turning.sort((a, b) => fell(b.ply) - fell(a.ply) || b.loss - a.loss)[0];
  }

  /** The next marked move. After the last comes the first again. */
  get nextMistake() {
    const others = (this.chart?.slips ?? []).filter((each) => each.judgement && each !== this.slip);
    return others.find(({ ply }) => ply > this.workspace.at.node) ?? others[0];
  }

  /** Play out the reason's line, or come back from it. */
  toggleReason() {
    const { slip, playback, workspace } = this;
    const { item } = workspace;
    if (item && slip && !playback.isOn)
      return playback.start(slip.reason, placeIn(item, slip.ply - 1));
    playback.stop();
    workspace.redraw();
  }

  /** @param {string} side */
  mistakesOf(side) {
    return (this.chart?.slips ?? []).filter((slip) => slip.side === side && slip.judgement);
  }

  follow() {
    const { item, draft, at } = this.workspace;
    const game = item?.nodes.length ? gameIn(item) : undefined;
    const key = game ? keyOf(game) : "";
    // A chart that was kept with no reasons in it is made again.
    this.chart = draft?.reviews.find(
      ({ game, chart }) => key.startsWith(game) && chart.moments,
    )?.chart;
    if (this.slip !== this.#lastSlip || at.retry) this.playback.stop();
    this.#lastSlip = this.slip;
    const isWanted = at.wantsReview && game?.moves.length && !this.isWhole;
    if (!isWanted) this.lookup.stop();
    this.run = isWanted ? this.lookup.get(game) : undefined;
    this.#followRetry();
  }

  start() {
    this.lookup.clear();
    this.workspace.go({ wantsReview: true });
  }

  stop() {
    const { item } = this.workspace;
    if (item) ask("/check/stop-review", gameIn(item)).catch(() => {});
    this.workspace.go({ wantsReview: false });
  }

  /** @param {string} side */
  retry(side) {
    const { draft, at } = this.workspace;
    this.workspace.open(draft, { ...at, retry: { side, index: 0 } }, true);
  }

  /** @param {string} side Its mistakes come back among the rated puzzles. */
  async practiseLater(side) {
    const { item } = this.workspace;
    const slips = this.mistakesOf(side).slice(0, MOST_PRACTISED);
    if (!item) return;
    await ask("/practice/rated/mistakes", {
      game: gameIn(item),
      plies: slips.map(({ ply }) => ply),
    });
    for (const slip of slips) this.practised.add(slip);
  }

  retryNext() {
    const { side = "", index = 0 } = this.workspace.at.retry ?? {};
    this.workspace.go({ retry: this.mistakesOf(side)[index + 1] && { side, index: index + 1 } });
  }

  #followRetry() {
    const { workspace } = this;
    const { item, draft, at } = workspace;
    const slip = at.retry && this.mistakesOf(at.retry.side)[at.retry.index];
    const key = slip ? `${draft?.source} ${at.item} ${slip.ply}` : "";
    if (key === this.#retried) return;
    this.exercise?.stop();
    this.#retried = key;
    this.exercise = undefined;
    if (!(item && slip)) return;
    const played = item.nodes[slip.ply];
    const [better] = spelt(slip.line, slip.spellings);
    const words = { side: turnAt(item, slip.ply).name, move: numbered(item, slip.ply, [played]) };
    const prompt = t("{side} played {move}. Find a better move.", words);
    const mistake = {
      move: played.move,
      better,
      reason:
        slip.reason.line[0] === played.move && slip.reason.code !== "positional"
          ? slip.reason
          : undefined,
    };
    this.exercise = new Exercise(
      { item, past: item.nodes.slice(1, slip.ply), mistake, goal: IMPROVE, prompt },
      workspace.redraw,
      (attempt) =>
        workspace.go({ retry: workspace.at.retry && { ...workspace.at.retry, attempt } }),
    );
    this.exercise.begin(at.retry?.attempt);
  }

  /** @type {(game: Place, signal: AbortSignal, found: Found<Progress>, tell: () => void) => Promise<void>} */
  async #load(game, signal, found, tell) {
    const { item, draft } = this.workspace;
    /** @param {Progress} news */
    const hear = (news) => {
      found.value = news;
      tell();
    };
    const url = `/check/review?${new URLSearchParams({ swap2: item?.tags?.Swap2 ?? "" })}`;
    // The server goes on with it meanwhile, so a lost connection only has to be made again.
    while (!(found.value?.chart || signal.aborted)) {
      await stream(url, game, signal, hear).catch((error) => {
        if (!(error instanceof Unreachable || isWarmingUp(error))) throw error;
        if (!signal.aborted)
          hear({ delay: isWarmingUp(error) ? explain(error) : t("Reconnecting…") });
        return pause(RETRY_AFTER);
      });
    }
    if (!(found.value?.chart && draft) || signal.aborted) return;
    const { chart } = found.value;
    this.workspace.go({ wantsReview: false, panel: "review" });
    this.workspace.amend({
      reviews: [{ game: keyOf(game), chart }, ...draft.reviews].slice(0, MOST_KEPT),
    });
    this.workspace.announce(t("The review is ready."));
  }
}
