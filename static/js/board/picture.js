/** All that is seen of a board, as one SVG. */

import { guard, html, nothing, repeat, svg } from "../../vendor/lit-html.js";
import { notation } from "../lib/notation.js";
import { lineNames } from "./cells.js";
import { LARGEST_SMALL, LOOKS } from "./looks.js";

/** @import { Scene } from "./scene.js" */
/** @typedef {{cell: string, point: number[]}} Lifted A piece that is being dragged. */

/**
 * @param {number[][]} ends
 * @param {number[]} [gaps] How far from the middle of each point it begins and ends.
 * @param {number} [weight]
 */
export function arrowPath([[x0, y0], [x1, y1]], [tail, gap] = [32, 4], weight = 1.6) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  const dx = (x1 - x0) / length;
  const dy = (y1 - y0) / length;
  const tip = length - gap;
  const neck = length - gap - 28 * weight;
  /** @type {(along: number, out: number) => string} */
  const at = (along, out) =>
    `${x0 + along * dx - out * dy * weight},${y0 + along * dy + out * dx * weight}`;
  const side = (/** @type {number} */ way) => [
    at(tail, 5 * way),
    at(neck, 5 * way),
    at(neck, 17 * way),
  ];
  return `M${[...side(1), at(tip, 0), ...side(-1).reverse()].join("L")}z`;
}

/** @type {(point: number[], content: unknown, kind?: string) => unknown} */
const placed = ([x, y], content, kind = "") =>
  svg`<g class=${kind} transform="translate(${x - 50} ${y - 50})">${content}</g>`;

/** @param {string} kind */
export const star = (kind) =>
  svg`<path class="star ${kind}" d="M50 8l12 28 30 3-23 20 7 30-26-16-26 16 7-30-23-20 30-3z"/>`;

/** @type {(text: string | number, kind: string) => unknown} */
const label = (text, kind) => svg`<text class=${kind} x="50" y="50" dy=".36em">${text}</text>`;

/** @type {(scene: Scene, lifted?: Lifted) => unknown} */
export function picture(scene, lifted) {
  const { game, size, isFlipped, viewOnly, shapes = [], bestMoves = [], values = [] } = scene;
  const look = LOOKS[game.look];
  const isSquares = game.look === "squares";
  /** @param {string} cell */
  const centre = (cell) => look.centre(cell, isFlipped);
  const style = notation().startsWith("zh") ? "chinese" : notation();
  const isLabelled = !viewOnly || scene.hasCoordinates;
  const labels = !isLabelled ? "" : `${style}-${isFlipped ? "black" : "red"}`;
  const named = isSquares && size <= LARGEST_SMALL && isLabelled ? scene.rows.flat() : [];
  /** @type {(kind: string, cells: string[], gaps?: number[], weight?: number) => unknown} */
  const arrow = (kind, cells, gaps, weight) =>
    cells[1] && svg`<path class=${kind} d=${arrowPath(cells.map(centre), gaps, weight)}/>`;
  const marks = [...scene.marks].flatMap(([cell, kinds]) =>
    kinds.map((kind) => mark(scene, cell, kind)),
  );
  const hasStars = [...scene.marks.values()].flat().includes("star");
  const drawn = shapes.map(({ colour, from, to }) =>
    to === from
      ? placed(centre(from), svg`<circle cx="50" cy="50" r="47"/>`, `shape ring ${colour}`)
      : arrow(`shape ${colour}`, [from, to]),
  );
  const worth = values.map(([cell, word]) => {
    const disc = isSquares ? nothing : svg`<circle cx="50" cy="50" r="50"/>`;
    return placed(
      centre(cell),
      [disc, label(word, "")],
      `value ${bestMoves.includes(cell) ? "best" : ""}`,
    );
  });
  const margin = scene.hasCoordinates && game.look !== "xiangqi" && size > LARGEST_SMALL ? 100 : 0;
  const viewBox = [-margin, -margin, ...look.frame(size).map((length) => length + margin)];
  return html`<svg class="picture ${game.look} ${viewOnly ? "diagram" : ""}" viewBox=${viewBox.join(" ")} aria-hidden="true">
    ${margin ? coordinates(scene) : nothing}
    ${isSquares ? marks : nothing}
    ${guard([look, size, labels], () => look.lines(size, labels))}
    ${named.map((cell) =>
      placed(
        centre(cell),
        svg`<text class="cell-name" x="9" y="${7 + 3 * size}" font-size=${2.6 * size}>${cell}</text>`,
      ),
    )}
    ${viewOnly || hasStars ? nothing : arrow("last-move", scene.last, [0, 50], 1)}
    ${arrow("best-moves", scene.pending ? game.cellsOf(scene.pending) : [], [46, 50], 1)}
    ${pieces(scene, lifted)}${proof(scene)}${isSquares ? nothing : marks}${worth}
    <g class="best-moves">${bestMoves.map((move) => arrow("", game.cellsOf(move)))}</g>${drawn}
    ${lifted && placed(lifted.point, look.piece(scene.pieces.get(lifted.cell) ?? ""))}
  </svg>`;
}

