/** A review's totals for each side, and its turning points. */

import { html } from "../../../vendor/lit-html.js";
import { gameOf } from "../../games/games.js";
import { t } from "../../lib/i18n.js";
import { JUDGEMENTS } from "../../tree/nodes.js";
import { button, when } from "../../ui/controls.js";
import { gistOf, judgedName } from "./review-words.js";

/** @import { Item } from "../../tree/book.js" */
/** @import { Analysis } from "../analysis.js" */

/** @type {(analysis: Analysis, item: Item) => unknown} */
export function reviewSummary(analysis, item) {
  const { workspace, review } = analysis;
  const { slips = [], moments = [], accuracy = {} } = review.chart ?? {};
  /** @param {[string, string]} side */
  const tally = ([side, name]) => {
    const mistakes = review.mistakesOf(side);
    const counts = Object.entries(JUDGEMENTS).map(([kind, { name }]) => {
      const { length } = mistakes.filter(({ judgement }) => judgement === kind);
      return when(length, () => html`<span data-judgement=${kind}>${name} ×${length}</span>`);
    });
    const again = () =>
      button(t("Try them again"), () => review.retry(side), {
        name: `${t("Try them again")}: ${name}`,
      });
    const isKept = review.practised.has(mistakes[0]);
    const label = isKept ? t("In Puzzles from tomorrow") : t("Practise later");
    const later = () =>
      button(label, () => analysis.run(() => review.practiseLater(side)), {
        name: `${label}: ${name}`,
        isDisabled: isKept,
      });
    return html`<div class="tally"><p><strong>${name}</strong>${when(side in accuracy, () => html`<span class="accuracy">${t("Accuracy {n}%", { n: accuracy[side] })}</span>`)}${mistakes.length ? counts : t("No mistakes")}</p>
    ${when(mistakes.length, () => html`<div class="row">${again()}${later()}</div>`)}</div>`;
  };
  /** @param {Server.Slip} slip */
  const point = ({ ply, judgement, reason }) =>
    html`<li><button type="button" class="opens" aria-current=${ply === workspace.at.node}
      @click=${() => workspace.go({ node: ply })}>${judgedName(item, ply, ply, judgement)}<small>${gistOf(reason)}</small></button></li>`;
  return html`<div id="review" class="review-body">
    ${Object.entries(gameOf(item).sides).map(tally)}
    ${when(
      moments.length,
      () =>
        html`<h2>${t("Turning points")}</h2>
        <ol class="turning-points">${slips.filter(({ ply }) => moments.includes(ply)).map(point)}</ol>`,
    )}
    <p class="hint">${t("Where no forced win is named, a judgement is an estimate.")}</p>
  </div>`;
}
