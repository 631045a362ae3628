/** Names and short phrases that several parts of the page use. */

import { gameOf, setupOf, turnAt } from "../board/games.js";
import { make } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { spell } from "../lib/notation.js";
import { sharedPrefix } from "../tree/book.js";

/** @type {Record<string, string>} */
export const VERDICTS = {
  valid: t("Valid"),
  impossible: t("Impossible"),
  unreadable: t("Unreadable"),
};

/** @type {Record<string, {name: string, mark: string}>} */
export const JUDGEMENTS = {
  inaccuracy: { name: t("Inaccuracy"), mark: "?!" },
  mistake: { name: t("Mistake"), mark: "?" },
  blunder: { name: t("Blunder"), mark: "??" },
};

/** @param {number} score As in `engines/scores.py`. */
export const chancesOf = (score) => 1 / (1 + Math.exp(-score / 400));

/** @param {{title?: string, game?: string, k?: number, rule?: string, start?: string, length?: number}} subject A book or an item. */
export function titleOf({ title, game = "", k, rule, start = "", length = 1 }) {
  if (title) return title;
  if (length > 1) return t("{n} positions and games", { n: length });
  if (game === "capture") return t("Capture puzzle");
  return gameOf({ game, k, rule, start })?.name ?? VERDICTS.unreadable;
}

/** @param {import("../tree/book.js").Book} book */
export const bookTitle = ({ title, items }) =>
  titleOf({
    ...setupOf(items[0]),
    title: title || (items.length > 1 ? sharedPrefix(items).trim() : items[0].title),
    length: items.length,
  });

/**
 * Some moves of a record with their numbers, such as "3… H8+7 4. C2=5".
 * @param {import("../board/games.js").Setup} record
 * @param {number} firstPly
 * @param {string[]} moves
 * @param {(import("../lib/notation.js").Spelling | undefined)[]} spellings
 */
export function numbered(record, firstPly, moves, spellings) {
  const words = moves.map((move, index) => {
    const { isSecond, label } = turnAt(record, firstPly + index);
    return (index && isSecond ? "" : `${label}\u00a0`) + spell(move, spellings[index]);
  });
  return words.join(" ");
}

/** @param {any} [answer] What is proved of a problem. */
export function describeAnswer({ value, moves: n, shortest } = {}) {
  if (value === "win") return shortest ? t("Win in {n}", { n }) : t("Win within {n}", { n });
  if (value === "loss") return t("Loss within {n}", { n });
  return value === "draw" ? t("Drawn") : "";
}

/**
 * Why a problem's main line is not its answer. Empty if it is.
 * @param {import("../tree/book.js").Item} item
 * @param {any} [answer]
 */
export function describeFlaw(item, answer) {
  if (!answer?.flaw) return "";
  const { kind, ply, spelling } = answer.flaw;
  const move = numbered(item, ply, [item.nodes[ply].move], [spelling]);
  return {
    doubtful: t("The engine takes {move} for a blunder. It is still this problem's answer.", {
      move,
    }),
    loses: t("{move} is proved to lose, so it is not this problem's answer.", { move }),
    draws: t("{move} only draws, so the proved win is this problem's answer.", { move }),
    unproved: t("{move} is not proved to win, so the proved win is this problem's answer.", {
      move,
    }),
    slower: t("This line wins, but a faster one is this problem's answer."),
  }[/** @type {"loses"} */ (kind)];
}

/**
 * An item's number and title, without what all the titles share.
 * @param {import("../tree/book.js").Item[]} items
 * @param {number} index
 */
export const entryTitle = (items, index) =>
  `${index + 1}. ${titleOf(items[index]).slice(sharedPrefix(items).length)}`;

/** @param {string} line Moves, which must not be broken at their hyphens. */
export const unbroken = (line) =>
  line.split(" ").flatMap((word) => [make("span", { class: "unbroken" }, word), " "]);

/** @param {import("../tree/book.js").Book} book Not its length, which will change. */
export const suggestedTitle = ({ title, items }) =>
  title || sharedPrefix(items).trim() || titleOf(items[0]);

/** @param {string} comment Files that came through a web page have its spaces spelt out. */
export const readable = (comment) => comment.replaceAll("&nbsp;", " ").replace(/\r\n?/g, "\n");
