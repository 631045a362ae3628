/** What a board is told, and what follows from that and from the gesture under way. No DOM. */

import { gameOf, piecesAfter, sizeOf, turnAt } from "../games/games.js";
import { sideOf } from "../games/xiangqi.js";
import { t } from "../lib/i18n.js";

/** @import { Move, Setup } from "../games/games.js" */
/** @import { Shape } from "../tree/shapes.js" */
/**
 * @typedef {object} BoardConfig
 * @property {Setup} setup
 * @property {Move[]} [moves] Played from its start.
 * @property {boolean} [isFlipped]
 * @property {boolean} [viewOnly]
 * @property {boolean} [hasCoordinates] Even though it is only to be viewed, as in print.
 * @property {Movable} [movable]
 * @property {Record<string, string[] | undefined>} [marks] Cells, by kind of mark.
 * @property {Shape[]} [shapes]
 * @property {string[]} [bestMoves]
 * @property {[string, string][]} [values] Each cell, and a word to show in it.
 * @property {string[]} [proof] A line of stones, shown before it is played.
 * @property {string} [pending] A move that is not confirmed yet.
 * @property {boolean} [isNumbered] Whether stones show their moves' numbers.
 * @property {string} [pen] While it names a colour, every gesture draws.
 * @property {(move: string) => void} [onMove] Even an illegal one: the server says why it is.
 * @property {(text: string) => void} [onHint] A press made no move. Why, if the board can tell.
 * @property {(cell: string, draggedFrom?: string) => void} [onEdit] It takes every gesture.
 * @property {(cell: string) => void} [onPress] It takes every press, and leaves drags alone.
 * @property {(shape: Shape) => void} [onDraw]
 */
/**
 * @typedef {object} Movable
 * @property {string} side
 * @property {string[]} [moves] The legal ones, where a piece has targets to show.
 * @property {string[]} [replies] The other side's, while a recapture can be queued.
 * @property {boolean} [isConfirmed] The page asks before it sends, so a finger need not aim.
 */
/** @typedef {ReturnType<typeof sceneOf>} Scene */

/**
 * @param {BoardConfig} config
 * @param {string} [picked] The cell that the user has picked up, or aims at.
 */
export function sceneOf(config, picked = "") {
  const { setup, moves = [], movable, pending, bestMoves = [] } = config;
  const game = gameOf(setup);
  const size = sizeOf(setup);
  const pieces = piecesAfter(setup, moves);
  const { side = "", moves: legal = [] } = movable ?? {};
  /** @param {string} cell */
  const isOwn = (cell) =>
    game.piecesMove && pieces.has(cell) && sideOf(pieces.get(cell) ?? "") === side;
  const canAim = !game.piecesMove && side && !pieces.has(picked);
  const selected = isOwn(picked) || canAim ? picked : "";
  const last = moves.length ? game.cellsOf(moves[moves.length - 1].move) : [];
  const targets = legal
    .map(game.cellsOf)
    .flatMap(([from, to]) => (to && from === selected ? to : []));
  const hinted = bestMoves.filter(() => !game.piecesMove);
  const own = { last, target: targets, pending: pending ? game.cellsOf(pending) : [] };
  /** @type {Map<string, string[]>} */
  const marks = new Map();
  const kinds = { selected: [selected], hint: hinted, ...own, ...config.marks };
  for (const [kind, cells = []] of Object.entries(kinds)) {
    for (const cell of new Set(cells))
      if (cell) marks.set(cell, [...(marks.get(cell) ?? []), kind]);
  }
  const rows = game.rows(size, config.isFlipped);
  const mover = turnAt(setup, moves.length + 1).side;
  return {
    ...config,
    moves,
    game,
    size,
    rows,
    pieces,
    mover,
    last,
    selected,
    targets,
    isOwn,
    marks,
  };
}

/**
 * What a press on a cell comes to.
 * @param {Scene} scene
 * @param {string} cell
 * @param {boolean} isImprecise A finger is wider than a small cell, so its first tap only aims.
 * @returns {{picked?: string, move?: string, hint?: string}}
 */
export function press({ game, size, pieces, movable, selected, marks, isOwn }, cell, isImprecise) {
  const { side, replies = [], isConfirmed } = movable ?? {};
  if (!game.piecesMove) {
    // A tap on a forbidden point only asks why it is.
    const isFree = !pieces.has(cell) && !marks.get(cell)?.includes("forbidden");
    if (!(isImprecise && side && isFree) || isConfirmed || cell === selected) return { move: cell };
    const name = game.look === "stones" ? game.coordinate(cell, size) : cell;
    return { picked: cell, hint: t("Tap {cell} again to play there.", { cell: name }) };
  }
  const recaptures = selected && selected !== cell && replies.some((move) => move.endsWith(cell));
  if (isOwn(cell) && !recaptures) return cell === selected ? {} : { picked: cell };
  if (selected) return { move: selected + cell };
  if (marks.get(cell)?.includes("star"))
    return { hint: t("First tap your piece, and then the star.") };
  return pieces.has(cell) ? { hint: side ? t("That piece is the other side's.") : "" } : {};
}

/**
 * The server names the general in check, and then what attacks it.
 * @type {(report?: {marks: Record<string, string[]>}) => Record<string, string[]>}
 */
export function marksOf(report) {
  const { win, cycle, chased, forbidden, cause, check = [] } = report?.marks ?? {};
  return {
    win,
    cycle,
    chased,
    forbidden,
    cause,
    check: check.slice(0, 1),
    attacker: check.slice(1),
  };
}
