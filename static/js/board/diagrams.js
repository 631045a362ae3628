/** Small pictures of positions, for lists and for print. */

import { find, make, makeSvg } from "../lib/dom.js";
import { drawGrid } from "./five.js";
import { gameOf } from "./games.js";
import { pointAt } from "./xiangqi.js";

/** @typedef {import("./board.js").Pieces} Pieces */

/** Copied into the page: printing does not wait for a picture that is in another file. */
export async function loadDiagramShapes() {
  const shapes = find("#diagram-shapes");
  for (const sheet of ["xiangqi", "pictograms"]) {
    const file = await fetch(new URL(`../../img/${sheet}.svg`, import.meta.url));
    const picture = new DOMParser().parseFromString(await file.text(), "image/svg+xml");
    for (const shape of picture.querySelectorAll('g[id]:not([id^="labels"])')) {
      shape.id = `diagram-${shape.id}`;
      shapes.append(shape);
    }
  }
}

/**
 * @param {string} id
 * @param {string} [kind]
 */
const shape = (id, kind = "") => makeSvg("use", { href: `#diagram-${id}`, class: kind });

/**
 * @param {number} width
 * @param {number} height
 * @param {string} kind
 * @param {Node[]} parts
 */
function picture(width, height, kind, parts) {
  const frame = { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" };
  return makeSvg("svg", { ...frame, class: `picture diagram ${kind}` }, ...parts);
}

/** @param {Pieces} pieces */
function xiangqi(pieces) {
  const discs = [...pieces].map(([name, letter]) => {
    const [x, y] = pointAt(name);
    const side = letter < "a" ? "red" : "black";
    return makeSvg(
      "g",
      { class: `piece ${side}`, transform: `translate(${x - 50} ${y - 50})` },
      makeSvg("circle", { class: "disc", cx: "50", cy: "50", r: "46" }),
      shape(`piece-${letter}`, "character"),
      shape(letter.toLowerCase(), "pictogram"),
    );
  });
  return picture(948, 1072, "", [shape("lines"), ...discs]);
}

/**
 * @param {Pieces} pieces
 * @param {string} start
 */
function tictactoe(pieces, start) {
  const side = 100 * start.split("/").length;
  const paths = { rules: "", x: "", o: "" };
  for (let at = 100; at < side; at += 100) paths.rules += `M${at} 0V${side}M0 ${at}H${side}`;
  for (const [name, mark] of pieces) {
    const [y, x] = name.split(",").map((index) => 100 * Number(index));
    if (mark === "X") paths.x += `M${x + 26} ${y + 26}l48 48m0-48l-48 48`;
    else paths.o += `M${x + 23} ${y + 50}a27 27 0 1054 0a27 27 0 10-54 0`;
  }
  const parts = Object.entries(paths).map(([kind, d]) => makeSvg("path", { class: kind, d }));
  return picture(side, side, "marks", parts);
}

/**
 * @param {Pieces} pieces
 * @param {string} start
 */
function five(pieces, start) {
  const size = start.split("/").length;
  const stones = [...pieces].map(([name, mark]) => {
    const [cy, cx] = name.split(",").map((index) => String(100 * Number(index) + 50));
    return makeSvg("circle", { class: `stone-${mark}`, cx, cy, r: "46" });
  });
  return picture(100 * size, 100 * size, "stones", [...drawGrid(size), ...stones]);
}

/**
 * @param {import("./games.js").Setup} record
 * @param {Pieces | null} pieces None for a game with no board, whose first rows are shown as text.
 */
export function diagram(record, pieces) {
  const { start } = record;
  if (pieces && record.game === "xiangqi") return xiangqi(pieces);
  if (pieces) return (gameOf(record).hasStones ? five : tictactoe)(pieces, start);
  const rows = start.split("/", 10).map((row) => row.slice(0, 14));
  return make("pre", { class: "picture diagram", "aria-hidden": "true" }, rows.join("\n") || "?");
}
