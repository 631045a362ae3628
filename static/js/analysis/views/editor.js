/** The tools for setting a position up, and for correcting one that was read from a picture. */

import { html, live } from "../../../vendor/lit-html.js";
import { pieceIcon } from "../../board/looks.js";
import { gameOf, hasStones, piecesAfter, sizeOf, turnAt } from "../../games/games.js";
import { t } from "../../lib/i18n.js";
import { button, icon, iconButton, when } from "../../ui/controls.js";
import { ERASE, MOVE } from "../editor.js";
import { undoButtons } from "./menu.js";

/** @import { Item } from "../../tree/book.js" */
/** @import { Analysis } from "../analysis.js" */

const RIM = 0.7; // In cells, around the cropped board, as in `vision/boards.py`.
const LENS = 1.3; // In cells.
/** @type {Record<string, string[]>} */
const NO_PIECES = {
  [MOVE]: ["move", t("Move a piece")],
  [ERASE]: ["close", t("Remove a piece")],
  "": ["bin", t("No piece")],
};

/** @type {(item: Item, label: string, tools: string[], chosen: string, choose: (tool: string) => void) => unknown} */
function palette(item, label, tools, chosen, choose) {
  /** @param {string} tool */
  const draw = (tool) => {
    const [picture, name = gameOf(item).pieceName(tool)] = NO_PIECES[tool] ?? [];
    return html`<button type="button" class="button" value=${tool} aria-label=${name} title=${name}
      aria-pressed=${tool === chosen} ?data-focus=${tool === chosen}
      @click=${() => choose(tool)}>${picture ? icon(picture) : pieceIcon(gameOf(item), tool)}</button>`;
  };
  return html`<div class="palette ${tools.length < 4 ? "few" : ""}" role="group" aria-label=${label}>${tools.map(draw)}</div>`;
}

/** @type {(analysis: Analysis, item: Item) => unknown} */
export function editorTools(analysis, item) {
  const { workspace, editor } = analysis;
  const game = gameOf(item);
  const { side } = turnAt(item, workspace.ply + 1);
  /** @param {[string, string]} choice */
  const radio = ([value, name]) =>
    html`<label><input type="radio" name="to_move" .checked=${live(value === side)}
      @change=${() => editor.change(() => {}, value)}><span>${name}</span></label>`;
  return html`<div id="editor" class="editor">
    ${palette(item, t("Piece to place"), editor.tools, editor.tool, (tool) => editor.pick("", tool))}
    <div class="row">
      ${when(
        game.look !== "squares",
        () =>
          html`<fieldset class="choice"><legend class="unseen">${t("Side to move")}</legend>
          <div class="segments">${Object.entries(game.sides).map(radio)}</div></fieldset>`,
      )}
      ${undoButtons(analysis, true)}
      ${iconButton("bin", t("Clear the board"), () => editor.change((pieces) => pieces.clear()), { kind: "small" })}
      ${button(t("Done"), () => workspace.go({ isEditing: false }), { kind: "small primary", id: "edit-done" })}
    </div>
  </div>`;
}

/** @type {(analysis: Analysis, item: Item, screenshot: Server.SentScreenshot) => unknown} */
export function screenshotCheck({ editor }, item, { url, unsure, isFlipped }) {
  const game = gameOf(item);
  const cell = editor.doubted;
  const size = sizeOf(item);
  const correction = () => {
    const rows = game.rows(size, isFlipped);
    const held = piecesAfter(item, []).get(cell);
    const row = rows.findIndex((names) => names.includes(cell));
    /** @param {number} cells */
    const share = (cells) => `${(100 * cells) / LENS}%`;
    const [width, height] = [rows[0], rows].map(({ length }) => share(length - 1 + 2 * RIM));
    const [left, top] = [rows[row].indexOf(cell), row].map((at) => share(LENS / 2 - RIM - at));
    return html`<div id="corrections" class="correction">
      <span class="lens"><img alt="" src=${url} .style=${`width: ${width}; height: ${height}; left: ${left}; top: ${top}`}></span>
      ${palette(item, game.describe(cell, size, held), [...game.letters, ""], held ?? "", (letter) => editor.correct(letter))}
    </div>`;
  };
  // Stones tell whose turn it is, unless they are a composed puzzle's.
  /** @param {[string, string]} choice */
  const confirm = ([value, side]) =>
    button(t("Yes, {side} to move", { side }), () => editor.confirm(value), {
      kind: !hasStones(item) || value === turnAt(item, 1).side ? "small primary" : "small",
    });
  return html`<section id="screenshot-check" class="screenshot-check" aria-label=${t("Is this your position?")}>
    <img class="screenshot" src=${url} alt=${t("The board in your picture")}>
    <div class="question">
      <h2>${t("Is this your position?")}</h2>
      <p class="hint" role="status">${
        unsure.length
          ? t("Pick the ringed piece ({n} left).", { n: unsure.length })
          : t("If a piece is wrong, tap it on the board.")
      }</p>
      ${Object.entries(game.sides).map(confirm)}
    </div>
    ${when(game.rows(size).flat().includes(cell), correction)}
  </section>`;
}
