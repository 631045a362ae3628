/** How a reviewed move, and the reason against it, are named. */

import { html, nothing } from "../../../vendor/lit-html.js";
import { numbered, turnAt } from "../../games/games.js";
import { t } from "../../lib/i18n.js";
import { say } from "../../lib/notation.js";
import { JUDGEMENTS } from "../../tree/nodes.js";

/** @import { Item } from "../../tree/book.js" */

/** @type {(item: Item, node: number, ply: number) => string} */
export const moveName = (item, node, ply) =>
  `${turnAt(item, ply).name} ${numbered(item, ply, [item.nodes[node]])}`;

/** @type {(item: Item, node: number, ply: number, judgement?: string | null) => unknown} */
export const judgedName = (item, node, ply, judgement) =>
  html`<strong data-judgement=${judgement ?? nothing}>${moveName(item, node, ply)}${judgement ? ` · ${JUDGEMENTS[judgement].name}` : ""}</strong>`;

/** @param {Server.ShownReason} reason */
export const namesBetterMove = ({ code }) => code.startsWith("misses") || code === "positional";

/** @param {Server.ShownReason} reason The gist names no better move, which is still to be tried again. */
export function gistOf(reason) {
  if (reason.code === "misses_win") return t("A forced win was missed.");
  return namesBetterMove(reason) ? t("A stronger move was missed.") : say(reason.message);
}
