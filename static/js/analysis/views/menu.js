/** The one menu, for all that is seldom used. */

import { html } from "../../../vendor/lit-html.js";
import { gameOf, hasStones, numbered, RULES } from "../../games/games.js";
import { find } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { openSheet } from "../../lib/sheets.js";
import { filledTags } from "../../tree/book.js";
import { endOfLine, signOf, withSign } from "../../tree/nodes.js";
import { button, iconButton, select, switchFor, when } from "../../ui/controls.js";
import { moveNumbers, typedMoves } from "../../ui/stepping.js";
import { judgeAsFive } from "../reading.js";

/** @import { Item } from "../../tree/book.js" */
/** @import { Analysis } from "../analysis.js" */

const SIGNS = ["!", "!!", "!?", "?!", "?", "??"];
const HIDDEN_TAGS = /^(game|format|fen|title)$/i;
/** @type {Record<string, string>} */
const TAG_NAMES = {
  red: t("Red"),
  black: t("Black"),
  white: t("White"),
  event: t("Event"),
  site: t("Place"),
  date: t("Date"),
  round: t("Round"),
  opening: t("Opening"),
  result: t("Result"),
  termination: t("Ended by"),
};

/** @param {Analysis} analysis */
export const menuButton = (analysis) =>
  iconButton("menu", t("Menu"), () => analysis.set({ sheet: { kind: "menu" } }), { id: "menu" });

/** @type {(analysis: Analysis, isCompact?: boolean) => unknown} */
export function undoButtons(analysis, isCompact) {
  const { draft, redo } = analysis.workspace;
  /** @type {(way: "undo" | "redo", label: string, count?: number) => unknown} */
  const draw = (way, label, count) =>
    isCompact
      ? iconButton(way, label, () => analysis.edit(way), {
          kind: "small",
          repeats: true,
          isDisabled: !count,
        })
      : entry(analysis, way, label, () => analysis.edit(way), !count);
  return [draw("undo", t("Undo"), draft?.undo.length), draw("redo", t("Redo"), redo.length)];
}

/** @type {(analysis: Analysis, icon: string, label: string, act: () => unknown, isDisabled?: boolean) => unknown} */
const entry = (analysis, icon, label, act, isDisabled) =>
  button(label, () => [analysis.set({ sheet: undefined }), act()], { icon, isDisabled });

/** @type {(analysis: Analysis) => import("../../ui/controls.js").SheetContent} */
export function menu(analysis) {
  const { item } = analysis.workspace;
  return {
    title: t("Menu"),
    kind: "menu-sheet",
    body: item && [
      moveEntries(analysis, item),
      boardEntries(analysis, item),
      itemEntries(analysis, item),
    ],
  };
}

/** @type {(analysis: Analysis, item: Item) => unknown} */
function moveEntries(analysis, item) {
  const { workspace } = analysis;
  const { at, ply } = workspace;
  const { mark } = item.nodes[workspace.at.node];
  /** @param {string} sign */
  const marker = (sign) => {
    const isPressed = sign === signOf(mark);
    return button(
      sign,
      () => [
        workspace.annotate({ mark: withSign(isPressed ? "" : sign, mark) }),
        analysis.set({ sheet: undefined }),
      ],
      { isPressed },
    );
  };
  const ofMove = () => html`<h3>${numbered(item, ply, [item.nodes[at.node]])}</h3>
    <div class="signs" role="group" aria-label=${t("Mark")}>${SIGNS.map(marker)}</div>
    ${entry(analysis, "promote", t("Promote"), () => analysis.edit("promote"), at.node <= endOfLine(item.nodes, 0))}
    ${entry(analysis, "bin", t("Delete from this move"), () => analysis.edit("remove"))}`;
  return html`<div class="menu">${when(at.node, ofMove)}${undoButtons(analysis)}</div>`;
}

/** @type {(analysis: Analysis, item: Item) => unknown} */
function boardEntries(analysis, item) {
  const { workspace, report } = analysis;
  const order = report?.order;
  return html`<div class="menu">
    <h3>${t("Board")}</h3>
    ${when(gameOf(item).piecesMove, () =>
      entry(analysis, "flip", t("Flip the board"), () =>
        workspace.go({ isFlipped: !workspace.at.isFlipped }),
      ),
    )}
    ${entry(analysis, "arrow", t("Draw arrows"), () =>
      analysis.set({ pen: "G", remark: { text: t("Drag for an arrow, and tap for a circle.") } }),
    )}
    ${entry(analysis, "edit", t("Edit the position"), () => workspace.go({ isEditing: true }))}
    ${entry(analysis, "play", t("Play it from here"), () => openSheet(find("#play-sheet")), !report?.can_play_on)}
    ${when(workspace.at.node, () =>
      entry(
        analysis,
        "bulb",
        t("Make a puzzle of this"),
        () => analysis.makePuzzle(),
        report?.result !== "continue",
      ),
    )}
    ${order && entry(analysis, "again", t("Replay one order of play"), () => analysis.replay(order))}
    ${when(hasStones(item), () => switchFor(t("Move numbers"), moveNumbers, workspace.redraw))}
    ${switchFor(t("Type moves"), typedMoves, workspace.redraw)}
  </div>`;
}

/** @type {(analysis: Analysis, item: Item) => unknown} */
function itemEntries(analysis, item) {
  const names = { ...TAG_NAMES, ...gameOf(item).sides };
  const tags = filledTags(item).filter(([name]) => !HIDDEN_TAGS.test(name));
  /** @param {string[]} tag */
  const described = ([name, value]) => {
    const label = Object.hasOwn(names, name.toLowerCase()) ? names[name.toLowerCase()] : name;
    return html`<dt>${label}</dt><dd dir="auto">${value}</dd>`;
  };
  /** @param {string} rule */
  const judge = (rule) => analysis.run(() => judgeAsFive(analysis.workspace, rule), true);
  return html`<div class="menu">
    <h3 dir="auto">${item.title || gameOf(item).name}</h3>
    ${button(
      t("Rename"),
      () => analysis.set({ sheet: { kind: "rename", index: analysis.workspace.at.item ?? 0 } }),
      { icon: "edit" },
    )}
    ${when(hasStones(item), () => select(t("Rule"), RULES, gameOf(item).rule ?? "", judge))}
    ${when(tags.length, () => html`<dl class="tags">${tags.map(described)}</dl>`)}
  </div>`;
}
