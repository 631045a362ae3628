/** The unseen grid over a board's picture, for the pointer, the keyboard and screen readers. */

import { guard, html, nothing } from "../../vendor/lit-html.js";
import { COLUMNS } from "../games/tictactoe.js";
import { t } from "../lib/i18n.js";
import { notation } from "../lib/notation.js";

/** @import { Scene } from "./scene.js" */

/** @type {Record<string, [number, number]>} */
const KEY_STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -1000],
  End: [0, 1000],
};

/** @type {Record<string, string>} */
const MARK_NAMES = {
  last: t("last move"),
  win: t("winning line"),
  fault: t("fault"),
  check: t("check"),
  attacker: t("gives check"),
  blocker: t("prevents the move"),
  cause: t("prevents the move"),
  forbidden: t("forbidden to Black"),
  chased: t("chased"),
  unsure: t("in doubt"),
  selected: t("selected"),
  target: t("can move here"),
  pending: t("not confirmed yet"),
  queued: t("queued move"),
  hint: t("suggested move"),
  star: t("star"),
};

/** @type {(scene: Scene, tabStop: string) => unknown} */
export function cells({ game, size, rows, pieces, marks, values, isOwn, onEdit }, tabStop) {
  const words = new Map(values);
  /** @param {string} name */
  const isMovable = (name) => (onEdit ? game.piecesMove && pieces.has(name) : isOwn(name));
  /** @param {string} name */
  const cell = (name) => {
    const piece = pieces.get(name);
    const kinds = marks.get(name);
    const value = words.get(name);
    const said = [
      game.describe(name, size, piece),
      ...(kinds ?? []).map((kind) => MARK_NAMES[kind]),
      value,
    ];
    return html`<div class="cell ${isMovable(name) ? "movable" : ""}" role="gridcell"
      tabindex=${name === tabStop ? 0 : -1} aria-label=${said.filter(Boolean).join(", ")}
      data-cell=${name} data-piece=${piece ?? nothing} data-marks=${kinds?.join(" ") ?? nothing}
        data-value=${value ?? nothing}></div>`;
  };
  /** @param {string} name Of ten thousand cells, only the rows that have changed are drawn. */
  const stateOf = (name) =>
    `${pieces.get(name)}${marks.get(name)}${words.get(name)}${isMovable(name)}${name === tabStop}`;
  return rows.map((row) =>
    guard(
      [row, game, notation(), row.map(stateOf).join()],
      () => html`<div role="row">${row.map(cell)}</div>`,
    ),
  );
}

/** @param {Scene} scene A grid's columns from the left, and its rows from the top. */
export function lineNames({ game, size }) {
  const indices = [...Array(size).keys()];
  return game.look === "stones"
    ? { columns: indices.map((at) => COLUMNS[at]), rows: indices.map((at) => size - at) }
    : { columns: indices, rows: indices };
}

/** @param {Scene} scene They stay at the edges of the view while a large board pans. */
export const rulers = (scene) =>
  Object.entries(lineNames(scene)).map(
    ([kind, names]) =>
      html`<div class="ruler ${kind}" aria-hidden="true">${names.map((name) => html`<span data-name=${name}></span>`)}</div>`,
  );

/** @type {(rows: string[][], cell: string, key: string) => string | undefined} */
export function cellAfterKey(rows, cell, key) {
  if (!(key in KEY_STEPS)) return undefined;
  const row = rows.findIndex((names) => names.includes(cell));
  const [down, right] = KEY_STEPS[key];
  /** @type {<T>(list: T[], at: number) => T} */
  const nearest = (list, at) => list[Math.max(0, Math.min(at, list.length - 1))];
  return nearest(nearest(rows, row + down), rows[row].indexOf(cell) + right);
}

/** @param {Event} event */
export const cellOf = ({ target }) =>
  (target instanceof Element && target.closest(".cell")?.getAttribute("data-cell")) || "";
