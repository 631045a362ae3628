/** Arrows and circles are kept in a move's comment, as in PGN: `[%cal Gh2e2][%csl Re4]`. */

import { gameOf, sizeOf } from "../games/games.js";

/** @import { Setup } from "../games/games.js" */
/** @typedef {{colour: string, from: string, to: string}} Shape A circle ends where it begins. */

const COMMAND = /\s?\[%c(?:al|sl) [^\]]*\]/g;
const SHAPE = /([GRBY])([a-z]+\d+)([a-z]+\d+)?/g;

/** @param {string} [comment] */
const commandsIn = (comment = "") => (comment.match(COMMAND) ?? []).join("").trim();

/** @param {string} [comment] Files that came through a web page have its spaces spelt out. */
export const wordsIn = (comment = "") =>
  comment.replace(COMMAND, "").replaceAll("&nbsp;", " ").replace(/\r\n?/g, "\n");

/** @type {(words: string, commands: string) => string} */
const joined = (words, commands) => [words, commands].filter(Boolean).join(" ");

/** @type {(comment: string | undefined, words: string) => string} */
export const withWords = (comment, words) => joined(words, commandsIn(comment));

/** @type {(setup: Setup, comment?: string) => Shape[]} Those that are off the board are left out. */
export function shapesIn(setup, comment) {
  const found = [...commandsIn(comment).matchAll(SHAPE)];
  const { rows, coordinate } = gameOf(setup);
  const size = sizeOf(setup);
  const cells = new Map(
    (found.length ? rows(size).flat() : []).map((cell) => [coordinate(cell, size), cell]),
  );
  return found
    .map(([, colour, from, to = from]) => ({
      colour,
      from: cells.get(from) ?? "",
      to: cells.get(to) ?? "",
    }))
    .filter(({ from, to }) => from && to);
}

/** @type {(setup: Setup, comment: string | undefined, shapes: Shape[]) => string} */
export function withShapes(setup, comment, shapes) {
  /** @param {string} cell */
  const name = (cell) => gameOf(setup).coordinate(cell, sizeOf(setup));
  const circles = shapes.flatMap(({ colour, from, to }) =>
    from === to ? colour + name(from) : [],
  );
  const arrows = shapes.flatMap(({ colour, from, to }) =>
    from === to ? [] : colour + name(from) + name(to),
  );
  const commands = (circles[0] ? `[%csl ${circles}]` : "") + (arrows[0] ? `[%cal ${arrows}]` : "");
  return joined((comment ?? "").replace(COMMAND, ""), commands);
}

/** @type {(shapes: Shape[], drawn: Shape) => Shape[]} The same shape again rubs it out. */
export function toggled(shapes, drawn) {
  const same = shapes.find(({ from, to }) => from === drawn.from && to === drawn.to);
  return [
    ...shapes.filter((each) => each !== same),
    ...(same?.colour === drawn.colour ? [] : [drawn]),
  ];
}

/** @type {(setup: Setup, move: string | undefined, colour: string) => Shape[]} A stone gets a ring. */
export function arrowFor(setup, move, colour) {
  const [from, to = from] = move ? gameOf(setup).cellsOf(move) : [];
  return from ? [{ colour, from, to }] : [];
}

/** @type {(cells: string[]) => Shape[]} */
export const ringsOn = (cells) => cells.map((cell) => ({ colour: "Y", from: cell, to: cell }));
