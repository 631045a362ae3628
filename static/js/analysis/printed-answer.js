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
 * A line, with each comment after its move.
 * @param {Item} item
 * @param {import("../tree/nodes.js").Node[]} line
 * @param {any[]} [spellings]
 */
function annotated(item, line, spellings) {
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
 * A problem's answer has its author's comments, as far as it follows their line.
 * @param {Item} item
 * @param {import("./outlines.js").Outlines} outlines
 * @returns {(Node | string)[]}
 */
export function printedAnswer(item, outlines) {
  const [outline, answer, own] = [outlines.of(item), outlines.answerTo(item), mainLine(item.nodes)];
  const authors = () => annotated(item, own, outline?.spellings);
  if (!isProblem(item) || answer?.value === null)
    return [...authors(), ...aside(outline?.gist ?? "")];
  if (!answer) return [t("Not worked out yet.")];
  if (!answer.line) return [t("No forced win was proved.")];
  /** @type {string[]} */
  const moves = answer.line;
  const parting = own.findIndex(({ move }, at) => move !== moves[at]);
  const shared = parting < 0 ? own : own.slice(0, parting);
  const line = moves.map((move, parent) => shared[parent] ?? { parent, move });
  const isSound = parting >= 0 && [undefined, "slower"].includes(answer.flaw?.kind);
  return [
    ...annotated(item, line, answer.spellings ?? []),
    ...otherKeys(answer, moves[0]),
    ...(isSound ? [...aside(t("The author's line:")), ...authors()] : []),
  ];
}
