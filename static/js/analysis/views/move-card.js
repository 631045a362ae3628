/** What is said of the move shown: its comment, and what a review has found. */

import { html, live } from "../../../vendor/lit-html.js";
import { gameOf, numbered, spelt, turnAt } from "../../games/games.js";
import { t } from "../../lib/i18n.js";
import { say, sentences } from "../../lib/notation.js";
import { childrenIn, endOfLine } from "../../tree/nodes.js";
import { withWords, wordsIn } from "../../tree/shapes.js";
import { button, trouble, unbroken, when, withValue } from "../../ui/controls.js";
import { graph } from "./graph.js";
import { gistOf, judgedName, moveName, namesBetterMove } from "./review-words.js";

/** @import { Item } from "../../tree/book.js" */
/** @import { Analysis } from "../analysis.js" */

const NOTHING_TO_LOSE = 0.12; // Of a point. No move can then be a mistake.

/** @type {(analysis: Analysis, item: Item) => unknown} */
export function moveCard(analysis, item) {
  const { workspace, review, reports } = analysis;
  const { at, ply } = workspace;
  const { chart, run } = review;
  const { nodes } = item;
  const { comment, intro } = nodes[at.node];
  const end = endOfLine(nodes, 0);
  const { slip, isReviewed } = review;
  const words = slip ? say(slip.reason.message) : isReviewed ? unmarked(analysis, item) : "";
  const reason = at.node
    ? [judgedName(item, at.node, ply, slip?.judgement), " ", words]
    : html`<strong>${t("The start")}</strong>`;
  const choices = childrenIn(nodes)[at.node];
  /** @type {(field: "comment" | "intro", text: string | undefined, label: string, hint: string) => unknown} It is as tall as a hidden copy. */
  const box = (
    field,
    text,
    label,
    hint,
  ) => html`<div class="comment-box" data-text=${wordsIn(text)}>
    <textarea rows="1" dir="auto" aria-label=${label} placeholder=${hint} .value=${live(wordsIn(text))}
      @input=${withValue((words) => workspace.annotate({ [field]: withWords(text, words) }, field))}
      @keydown=${(/** @type {any} */ { key, target }) => key === "Escape" && target.blur()}></textarea>
  </div>`;
  return html`<section id="move-card" class="move-card ${chart ? "reviewed" : ""}" aria-label=${t("This move")}>
    ${when(
      end && (reports.isSpelt || reports.failure),
      () => html`<div class="reason">
      <p data-testid="reason" aria-live=${chart ? "polite" : "off"}>${reason}</p>
      ${when(!slip, () => nextButton(analysis))}
      ${when(!review.isWhole && !run, () => button(t("Review"), () => review.start(), { icon: "chart", testid: "review" }))}
    </div>`,
    )}
    ${slip && advice(analysis, item, slip)}
    ${run && (run.failure ? trouble(run.failure, () => review.start()) : progress(analysis, run.value ?? {}))}
    ${chart && graph(chart, gameOf(item), ply, (node) => workspace.go({ node }))}
    ${when(
      choices.length > 1 && reports.isSpelt,
      () => html`<div id="forks" class="row" role="group" aria-label=${t("Moves from here")}>
      ${choices.map((node) => button(numbered(item, ply + 1, [nodes[node]]), () => workspace.go({ node })))}
    </div>`,
    )}
    ${when(intro !== undefined, () => box("intro", intro, t("Comment before the move"), t("Comment before the move")))}
    ${box("comment", comment, t("Comment"), t("Add a comment"))}
  </section>`;
}

/** @param {Analysis} analysis After the last move, the review leads with the one that decided. */
const leadOf = ({ workspace, review }) =>
  workspace.at.node + 1 === review.chart?.points.length && !review.slip
    ? review.decidingMistake
    : undefined;

/** @type {(analysis: Analysis, item: Item) => string} */
function unmarked(analysis, item) {
  const lead = leadOf(analysis);
  const { workspace, review } = analysis;
  if (lead) {
    /** @param {Server.Slip} slip */
    const named = ({ ply }) => moveName(item, ply, ply);
    // Where the turn has no concrete reason, the loser's next mistake may have one.
    const concrete = review
      .mistakesOf(lead.side)
      .find(({ ply, reason }) => ply >= lead.ply && reason?.code !== "positional");
    const then =
      concrete && concrete !== lead ? t("Then came {move}.", { move: named(concrete) }) : "";
    return sentences([
      t("The game turned at {move}.", { move: named(lead) }),
      then,
      gistOf((concrete ?? lead).reason),
    ]);
  }
  const before = review.chart?.points[workspace.ply - 1] ?? 0.5;
  const chances = turnAt(item, workspace.ply).isSecond ? 1 - before : before;
  return chances < NOTHING_TO_LOSE
    ? t("The game was already lost, so this move is not judged.")
    : t("Nothing wrong was found with this move.");
}

/** @param {Analysis} analysis */
function nextButton(analysis) {
  const lead = leadOf(analysis);
  const { workspace, review } = analysis;
  const next = lead ?? review.nextMistake;
  const options = {
    id: "next-mistake",
    kind: review.slip ? "small" : "small primary",
    repeats: true,
  };
  const label = next && next.ply < workspace.at.node ? t("First mistake") : t("Next mistake");
  const go = () => workspace.go({ node: next?.ply });
  return when(next && review.isReviewed, () => button(lead ? t("Go there") : label, go, options));
}

/** @type {(analysis: Analysis, item: Item, slip: Server.Slip) => unknown} */
function advice(analysis, item, slip) {
  const { workspace, review } = analysis;
  const { isOn, moves } = review.playback;
  const { code } = slip.reason;
  const namesBetter = namesBetterMove(slip.reason);
  const words = isOn
    ? numbered(item, slip.ply, moves)
    : sentences([...slip.effect, ...(namesBetter ? [] : [slip.advice])].map(say));
  const playBetter = () => workspace.play(spelt(slip.line, slip.spellings), slip.ply - 1);
  return html`<div class="advice">
    <div class="row">
      ${when(code !== "positional", () =>
        button(isOn ? t("Back") : t("Show why"), () => review.toggleReason(), {
          id: "show-why",
          kind: "small primary",
        }),
      )}
      ${button(t("Better move"), playBetter)}
      ${nextButton(analysis)}
    </div>
    <p id="advice" class="hint">${isOn ? unbroken(words) : words}</p>
  </div>`;
}

/** @type {(analysis: Analysis, progress: import("../review.js").Progress) => unknown} */
const progress = ({ review }, { share = 0, place: n, delay }) => html`<div class="reviewing">
  <label><span role="status">${n ? t("Waiting: number {n} in the queue", { n }) : delay || t("Reviewing…")}</span>${when(!n && !delay, () => html`<progress value=${share}></progress>`)}</label>
  ${button(t("Stop"), () => review.stop())}
</div>
<p class="hint">${t("It takes about half a minute, and goes on if you leave.")}</p>`;
