/** The whole of the open item, or of the book, as a file; and the board as a picture. */

import { gameOf, setupOf } from "../games/games.js";
import { make } from "../lib/dom.js";
import { lineOf } from "../tree/nodes.js";
import { shapesIn } from "../tree/shapes.js";
import { toPng, withShapesDrawn } from "./picture.js";
import { exported } from "./reading.js";
import { titleOf } from "./words.js";

/** @param {import("../games/games.js").Setup[]} items */
export const suffixOf = (items) =>
  items.some((each) => gameOf(each).fileSuffix === "pgn") ? "pgn" : "txt";

/** @type {(file: Blob, name: string) => void} */
function save(file, name) {
  const href = URL.createObjectURL(file);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(workspace: import("./workspace.js").Workspace, kind: string) => Promise<void>} */
export async function download({ item, items, played, at, draft }, kind) {
  const chosen = item ? [item] : items;
  const name = (item?.title || draft?.book.title || titleOf(chosen[0])).slice(0, 60);
  if (kind === "picture" && item) {
    const shown = { ...setupOf(item), nodes: lineOf(played.map(({ move }) => ({ move }))) };
    const plain = await (await exported([shown], { kind, flipped: Boolean(at.isFlipped) })).text();
    const svg = withShapesDrawn(plain, shapesIn(item, item.nodes[at.node]?.comment));
    const png = await toPng(svg).catch(() => null);
    return png ? save(png, `${name}.png`) : save(new Blob([svg]), `${name}.svg`);
  }
  const file = await (await exported(chosen, { kind })).arrayBuffer();
  save(
    new Blob([file], { type: "application/octet-stream" }),
    `${name}.${gameOf(chosen[0]).otherFormats.includes(kind) ? kind : suffixOf(chosen)}`,
  );
}
