/** What a worksheet's last pages say of an item. */

import { make } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { spell } from "../lib/notation.js";
import { mainLine } from "../tree/nodes.js";
import { isProblem } from "./model.js";
import { numbered, readable, unbroken } from "./words.js";

/** @typedef {import("../tree/book.js").Item} Item */

const MOST_PLIES = 300;
const LONGEST_COMMENT = 300; // Characters.

/** @param {string} text */
const aside = (text) => (text ? [make("i", { dir: "auto" }, text), " "] : []);

/** @param {string} [comment] */
function shortened(comment = "") {
  const letters = [...readable(comment)];
  return letters.slice(0, LONGEST_COMMENT).join("") + (letters.length > LONGEST_COMMENT ? "…" : "");
}

/**
 * The main line, with each comment after its move.
 * @param {Item} item
 * @param {any[]} [spellings]
 */
function annotated(item, spellings) {
  const line = mainLine(item.nodes);
  const printed = line.slice(0, MOST_PLIES);
  const parts = [];
  let from = 0;
  for (const [index, { comment }] of printed.entries()) {
    if (!comment && index + 1 < printed.length) continue;
    const run = printed.slice(from, index + 1);
    const moves = run.map(({ move }) => move);
    const spelt = spellings?.slice(from) ?? run.map(({ spelling }) => spelling);
    parts.push(...unbroken(numbered(item, from + 1, moves, spelt)), ...aside(shortened(comment)));
    from = index + 1;
  }
  return line.length > MOST_PLIES ? [...parts, "…"] : parts;
}

/**
 * @param {any} answer
 * @param {string} printed The first move of the line that is given.
 */
function otherKeys(answer, printed) {
  const others = Object.entries(answer?.keys ?? {}).filter(([move]) => move !== printed);
  const moves = others.map(([move, spelling]) => spell(move, spelling)).join(", ");
  return aside(moves && t("Also winning: {moves}", { moves }));
}

/**
 * Its author's line goes before the prover's.
 * @param {Item} item
 * @param {import("./outlines.js").Outlines} outlines
 * @returns {(Node | string)[]}
 */
export function printedAnswer(item, outlines) {
  const [outline, answer] = [outlines.of(item), outlines.answerTo(item)];
  const [first] = mainLine(item.nodes);
  if (first) {
    const ending = isProblem(item) ? otherKeys(answer, first.move) : aside(outline?.gist ?? "");
    return [...annotated(item, outline?.spellings), ...ending];
  }
  if (answer?.line) {
    const line = numbered(item, 1, answer.line, answer.spellings ?? []);
    return [...unbroken(line), ...otherKeys(answer, answer.line[0])];
  }
  if (answer?.value === "unknown") return [t("No forced win was proved.")];
  return [answer || !isProblem(item) ? (outline?.gist ?? "") : t("Not worked out.")];
}
