/** A book as a table or as diagrams, which can be searched, sorted and arranged. */

import { html, live, nothing, repeat } from "../../../vendor/lit-html.js";
import { t } from "../../lib/i18n.js";
import { say } from "../../lib/notation.js";
import { faultOf } from "../../tree/book.js";
import { button, iconButton, select, trouble, when, withValue } from "../../ui/controls.js";
import { nameIn, rowOf } from "../listing.js";
import { describeAnswer, describeFlaw, entryTitle, VERDICTS } from "../words.js";
import { diagram } from "./diagram.js";
import { head } from "./head.js";
import { undoButtons } from "./menu.js";

/** @import { Item } from "../../tree/book.js" */
/** @import { Analysis } from "../analysis.js" */

const COLUMNS = {
  number: t("No."),
  name: t("Name"),
  event: t("Event"),
  opening: t("Opening"),
  date: t("Date"),
  result: t("Result"),
  moves: t("Length"),
};
const RESULTS = { "": t("Any result"), "1-0": "1–0", "0-1": "0–1", "1/2-1/2": "½–½" };
const ORDERS = {
  "": t("In their own order"),
  length: t("Shortest win first"),
  faults: t("Faults first"),
};

/** @type {(analysis: Analysis, changes: import("../listing.js").Listing) => void} */
const relist = ({ workspace }, changes) =>
  workspace.go({ list: { ...workspace.at.list, page: 0, ...changes } });

/** @type {(analysis: Analysis, item: Item) => string | undefined} */
const verdictOf = ({ outlines }, item) =>
  outlines.of(item)?.verdict ??
  faultOf(item)?.verdict ??
  (item.nodes.length > 1 ? "valid" : undefined);

/** @param {Analysis} analysis */
export function book(analysis) {
  const { workspace, outlines, list } = analysis;
  const { draft, items, at } = workspace;
  if (!(list && draft)) return nothing;
  const { query = "", result = "", order = "", isArranging } = at.list ?? {};
  const { found, page, pages, isTable } = list;
  const verdicts = items.map((item) => verdictOf(analysis, item));
  const totals = Object.entries(VERDICTS).map(([name, label]) => {
    const { length } = verdicts.filter((each) => each === name);
    return when(length, () => html`<span class="tag ${name}">${label}: ${length}</span>`);
  });
  const n = outlines.awaited;
  const work = outlines.verdicts.missing.length
    ? t("Checking…")
    : n
      ? t("Proving: {n} to go", { n })
      : "";
  /** @param {number} way */
  const turn = (way) => () => [relist(analysis, { page: page + way }), scrollTo(0, 0)];
  return html`<section id="book" class="book" tabindex="-1" data-keeps-focus aria-label=${t("Positions in this input")}>
    ${head(analysis)}
    <div class="search">
      <input type="search" aria-label=${t("Search")} placeholder=${t("Name, event, opening or result")}
        .value=${live(query)} @input=${withValue((query) => relist(analysis, { query, isArranging: false }))}>
      ${when(result || items.some((item) => rowOf(item).result), () =>
        select(t("Result"), RESULTS, result, (result) =>
          relist(analysis, { result, isArranging: false }),
        ),
      )}
      ${iconButton(
        isTable ? "grid" : "table",
        isTable ? t("Show diagrams") : t("Show a table"),
        () => relist(analysis, { isTable: !isTable, order: "" }),
      )}
      ${iconButton(
        "move",
        t("Arrange"),
        () =>
          relist(analysis, { isArranging: !isArranging, order: "", query: "", result: "", page }),
        { isPressed: Boolean(isArranging) },
      )}
    </div>
    <div class="row totals">
      ${
        found.length < items.length
          ? html`<span class="tag" role="status">${t("Found: {n}", { n: found.length })}</span>`
          : totals
      }
      <span class="working hint">${outlines.failure ? nothing : work || nothing}</span>
      ${when(order && found.length === items.length, () => button(t("Keep this order"), () => analysis.keepOrder()))}
      ${when(draft.undo.length || workspace.redo.length || isArranging, () => undoButtons(analysis, true))}
      ${when(!isTable, () => select(t("Order"), ORDERS, order, (order) => relist(analysis, { order, isArranging: false })))}
    </div>
    ${trouble(outlines.failure, () => outlines.retry())}
    ${
      isTable
        ? table(analysis, list.shown)
        : html`<ol id="entries" class="entries">${repeat(
            list.shown,
            (index) => items[index],
            (index) => card(analysis, index),
          )}</ol>`
    }
    ${when(
      pages > 1,
      () => html`<nav class="row pages" aria-label=${t("Pages")}>
      ${button(t("Previous"), turn(-1), { isDisabled: !page })}<span>${t("Page {n} of {all}", { n: page + 1, all: pages })}</span>${button(t("Next"), turn(1), { isDisabled: page + 1 === pages })}
    </nav>`,
    )}
  </section>`;
}

