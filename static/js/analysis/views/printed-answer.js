/** What a worksheet's last pages say of an item. */

import { html } from "../../../vendor/lit-html.js";
import { numbered } from "../../games/games.js";
import { t } from "../../lib/i18n.js";
import { spell } from "../../lib/notation.js";
import { mainLine } from "../../tree/nodes.js";
import { wordsIn } from "../../tree/shapes.js";
import { unbroken, when } from "../../ui/controls.js";
import { isProblem } from "../model.js";

/** @import { Item } from "../../tree/book.js" */

const MOST_PLIES = 300;
const LONGEST_COMMENT = 300; // Characters.

/** @param {string} [text] */
function aside(text) {
  const letters = [...wordsIn(text)];
  return when(
    letters.length,
    () =>
      html`<i dir="auto">${letters.slice(0, LONGEST_COMMENT).join("")}${letters[LONGEST_COMMENT] ? "…" : ""}</i> `,
  );
}

/** @type {(item: Item, line: Item["nodes"], spellings?: Record<string, string>[]) => unknown} Each comment follows its move. */
function annotated(item, line, spellings = []) {
  const printed = line
    .slice(0, MOST_PLIES)
    .map((node, at) => ({ ...node, spelling: spellings[at] ?? node.spelling }));
  const parts = [];
  let from = 0;
  for (const [index, { comment }] of printed.entries()) {
    if (!wordsIn(comment) && index + 1 < printed.length) continue;
    parts.push(unbroken(numbered(item, from + 1, printed.slice(from, index + 1))), aside(comment));
    from = index + 1;
  }
  return [parts, line[MOST_PLIES] && "…"];
}

/**
 * A puzzle's answer has its author's comments, as far as it follows their line.
 * @type {(item: Item, outlines: import("../outlines.js").Outlines) => unknown}
 */
export function printedAnswer(item, outlines) {
  const outline = outlines.of(item);
  const answer = outlines.answerTo(item);
  const own = mainLine(item.nodes);
  const authors = () => annotated(item, own, outline?.spellings);
  if (!isProblem(item) || answer?.value === null) return [authors(), aside(outline?.gist)];
  if (!answer?.line) return answer ? t("No forced win was proved.") : t("Not worked out yet.");
  const { line, spellings, keys = {}, flaw } = answer;
  const parting = own.findIndex(({ move }, at) => move !== line[at]);
  const shared = parting < 0 ? own : own.slice(0, parting);
  const moves = Object.entries(keys)
    .flatMap(([move, spelling]) => (move === line[0] ? [] : spell({ move, spelling })))
    .join(", ");
  return [
    annotated(
      item,
      line.map((move, parent) => shared[parent] ?? { parent, move }),
      spellings,
    ),
    aside(moves && t("Also winning: {moves}", { moves })),
    when(parting >= 0 && (!flaw || flaw.kind === "slower"), () => [
      aside(t("The author's line:")),
      authors(),
    ]),
  ];
}
