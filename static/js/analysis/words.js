/** Names and short phrases that several parts of the page use. */

import { gameOf, hasBoard, numbered, setupOf } from "../games/games.js";
import { t } from "../lib/i18n.js";
import { sharedPrefix } from "../tree/book.js";

/** @import { Book, Item } from "../tree/book.js" */

/** @type {Record<string, string>} */
export const VERDICTS = {
  valid: t("Valid"),
  impossible: t("Impossible"),
  unreadable: t("Unreadable"),
};

/** @type {Record<string, string>} */
export const VALUES = {
  win: t("wins"),
  draw: t("draws"),
  loss: t("loses"),
  unknown: t("not known"),
};

/** @param {number} score As in `engines/scores.py`. */
export const chancesOf = (score) => 1 / (1 + Math.exp(-score / 400));

/** @param {number} score An estimate is never a certainty. */
export const percent = (score) =>
  `${Math.min(Math.max(Math.round(100 * chancesOf(score)), 1), 99)}%`;

/** @param {Partial<import("../games/games.js").Setup> & {title?: string, length?: number}} subject A book or an item. */
export function titleOf({ title, game = "", k, rule, start = "", length = 1 }) {
  if (title) return title;
  if (length > 1) return t("{n} positions and games", { n: length });
  if (game === "capture") return t("Capture puzzle");
  return hasBoard({ game, k, rule, start })
    ? gameOf({ game, k, rule, start }).name
    : VERDICTS.unreadable;
}

/** @param {Book} book */
export const bookTitle = ({ title, items }) =>
  titleOf({
    ...setupOf(items[0]),
    title: title || (items.length > 1 ? sharedPrefix(items).trim() : items[0].title),
    length: items.length,
  });

/** @param {Book} book Not its length, which will change. */
export const suggestedTitle = ({ title, items }) =>
  title || sharedPrefix(items).trim() || titleOf(items[0]);

/** @type {(items: Item[], index: number) => string} Without what all the titles share. */
export const entryTitle = (items, index) =>
  `${index + 1}. ${titleOf(items[index]).slice(sharedPrefix(items).length)}`;

/** @param {Partial<Server.Answer>} [answer] What is proved of a puzzle. */
export function describeAnswer({ value, moves: n = 0, shortest } = {}) {
  if (value === "win") return shortest ? t("Win in {n}", { n }) : t("Win within {n}", { n });
  if (value === "loss") return t("Loss within {n}", { n });
  return value === "draw" ? t("Drawn") : "";
}

/** @type {(item: Item, answer?: Server.Answer) => string} Why its main line is not its answer. */
export function describeFlaw(item, answer) {
  if (!answer?.flaw) return "";
  const { kind, ply, spelling } = answer.flaw;
  const move = numbered(item, ply, [{ move: item.nodes[ply].move, spelling }]);
  return {
    doubtful: t("The engine takes {move} for a blunder. It is still this puzzle's answer.", {
      move,
    }),
    loses: t("{move} is proved to lose, so it is not this puzzle's answer.", { move }),
    draws: t("{move} only draws, so the proved win is this puzzle's answer.", { move }),
    unproved: t("{move} is not proved to win, so the proved win is this puzzle's answer.", {
      move,
    }),
    slower: t("This line wins, but a faster one is this puzzle's answer."),
  }[kind];
}
