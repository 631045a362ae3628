import { guard, html } from "../../../vendor/lit-html.js";
import { board } from "../../board/board.js";
import { hasBoard } from "../../games/games.js";
import { mainLine } from "../../tree/nodes.js";
import { shapesIn } from "../../tree/shapes.js";
import { isProblem } from "../model.js";

/**
 * A puzzle is shown at its start, with no arrows to give it away.
 * Games all start alike, so one is shown at its end.
 * @param {import("../../tree/book.js").Item} item
 * @param {boolean} [hasCoordinates]
 */
export const diagram = (item, hasCoordinates) =>
  guard([item], () => {
    if (hasBoard(item) && item.nodes.length) {
      const moves = isProblem(item) ? [] : mainLine(item.nodes);
      const shapes = shapesIn(item, moves.at(-1)?.comment);
      return board({ setup: item, moves, shapes, viewOnly: true, hasCoordinates });
    }
    const rows = item.start.split("/", 10).map((row) => row.slice(0, 14));
    return html`<pre class="picture diagram" aria-hidden="true">${rows.join("\n") || "?"}</pre>`;
  });