/** @type {(analysis: Analysis, item: Item) => unknown} What is wrong with it, and what is proved. */
function tag(analysis, item) {
  const verdict = verdictOf(analysis, item) ?? "valid";
  const words = [
    verdict !== "valid" && VERDICTS[verdict],
    describeAnswer(analysis.outlines.answerTo(item)),
  ].filter(Boolean);
  return when(words.length, () => html`<span class="tag ${verdict}">${words.join(" · ")}</span>`);
}

/** @type {(analysis: Analysis, index: number) => unknown} */
function card(analysis, index) {
  const { workspace, outlines } = analysis;
  const item = workspace.items[index];
  const [{ verdict, gist } = {}, answer] = [outlines.of(item), outlines.answerTo(item)];
  return html`<li><button type="button" class="opens" @click=${() => workspace.openItem(index)}
    >${diagram(item)}<strong dir="auto">${entryTitle(workspace.items, index)}</strong>${tag(analysis, item)}<small>${describeFlaw(item, answer) || (verdict === "valid" && describeAnswer(answer) ? "" : (verdict === "valid" && outlines.firstCursor(item)) || gist)}</small></button>${arranger(analysis, index)}</li>`;
}

/** @type {(analysis: Analysis, shown: number[]) => unknown} */
function table(analysis, shown) {
  const { items, at } = analysis.workspace;
  const order = at.list?.order || "number";
  /** @param {[string, string]} column */
  const heading = ([
    name,
    label,
  ]) => html`<th scope="col" class=${{ moves: "length", opening: "named" }[name] ?? name}
    aria-sort=${order === name ? "ascending" : order === `-${name}` ? "descending" : nothing}>
    <button type="button" class="opens" data-repeat @click=${() =>
      relist(analysis, {
        order: (order === name ? `-${name}` : name).replace(/^number$/, ""),
        isArranging: false,
      })}>${label}</button>
  </th>`;
  /** @param {number} index */
  const row = (index) => {
    const { event, date, result, moves } = rowOf(items[index]);
    const { code = "", name = {} } = analysis.outlines.of(items[index])?.opening ?? {};
    const filter = () => relist(analysis, { query: code, isArranging: false });
    return html`<tr>
      <td class="number">${index + 1}</td>
      <td class="name"><button type="button" class="opens" dir="auto" @click=${() => analysis.workspace.openItem(index)}>${nameIn(items, index)}<small>${event}</small></button>${arranger(analysis, index)}</td>
      <td class="event" dir="auto">${event}</td>
      <td class="named">${when(code, () => html`<button type="button" class="opens" title=${say(name)} @click=${filter}><b>${code}</b> <span>${say(name)}</span></button>`)}</td>
      <td class="date">${date}</td>
      <td class="result">${result && (Reflect.get(RESULTS, result) ?? result)} ${tag(analysis, items[index])}</td>
      <td class="length">${moves || ""}</td>
    </tr>`;
  };
  return html`<table class="book-table"><thead><tr>${Object.entries(COLUMNS).map(heading)}</tr></thead>
  <tbody>${repeat(shown, (index) => items[index], row)}</tbody></table>`;
}

/** @type {(analysis: Analysis, index: number) => unknown} */
function arranger(analysis, index) {
  const { at, items } = analysis.workspace;
  if (!at.list?.isArranging) return nothing;
  return html`<div class="arranger">
    ${iconButton("previous", t("Move earlier"), () => analysis.moveItem(index, index - 1), { isDisabled: !index })}
    ${iconButton("next", t("Move later"), () => analysis.moveItem(index, index + 1), { isDisabled: index + 1 === items.length })}
    ${iconButton("edit", t("Rename"), () => analysis.set({ sheet: { kind: "rename", index } }))}
    ${iconButton("bin", t("Remove"), () => analysis.removeItem(index))}
  </div>`;
}
