const THRESHOLD = 6;

/**
 * Let a piece be dragged, by mouse or finger. A press that does not travel stays a click.
 * @param {import("./board.js").Board} board
 * @param {(cell: string) => boolean} canDrag
 */
export function enableDragging(board, canDrag) {
  /** @type {{from: string, piece: SVGElement, x: number, y: number, moved: boolean} | null} */
  let drag = null;

  board.grid.addEventListener("pointerdown", (event) => {
    const from = board.cellOf(event.target);
    const piece = from && canDrag(from) && board.cell(from).firstElementChild;
    if (piece instanceof SVGElement && event.isPrimary && event.button === 0) {
      drag = { from, piece, x: event.clientX, y: event.clientY, moved: false };
    }
  });

  board.grid.addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.moved && Math.hypot(dx, dy) > THRESHOLD) {
      drag.moved = true;
      drag.piece.classList.add("moving");
      board.select(drag.from);
      // The click that follows then goes to the grid, and so to no cell.
      board.grid.setPointerCapture(event.pointerId);
    }
    if (drag.moved) drag.piece.style.transform = `translate(${dx}px, ${dy}px)`;
  });

  /** @param {PointerEvent} event */
  function finish(event) {
    if (!drag || !event.isPrimary) return;
    const { from, piece, moved } = drag;
    drag = null;
    piece.style.transform = "";
    piece.classList.remove("moving");
    const to = board.cellOf(document.elementFromPoint(event.clientX, event.clientY));
    if (moved && event.type === "pointerup" && to && to !== from) {
      board.select("");
      board.dropped = from + to;
      if (board.onEdit) board.onEdit(to, from);
      else board.onMove(from + to);
    }
  }

  board.grid.addEventListener("pointerup", finish);
  board.grid.addEventListener("pointercancel", finish);
}
