/** Follows a pointer that drags a piece or draws. A press that does not travel stays a click. */

import { cellOf } from "./cells.js";
import { LOOKS } from "./looks.js";

/** @import { Scene } from "./scene.js" */
/**
 * `colour` is set while drawing. `point` is where the pointer is in the picture, once it has moved.
 * @typedef {{from: string, to: string, x: number, y: number, colour?: string, point?: number[]}} Drag
 */

export const DRAG_THRESHOLD = 6;

/** @type {(scene: Scene, event: PointerEvent) => Drag | null} */
export function beginDrag({ game, pieces, pen, isOwn, onEdit, onDraw }, event) {
  const from = cellOf(event);
  const { button, clientX: x, clientY: y } = event;
  if (!(from && event.isPrimary)) return null;
  const drag = { from, to: from, x, y };
  if (onDraw && pen && button === 0) return { ...drag, colour: pen };
  const keys = Number(event.shiftKey || event.ctrlKey) + 2 * Number(event.altKey);
  if (onDraw && button === 2) return { ...drag, colour: "GRBY"[keys] };
  const canLift = onEdit ? game.piecesMove && pieces.has(from) : isOwn(from);
  return canLift && button === 0 ? drag : null;
}

/** @type {(scene: Scene, drag: Drag, event: PointerEvent, grid: Element) => Drag} */
export function moveDrag({ game, rows, isFlipped }, drag, { clientX, clientY }, grid) {
  if (!drag.point && Math.hypot(clientX - drag.x, clientY - drag.y) <= DRAG_THRESHOLD) return drag;
  const { left, top, width } = grid.getBoundingClientRect();
  const [column, row] = [clientX - left, clientY - top].map((at) => (at * rows[0].length) / width);
  const [x, y] = LOOKS[game.look].centre(rows[0][0], isFlipped);
  const to = rows[Math.floor(row)]?.[Math.floor(column)] ?? "";
  return { ...drag, to, point: [x + 100 * column - 50, y + 100 * row - 50] };
}
