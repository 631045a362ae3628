/** The one list of moves: the main line in two columns, and each variation as a paragraph. */

import { guard, html, nothing } from "../../vendor/lit-html.js";
import { turnAt } from "../games/games.js";
import { t } from "../lib/i18n.js";
import { notation, spell } from "../lib/notation.js";
import { layOut } from "../tree/layout.js";
import { childrenIn, JUDGEMENTS, mainLine, NO_MOVE, signOf } from "../tree/nodes.js";
import { wordsIn } from "../tree/shapes.js";
import { when } from "./controls.js";
import { effect } from "./mount.js";

/** @import { Entry } from "../tree/layout.js" */
/**
 * @typedef {object} MoveList
 * @property {import("../games/games.js").Setup} setup
 * @property {import("../tree/nodes.js").Node[]} nodes
 * @property {number} at
 * @property {string} empty What it says with no moves.
 * @property {(node: number) => void} onGo
 * @property {() => void} [onDelete]
 * @property {Server.Slip[]} [slips] Of the main line.
 * @property {number | null} [cycleFrom] How many moves come before a repeated cycle.
 */

const STRETCH = 200; // Entries. Three are drawn, so that thousands do not weigh on the page.
const DEEPEST_INDENT = 4;

/** @param {MoveList} list Only its current move is a tab stop. */
export function moveList(list) {
  const { nodes, at, slips, cycleFrom, onGo } = list;
  /** @param {any} event */
  const onClick = ({ target }) =>
    target.closest("button") && onGo(Number(target.closest("button").value));
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (event.key === "Delete") list.onDelete?.();
    const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const siblings = at && way ? childrenIn(nodes)[nodes[at].parent] : [];
    const sibling = siblings[siblings.indexOf(at) + (way ?? 0)];
    if (way) event.preventDefault();
    if (sibling) onGo(sibling);
  };
  const isSpelt = nodes.at(-1)?.spelling;
  return html`<div id="moves" class="moves" role="group" aria-label=${t("Moves")} data-repeat data-keeps-focus tabindex="-1"
    aria-description=${t("Left and right step. Up and down change the variation.")} @click=${onClick}
      @keydown=${onKey} ${effect([nodes.length, at], follow)}
    ${effect([], (list) => new ResizeObserver(() => follow(list)).observe(list))}
    >${guard([nodes, at, slips, cycleFrom, notation(), isSpelt], () => entriesOf(list))}</div>`;
}

/** @param {HTMLElement} list Measuring forces a layout, so the scrolling waits for a frame. */
function follow(list) {
  /** @type {() => HTMLElement | null} */
  const current = () => list.querySelector("[data-focus]");
  if (list.contains(document.activeElement)) current()?.focus({ preventScroll: true });
  requestAnimationFrame(() =>
    list.scrollTo(0, (current()?.offsetTop ?? 0) - list.clientHeight / 2),
  );
}

/** @param {MoveList} list */
function entriesOf(list) {
  const all = layOut(list.nodes, list.at);
  const stretch = Math.floor(
    Math.max(
      all.findIndex(({ node }) => node === list.at),
      0,
    ) / STRETCH,
  );
  const from = Math.max(stretch - 1, 0) * STRETCH;
  const to = (stretch + 2) * STRETCH;
  /** @type {Entry[][]} Each move of the main line by itself, and each run of a variation. */
  const runs = [];
  for (const entry of all.slice(from, to)) {
    if (entry.depth && !entry.startsRow && runs.length) runs[runs.length - 1].push(entry);
    else runs.push([runs.length ? entry : { ...entry, startsRow: true }]);
  }
  /** @type {(entry: Entry, label: string) => unknown} */
  const more = ({ node }, label) =>
    html`<button type="button" class="more" value=${node} tabindex="-1">${label}</button>`;
  return [
    from ? more(all[from - 1], t("Earlier moves")) : afterMove(list, 0, 0),
    when(
      !all.length && !list.nodes[0].unplayed,
      () => html`<span class="comment">${list.empty}</span>`,
    ),
    runs.map((run) => (run[0].depth ? variation(list, run) : mainMove(list, run[0]))),
    when(all[to], () => more(all[to], t("Later moves"))),
  ];
}