/** @param {Scene} scene A board on the page has rulers instead, which stay in view as it pans. */
function coordinates(scene) {
  const { columns, rows } = lineNames(scene);
  return [
    columns.map((name, at) => placed([100 * at + 50, -50], label(name, "coordinate"))),
    rows.map((name, at) => placed([-50, 100 * at + 50], label(name, "coordinate"))),
  ];
}

/** @type {(scene: Scene, cell: string, kind: string) => unknown} */
function mark({ game, size, isFlipped, pieces, isNumbered, onEdit }, cell, kind) {
  const [x, y] = LOOKS[game.look].centre(cell, isFlipped);
  const aims = kind === "selected" && game.look === "stones" && !onEdit;
  const isDot = game.piecesMove ? !pieces.has(cell) : game.look === "stones" && !isNumbered;
  if (kind === "star") return placed([x, y], star(pieces.has(cell) ? "on-piece" : ""));
  const shape =
    kind === "forbidden"
      ? svg`<path class="mark forbidden" d="M28 28l44 44m0-44l-44 44"/>`
      : svg`<rect class="mark ${kind} ${isDot ? "dot" : ""}" x="2" y="2" width="96" height="96"
        rx=${game.look === "squares" ? 4 : 48}/>`;
  const crosshair = svg`<path class="crosshair" d="M${x} 0V${100 * size}M0 ${y}H${100 * size}"/>`;
  return [aims ? crosshair : nothing, placed([x, y], shape)];
}

/** @type {(scene: Scene, lifted?: Lifted) => unknown} */
function pieces(
  { game, pieces, moves, isFlipped, isNumbered, pending, selected, movable, mover },
  lifted,
) {
  const look = LOOKS[game.look];
  const numbers = new Map(
    isNumbered && game.look === "stones" ? moves.map(({ move }, at) => [move, at + 1]) : [],
  );
  const [from, to = from] = pending ? game.cellsOf(pending) : [game.piecesMove ? "" : selected];
  const ghost = game.piecesMove ? pieces.get(from) : game.emblem(movable?.side ?? mover);
  /** @param {[string, string]} piece */
  const draw = ([cell, letter]) => {
    const [x, y] = look.centre(cell, isFlipped);
    const isFaint = cell === lifted?.cell || (game.piecesMove && (cell === from || cell === to));
    return svg`<g data-at=${cell} class=${isFaint ? "faint" : ""} transform="translate(${x - 50} ${y - 50})">${look.piece(letter)}${numbers.has(cell) ? label(numbers.get(cell) ?? "", `number on-${letter}`) : nothing}</g>`;
  };
  const hasGhost = to && ghost && (game.piecesMove || !pieces.has(to));
  return svg`${repeat(pieces, ([cell]) => cell, draw)}${hasGhost ? placed(look.centre(to, isFlipped), look.piece(ghost), "ghost") : nothing}`;
}

/** @param {Scene} scene */
function proof({ game, proof = [], moves, mover, isNumbered }) {
  const look = LOOKS[game.look];
  return (game.look === "stones" ? proof : []).map((cell, index) => {
    const letter = (index % 2 === 0) === (mover === "x") ? "X" : "O";
    const number = label(index + 1 + (isNumbered ? moves.length : 0), `number on-${letter}`);
    return placed(look.centre(cell), [look.piece(letter), number], "proof");
  });
}
