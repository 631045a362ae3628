/** What is said first of a position: its faults, or who wins, or who is better. */

import { html, nothing } from "../../../vendor/lit-html.js";
import { gameOf, hasBoard, hasStones, sizeOf, spelt } from "../../games/games.js";
import { announce } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { say, sentences, spell } from "../../lib/notation.js";
import { faultOf } from "../../tree/book.js";
import { button, icon, trouble, when } from "../../ui/controls.js";
import { effect } from "../../ui/mount.js";
import { judgeAsFive, readAs } from "../reading.js";
import { chancesOf, describeFlaw, VERDICTS } from "../words.js";

/** @import { Item } from "../../tree/book.js" */
/** @import { Analysis } from "../analysis.js" */

/** @type {Record<string, number>} */
const POINTS = { win: 1, draw: 0.5, loss: 0 };

/**
 * What the first side can expect, from 0 to 1, if anything is known.
 * @type {(item: Item, report?: Server.BoardReport, assessment?: Server.Assessment) => number | null}
 */
function pointsOf(item, report, assessment) {
  const [[first], { value, score = null } = {}] = [Object.keys(gameOf(item).sides), assessment];
  if (report?.result && report.result !== "continue")
    return report.winner ? Number(report.winner === first) : 0.5;
  const points = POINTS[value ?? ""] ?? (score === null ? null : chancesOf(score));
  return points === null || report?.to_move === first ? points : 1 - points;
}

/** @param {Server.Assessment} assessment */
function describeBest({ keys, key_spellings, lines: [best] }) {
  const named = spelt(keys.slice(0, 3), key_spellings).map(spell).join(" / ");
  if (named) return t("Play {moves}", { moves: named + (keys[3] ? " …" : "") });
  return best ? t("Best: {move}", { move: spell(spelt(best.moves, best.spellings)[0]) }) : "";
}

/**
 * @param {Analysis} analysis
 * @param {Item} item
 */
export function wordsOf({ report, engine: { assessment } }, item) {
  const fault = faultOf(item);
  const verdict = fault?.verdict ?? report?.verdict ?? "";
  const faults = [
    ...(fault ? [say(fault.message)] : []),
    ...(report?.faults ?? []).map(({ message }) => message),
  ];
  const isOpen = assessment?.score === null && assessment.value === "unknown";
  const isComposed = item.k && report?.can_search && !fault;
  const found = isOpen ? t("No forced win has been found.") : assessment?.summary[0];
  const finding = (!faults.length || isComposed) && found;
  const facts = [...(report?.facts ?? [])];
  const headline =
    report?.answer || finding || (faults.length ? VERDICTS[verdict] : facts.shift()) || "";
  const value = hasStones(item) ? item.returns : (report?.returns ?? item.returns);
  const leetCode =
    value && t("LeetCode {n} returns: {value}", { n: report?.returns ? 794 : 348, value });
  const quiet = [
    ...facts,
    [assessment && describeBest(assessment), leetCode].filter(Boolean).join(" · "),
  ];
  return {
    verdict,
    faults,
    headline,
    quiet: sentences(quiet),
    isFromEngine: headline === finding,
  };
}

/** @type {(analysis: Analysis, item: Item) => unknown} */
export function answer(analysis, item) {
  const { workspace, engine, reports, mending, report, mode } = analysis;
  const { verdict, faults, headline, quiet } = wordsOf(analysis, item);
  const failure = reports.failure ?? mending.failure ?? engine.found.failure;
  const retry = () =>
    reports.failure ? reports.retry() : (mending.failure ? mending : engine).lookup.repeat();
  const points = engine.off.isOn ? null : pointsOf(item, report, engine.assessment);
  const flaw =
    workspace.draft?.study?.isMine && describeFlaw(item, analysis.outlines.answerTo(item));
  const { unplayed, fault } = item.nodes[workspace.at.node] ?? {};
  const news = [headline, ...faults].join(" ").trim();
  const offersFive = item.k && item.k !== 5 && sizeOf(item) > 5;
  const choices = [
    ...(item.readings ?? []).map(({ label, text }) =>
      button(say(label), () => analysis.run(() => readAs(workspace, text))),
    ),
    ...(offersFive
      ? [button(t("Judge it as five in a row"), () => analysis.run(() => judgeAsFive(workspace)))]
      : []),
  ];
  // A score that changes with each depth is not news.
  return html`<section id="answer" class="answer" data-testid="verdict" data-verdict=${verdict} aria-label=${t("Answer")}
      ${effect([news.replace(/\+[\d.]+|\d+%/, "")], () => news && announce(news))}>
    <div data-testid="analysis" data-best=${engine.assessment?.lines[0]?.moves[0] ?? nothing}>
      <p id="headline" class="headline">${headline || (failure ? "" : t("Checking…"))}</p>
      ${when(faults.length, () => html`<ul id="faults" class="faults">${faults.map((each) => html`<li>${each}</li>`)}</ul>`)}
      <p class="quiet">${when(
        verdict === "valid",
        () => html`<span class="validity">${icon("tick")}${VERDICTS.valid}</span>`,
      )} ${quiet}</p>
    </div>
    ${when(flaw, () => html`<p id="flaw" class="flaw" role="status">${flaw}</p>`)}
    ${when(
      unplayed && fault && mode === "board" && !mending.isDue,
      () =>
        html`<p class="hint">${t("To mend it, play the right move here, or at an earlier slip.")}</p>`,
    )}
    ${when(mending.canReplace, () => button(t("Use this move, and play on"), () => mending.replace(), { kind: "small primary" }))}
    ${when(item.text, () => html`<pre class="unread-text" dir="auto" tabindex="0">${item.text}</pre>`)}
    ${trouble(failure, retry)}
    ${when(!failure && engine.found.value?.delay, () => html`<p class="working hint">${engine.found.value?.delay}</p>`)}
    ${when(choices.length && !item.screenshot, () => html`<div id="readings" class="row">${choices}</div>`)}
    ${when(
      hasBoard(item) && item.nodes.length && !item.screenshot,
      () =>
        html`<div id="chances" class="chances-bar ${points === null ? "unknown" : ""}"
          data-look=${gameOf(item).look} .style=${`--points: ${points ?? 0.5}`}></div>`,
    )}
  </section>`;
}