/** @param {string} [text] */
const comment = (text) =>
  when(wordsIn(text), () => html`<span class="comment" dir="auto">${wordsIn(text)}</span>`);

/** @type {(list: MoveList, node: number, ply: number) => unknown} Its comment, and what could not be played. */
function afterMove({ setup, nodes }, node, ply) {
  const { comment: text, unplayed } = nodes[node];
  const words = mainLine(unplayed ?? []).map(({ move, mark, comment: said }, index) => {
    const { isSecond, label } = turnAt(setup, ply + index + 1);
    const name =
      (isSecond && index ? "" : `${label}\u00a0`) + (move === NO_MOVE ? "?" : move) + signOf(mark);
    return html` ${index ? name : html`<b>${name}</b>`}${when(wordsIn(said), () => html`<i> (${wordsIn(said)})</i>`)}`;
  });
  return [
    comment(text),
    when(
      unplayed,
      () => html`<span class="comment unplayed" dir="auto">${t("Not played:")}${words}</span>`,
    ),
  ];
}

/** @type {(list: MoveList, entry: Entry) => unknown} */
function moveButton({ setup, nodes, at, slips, cycleFrom }, { node, ply, depth, startsRow }) {
  const { isSecond, label } = turnAt(setup, ply);
  const kind = (!depth && slips?.find((slip) => slip.ply === ply)?.judgement) || "";
  const name = spell(nodes[node]) + (signOf(nodes[node].mark) || (JUDGEMENTS[kind]?.mark ?? ""));
  const said = [`${label} ${name}`, depth && t("variation"), JUDGEMENTS[kind]?.name].filter(
    Boolean,
  );
  const isTabStop = node === (at || 1);
  const isInCycle = !depth && ply > (cycleFrom ?? Infinity);
  return html`<button type="button" class="${isSecond ? "second" : ""} ${isInCycle ? "in-cycle" : ""}"
    value=${node} tabindex=${isTabStop ? 0 : -1} ?data-focus=${isTabStop}
    aria-label=${said.join(", ")} aria-current=${node === at ? "step" : nothing} data-judgement=${kind || nothing}
    >${depth && (startsRow || !isSecond) ? `${label} ${name}` : name}</button>`;
}

/** @type {(list: MoveList, entry: Entry) => unknown} */
function mainMove(list, entry) {
  const { node, ply, startsRow } = entry;
  const { intro, parent } = list.nodes[entry.node];
  const { isSecond, number } = turnAt(list.setup, ply);
  const before = list.nodes[parent];
  const needsNumber =
    !isSecond || startsRow || wordsIn(intro) || wordsIn(before.comment) || before.unplayed;
  const numeral = when(
    needsNumber,
    () => html`<span class="number" aria-hidden="true">${number}.</span>`,
  );
  return html`${comment(intro)}${numeral}${moveButton(list, entry)}${afterMove(list, node, ply)}`;
}

/** @type {(list: MoveList, run: Entry[]) => unknown} */
function variation(list, run) {
  const moves = run.map((entry) =>
    entry.isFolded
      ? [moveButton(list, entry), entry.isCut ? "…" : ""]
      : [
          comment(list.nodes[entry.node].intro),
          moveButton(list, entry),
          afterMove(list, entry.node, entry.ply),
        ],
  );
  return html`<p class="variation" .style=${`--depth: ${Math.min(run[0].depth, DEEPEST_INDENT)}`}>${moves}</p>`;
}

/** @param {Server.ReportedName | null} [opening] */
export const openingName = (opening) =>
  opening
    ? html`<p id="opening" class="opening"><b>${opening.code}</b> ${opening.name}</p>`
    : nothing;
