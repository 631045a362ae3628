/** What is printed in place of the page: six diagrams to a sheet, and then the answers. */

import { html } from "../../../vendor/lit-html.js";
import { hasBoard, turnAt } from "../../games/games.js";
import { t } from "../../lib/i18n.js";
import { sentences } from "../../lib/notation.js";
import { mainLine } from "../../tree/nodes.js";
import { button, trouble, when, withValue } from "../../ui/controls.js";
import { isProblem } from "../model.js";
import { bookTitle, describeAnswer, entryTitle, titleOf } from "../words.js";
import { diagram } from "./diagram.js";
import { printedAnswer } from "./printed-answer.js";

/** @import { Analysis } from "../analysis.js" */

const ON_A_PAGE = 6;

/** @type {(analysis: Analysis) => import("../../ui/controls.js").SheetContent} */
export function printSheet(analysis) {
  const { outlines, printed, range, workspace } = analysis;
  const n = outlines.awaited || outlines.verdicts.missing.length;
  /** @param {(each: (typeof printed)[0]) => unknown} test */
  const numbersOf = (test) =>
    printed
      .filter(test)
      .map(({ index }) => index + 1)
      .join(", ");
  const flawed = numbersOf(({ item, isUseless }) => !isUseless && outlines.answerTo(item)?.flaw);
  const skipped = numbersOf(({ isUseless }) => isUseless);
  const warnings = [
    flawed && t("The given line fails, or is in doubt, in: {numbers}.", { numbers: flawed }),
    skipped && t("Left out, with nothing to solve: {numbers}.", { numbers: skipped }),
  ];
  const pages = Math.ceil(printed.filter(({ isUseless }) => !isUseless).length / ON_A_PAGE);
  /** @type {(label: string, end: number) => unknown} */
  const field = (
    label,
    end,
  ) => html`<label class="field"><span>${label}</span><input type="number" min="1" value=${end ? workspace.items.length : 1}
    @input=${withValue((text) =>
      analysis.set({
        range: Object.assign([...range], { [end]: Number(text) || (end ? Infinity : 1) }),
      }),
    )}></label>`;
  const body = html`${when(
    workspace.items.length > ON_A_PAGE,
    () => html`<div class="pair">${field(t("From number"), 0)}${field(t("To number"), 1)}</div>`,
  )}
    <p>${t("Pages of diagrams: {n}. The answers follow on a page of their own.", { n: pages })}</p>
    ${when(n && !outlines.failure, () => html`<p class="working hint">${t("Finding the answers: {n} to go", { n })}</p>`)}
    ${when(flawed || skipped, () => html`<p id="print-flaws" class="flaw">${sentences(warnings)}</p>`)}
    ${trouble(outlines.failure, () => outlines.retry())}
    ${button(
      n ? t("Print without waiting") : t("Print"),
      () => [analysis.set({ sheet: undefined }), setTimeout(print)],
      { kind: "primary", id: "print" },
    )}`;
  return { title: t("Print a worksheet"), body };
}

/** @param {Analysis} analysis */
export function worksheet({ workspace: { draft, items }, outlines, printed }) {
  if (!draft) return undefined;
  const title = bookTitle(draft.book);
  const listed = printed.filter(({ isUseless }) => !isUseless);
  /** @param {(typeof listed)[0]} each */
  const figure = ({ index, item }) => {
    const task =
      item.nodes.length > 1 && !isProblem(item)
        ? [t("After move {n}", { n: turnAt(item, mainLine(item.nodes).length).number })]
        : [
            hasBoard(item)
              ? t("{side} to play", { side: turnAt(item, 1).name })
              : titleOf({ game: item.game }),
            describeAnswer(outlines.answerTo(item)),
          ];
    return html`<figure>${diagram(item, true)}<figcaption><b dir="auto">${item.title ? entryTitle(items, index) : index + 1}</b><span>${task.filter(Boolean).join(" · ")}</span></figcaption></figure>`;
  };
  const pages = Array.from({ length: Math.ceil(listed.length / ON_A_PAGE) }, (_, page) =>
    listed.slice(page * ON_A_PAGE, (page + 1) * ON_A_PAGE),
  );
  return html`${pages.map(
    (page) =>
      html`<section class="problems"><header><b>${title}</b><span>${t("Name:")}</span></header>${page.map(figure)}</section>`,
  )}
    <section class="answers"><h2>${t("Answers")} · ${title}</h2>
    ${listed.map(({ index, item }) => html`<p><b>${index + 1}</b><span>${printedAnswer(item, outlines)}</span></p>`)}</section>`;
}
