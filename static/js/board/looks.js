/** The lines and pieces of each kind of board. A cell is a square of 100. */

import { html, svg } from "../../vendor/lit-html.js";
import { rowAndColumn } from "../games/tictactoe.js";
import { FILES, sideOf } from "../games/xiangqi.js";
import { parsePage } from "../lib/dom.js";

/**
 * @typedef {object} Look
 * @property {(size: number) => number[]} frame Its width and height.
 * @property {(cell: string, isFlipped?: boolean) => number[]} centre
 * @property {(size: number, labels: string) => unknown} lines
 * @property {(letter: string) => unknown} piece
 */

export const LARGEST_SMALL = 6;
/** @type {Promise<unknown> | undefined} */
let loading;

/** Copied into the page, because printing does not wait for a picture that is in another file. */
async function loadShapes() {
  const shapes = parsePage('<svg class="unseen" aria-hidden="true"><defs/></svg>');
  const files = ["xiangqi", "pictograms"].map(async (name) =>
    (await fetch(new URL(`../../img/${name}.svg`, import.meta.url))).text(),
  );
  const text = (await Promise.all(files)).join("").replaceAll(' id="', ' id="shape-');
  shapes.querySelector("defs")?.append(parsePage(text));
  document.body.append(shapes);
}

/** @type {(id: string, kind?: string) => unknown} */
function shape(id, kind = "") {
  loading ??= loadShapes().catch(() => setTimeout(() => (loading = undefined), 2000));
  return svg`<use class=${kind} href="#shape-${id}"/>`;
}

/** @type {(size: number, first: number, line: (at: number) => string) => string} */
const ruled = (size, first, line) =>
  Array.from({ length: size - Number(first === 100) }, (_, n) => line(first + 100 * n)).join("");

/** @type {Look} */
const squares = {
  frame: (size) => [100 * size, 100 * size],
  centre: (cell) =>
    rowAndColumn(cell)
      .map((index) => 100 * index + 50)
      .reverse(),
  lines(size) {
    const rules = ruled(size, 100, (at) => `M${at} 0V${100 * size}M0 ${at}H${100 * size}`);
    return svg`<path class="rules" d=${rules}/>`;
  },
  piece: (letter) =>
    letter === "X"
      ? svg`<path class="x" d="M27 27l46 46m0-46l-46 46"/>`
      : svg`<circle class="o" cx="50" cy="50" r="25"/>`,
};

/** @type {Look} */
const stones = {
  ...squares,
  lines(size) {
    const last = 100 * size - 50;
    const near = size > 11 ? 350 : 250;
    const places = [near, 100 * size - near];
    const stars = places.flatMap((x) => places.map((y) => `M${x} ${y}h.1`));
    if (size % 2) stars.push(`M${50 * size} ${50 * size}h.1`);
    const lines = ruled(size, 50, (at) => `M${at} 50V${last}M50 ${at}H${last}`);
    return svg`<path class="grid-lines" d=${lines}/><path class="star-points" d=${stars.join("")}/>`;
  },
  piece: (letter) =>
    svg`<circle class="stone-${letter}" cx="50" cy="50" r="45"/><path class="shine" d="M24 44a27 27 0 0120-20"/>`,
};

/** @type {Look} */
const xiangqi = {
  frame: () => [948, 1072],
  centre(cell, isFlipped) {
    const column = FILES.indexOf(cell[0]);
    const row = 9 - Number(cell[1]);
    return [74 + 100 * (isFlipped ? 8 - column : column), 86 + 100 * (isFlipped ? 9 - row : row)];
  },
  lines: (_, labels) => [shape("lines"), labels && shape(`labels-${labels}`)],
  piece: (letter) => svg`<circle class="shadow" cx="50" cy="53" r="45"/>
    <g class="piece ${sideOf(letter)}">
      <circle class="disc" cx="50" cy="50" r="45"/><circle class="rim" cx="50" cy="50" r="39"/>
      ${shape(`piece-${letter}`, "character")}${shape(letter.toLowerCase(), "pictogram")}
    </g>`,
};

export const LOOKS = { squares, stones, xiangqi };

/** @type {(game: import("../games/games.js").Game, letter: string) => unknown} */
export const pieceIcon = ({ look }, letter) =>
  html`<svg class="piece-icon" viewBox="0 0 100 100" aria-hidden="true">${LOOKS[look].piece(letter)}</svg>`;
