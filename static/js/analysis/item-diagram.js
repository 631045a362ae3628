import { diagram } from "../board/diagrams.js";
import { GAMES, piecesAfter } from "../board/games.js";
import { mainLine } from "../tree/nodes.js";
import { isProblem } from "./model.js";

/**
 * A problem is shown at its start. Games all start alike, so one is shown at its end.
 * @param {import("../tree/book.js").Item} item
 */
export function diagramOf(item) {
  const { game, start, nodes } = item;
  if (!(game in GAMES && nodes.length)) return diagram(item, null);
  const moves = isProblem(item) ? [] : mainLine(nodes).map(({ move }) => move);
  return diagram(item, piecesAfter(GAMES[game], start, moves));
}
