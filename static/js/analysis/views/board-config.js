import { marksOf } from "../../board/scene.js";
import { hasStones, turnAt } from "../../games/games.js";
import { faultOf } from "../../tree/book.js";
import { endOfLine } from "../../tree/nodes.js";
import { arrowFor, ringsOn, shapesIn } from "../../tree/shapes.js";
import { moveNumbers } from "../../ui/stepping.js";
import { percent, VALUES } from "../words.js";
import { namesBetterMove } from "./review-words.js";

/** @import { Item } from "../../tree/book.js" */
/** @import { Shape } from "../../tree/shapes.js" */

const MOST_ARROWS = 3;

/** @type {(item: Item, threat: Server.ShownReason) => Shape[]} */
const threatShapes = (item, { cells, line }) => [
  ...ringsOn(cells),
  ...arrowFor(item, line[0], "R"),
];

/** @type {(item: Item, slip?: Server.Slip) => Shape[]} The reply in red, or the missed move in green. */
function slipShapes(item, slip) {
  if (!slip) return [];
  const { cells, line } = slip.reason;
  const isAllowed = !namesBetterMove(slip.reason);
  const arrow = isAllowed ? arrowFor(item, line[1], "R") : arrowFor(item, slip.line[0], "G");
  return [...ringsOn(cells), ...arrow];
}

/** @type {(analysis: import("../analysis.js").Analysis, item: Item) => import("../../board/scene.js").BoardConfig} */
export function boardOf(analysis, item) {
  const { workspace, report, editor, remark, mode } = analysis;
  const { at, played } = workspace;
  const { screenshot } = item;
  const atFault =
    (at.node === endOfLine(item.nodes, 0) && !screenshot && faultOf(item)?.cells) || [];
  const fault = [...atFault, ...(report?.faults ?? []).flatMap(({ cells }) => cells)];
  const marks = { ...marksOf(report), fault, blocker: remark.cells, unsure: screenshot?.unsure };
  const config = {
    setup: item,
    moves: played,
    isFlipped: (screenshot ?? at).isFlipped,
    isNumbered: moveNumbers.isOn,
  };
  if (screenshot)
    return {
      ...config,
      marks: { ...marks, selected: [editor.doubted] },
      onEdit: (cell) => editor.pick(cell),
    };
  if (mode === "edit")
    return {
      ...config,
      marks: { ...marks, selected: [editor.picked] },
      onEdit: (cell, from) => editor.press(cell, from),
    };
  const { review, threat } = analysis;
  if (review.playback.isOn)
    return {
      ...config,
      moves: [...played.slice(0, -1), ...review.playback.moves],
      marks: review.playback.marks,
      isNumbered: true,
      onPress: () => review.toggleReason(),
    };
  // A reason's arrows take the place of the engine's.
  const reasoned = threat.found ? threatShapes(item, threat.found) : slipShapes(item, review.slip);
  const assessment = reasoned.length ? undefined : analysis.engine.assessment;
  const { keys = [], lines = [], values = [], method } = assessment ?? {};
  const isOver = report && !report.legal_moves.length;
  const showsKeys = keys.length && (item.k || keys.length <= MOST_ARROWS);
  const best = showsKeys ? keys : lines[0]?.moves.slice(0, 1);
  return {
    ...config,
    marks,
    movable: isOver
      ? undefined
      : { side: turnAt(item, played.length + 1).side, moves: report?.legal_moves },
    pending: remark.pending,
    bestMoves: analysis.pen ? [] : best,
    proof: method ? lines[0]?.moves : [],
    // Tic-tac-toe's values go in their cells, and so do a stone's chances.
    values: hasStones(item)
      ? lines.flatMap(({ moves, score }) => (score === null ? [] : [[moves[0], percent(score)]]))
      : (item.k ? values : []).map(({ move, value }) => [move, VALUES[value]]),
    shapes: [...(analysis.pen ? [] : reasoned), ...shapesIn(item, item.nodes[at.node].comment)],
    pen: analysis.pen,
    onMove: (move) => analysis.play(move),
    onHint: (text) => analysis.set({ remark: { text } }),
    onDraw: (shape) => analysis.draw(shape),
  };
}
