/** The whole analysis page, in each of its modes. */

import { html, nothing } from "../../../vendor/lit-html.js";
import { board } from "../../board/board.js";
import { gameOf } from "../../games/games.js";
import { t } from "../../lib/i18n.js";
import { say } from "../../lib/notation.js";
import { exerciseView } from "../../practice/exercise-view.js";
import { endOfLine } from "../../tree/nodes.js";
import { boardPage } from "../../ui/board-page.js";
import { button, iconButton, sheet, when } from "../../ui/controls.js";
import { moveList, openingName } from "../../ui/move-list.js";
import { moveBox, steppers } from "../../ui/stepping.js";
import { ALL } from "../analysis.js";
import { answer } from "./answer.js";
import { boardOf } from "./board-config.js";
import { book } from "./book.js";
import { editorTools, screenshotCheck } from "./editor.js";
import { engineLines, threatButton, threatWords } from "./engine.js";
import { alerts, head } from "./head.js";
import { menu, menuButton } from "./menu.js";
import { moveCard } from "./move-card.js";
import { reviewSummary } from "./review-summary.js";
import { shareSheet } from "./share.js";
import { titleSheet } from "./title-sheet.js";
import { printSheet } from "./worksheet.js";

/** @import { Item } from "../../tree/book.js" */
/** @import { Analysis } from "../analysis.js" */

const SHEETS = { menu, share: shareSheet, save: titleSheet, rename: titleSheet, print: printSheet };
const PENS = { G: t("Green pen"), R: t("Red pen"), B: t("Blue pen"), Y: t("Yellow pen") };

/** @param {Analysis} analysis */
export function page(analysis) {
  const { draft, item } = analysis.workspace;
  const content = draft && analysis.sheet ? SHEETS[analysis.sheet.kind](analysis) : undefined;
  const failure = html`<p class="alert" role="alert">${analysis.sheet?.failure}</p>`;
  if (content) content.body = [content.body, when(analysis.sheet?.failure, () => failure)];
  return [
    alerts(analysis),
    item ? itemPage(analysis, item) : when(draft, () => book(analysis)),
    sheet(content, () => {
      if (analysis.sheet?.kind === "print") analysis.set({ range: ALL }); // It was cancelled.
      analysis.set({ sheet: undefined });
    }),
  ];
}

/** @type {(analysis: Analysis, item: Item) => unknown} */
function itemPage(analysis, item) {
  const { mode, workspace, review, report, remark } = analysis;
  if (review.exercise) return retry(analysis, review.exercise);
  const notes = when(
    item.notes?.length,
    () =>
      html`<ul class="notes">${item.notes?.map(({ code, message }) => html`<li data-note=${code}>${say(message)}</li>`)}</ul>`,
  );
  const said = html`<p id="refusal" class="remark ${remark.isRefusal ? "refusal" : ""}" role="alert">${remark.text ?? ""}</p>`;
  const parts = {
    mode,
    head: head(analysis),
    board: nothing,
    side: [said, answer(analysis, item), notes],
  };
  if (mode === "unreadable") return boardPage(parts);
  if (mode === "static")
    return boardPage({
      ...parts,
      board: html`<div class="board-host" .innerHTML=${report?.picture ?? ""}></div>`,
    });
  const shown = { ...parts, board: board(boardOf(analysis, item)) };
  if (mode === "edit") return boardPage({ ...shown, bar: editorTools(analysis, item) });
  if (item.screenshot)
    return boardPage({
      ...shown,
      side: [screenshotCheck(analysis, item, item.screenshot), parts.side],
    });
  const { node } = workspace.at;
  const bar = analysis.pen
    ? pens(analysis)
    : html`<div class="steppers">${steppers((step) => workspace.step(step), !node, node === endOfLine(item.nodes, node))}${menuButton(analysis)}</div>`;
  const typed = moveBox(gameOf(item), (text) => analysis.play(text));
  return boardPage({
    ...shown,
    bar,
    side: [
      said,
      threatWords(analysis),
      answer(analysis, item),
      when(!review.isSummaryShown, () => engineLines(analysis, item)),
      record(analysis, item),
      moveCard(analysis, item),
      threatButton(analysis),
      typed,
      notes,
    ],
  });
}

/** @type {(analysis: Analysis, item: Item) => unknown} The moves, or in their place a review's summary. */
function record(analysis, item) {
  const { workspace, review, reports, report } = analysis;
  const { node: at } = workspace.at;
  const { nodes } = item;
  const showsReview = review.isSummaryShown;
  /** @type {(label: string, name: string) => unknown} */
  const tab = (label, name) =>
    html`<button type="button" aria-pressed=${(name === "review") === showsReview}
      @click=${() => workspace.go({ panel: name })}>${label}</button>`;
  const list = () =>
    moveList({
      setup: item,
      nodes,
      at,
      empty: t("Try a move on the board."),
      slips: review.chart?.slips,
      cycleFrom: at <= endOfLine(nodes, 0) ? report?.cycle_from : null,
      onGo: (node) => workspace.go({ node }),
      onDelete: () => analysis.edit("remove"),
    });
  return html`<section id="record" class="record ${nodes.length > 1 ? "" : "bare"}" aria-label=${t("Moves")}>
    ${when(
      review.chart,
      () =>
        html`<div class="segments" role="group"
          aria-label=${t("What to show")}>${tab(t("Moves"), "moves")}${tab(t("Review"), "review")}</div>`,
    )}
    ${when(reports.isSpelt || reports.failure, showsReview ? () => reviewSummary(analysis, item) : list)}
    ${when(!showsReview, () => openingName(report?.opening))}
  </section>`;
}

/** @param {Analysis} analysis */
const pens = (
  analysis,
) => html`<div class="steppers pens" role="group" aria-label=${t("Drag for an arrow, and tap for a circle.")}>
  ${Object.entries(PENS).map(([pen, name]) =>
    iconButton("stone", name, () => analysis.set({ pen }), {
      kind: pen,
      isPressed: pen === analysis.pen,
      takesFocus: pen === analysis.pen,
    }),
  )}
  ${iconButton("bin", t("Rub all out"), () => analysis.draw())}
  ${iconButton("previous", t("Previous move"), () => analysis.workspace.step("previous"), { repeats: true })}
  ${iconButton("next", t("Next move"), () => analysis.workspace.step("next"), { repeats: true })}
  ${iconButton("tick", t("Done"), () => analysis.leaveTool(), { kind: "primary" })}
</div>`;

/** @type {(analysis: Analysis, exercise: import("../../practice/exercise.js").Exercise) => unknown} */
function retry({ workspace, review }, exercise) {
  const { side = "", index = 0 } = workspace.at.retry ?? {};
  const { length: all } = review.mistakesOf(side);
  const head = html`<header class="title-bar">
    <h1>${t("Mistake {n} of {all}", { n: index + 1, all })}</h1>
    ${button(t("Back to the review"), () => workspace.go({ retry: undefined }))}
  </header>`;
  return exerciseView(exercise, {
    head,
    next: [index + 1 < all ? t("Next") : t("Done"), () => review.retryNext()],
  });
}
