/** The whole of the open item, or of the book, as a file; and the board as a picture. */

import { gameOf, setupOf } from "../board/games.js";
import { find, make, setText } from "../lib/dom.js";
import { clearFailures, showFailure } from "../lib/forms.js";
import { post } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { notation } from "../lib/notation.js";
import { forServer } from "../tree/book.js";
import { toPng } from "./picture.js";
import { titleOf } from "./words.js";

/** @typedef {import("./workspace.js").Workspace} Workspace */

/** @param {object} asked */
export const exported = (asked) => post("/check/export", asked, { onBusy: () => {}, large: true });

/**
 * @param {Blob} file
 * @param {string} name
 */
function save(file, name) {
  const href = URL.createObjectURL(file);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {Workspace} workspace
 * @param {string} kind
 */
async function download({ item, items, played, at, draft }, kind) {
  const chosen = item ? [item] : items;
  const name = (item?.title || draft?.book.title || titleOf(chosen[0])).slice(0, 60);
  if (kind === "picture" && item) {
    const nodes = [{ move: "" }, ...played].map(({ move }, index) => ({ parent: index - 1, move }));
    const shown = { ...setupOf(item), nodes };
    const svg = await (
      await exported({ items: [shown], kind, flipped: Boolean(at.isFlipped) })
    ).text();
    const png = await toPng(svg).catch(() => null);
    return png ? save(png, `${name}.png`) : save(new Blob([svg]), `${name}.svg`);
  }
  const file = await (await exported({ items: chosen.map(forServer), kind })).arrayBuffer();
  const usual = chosen.some(({ game }) => game === "xiangqi") ? "pgn" : "txt";
  const suffix = kind === "sgf" ? kind : usual;
  save(new Blob([file], { type: "application/octet-stream" }), `${name}.${suffix}`);
}

/** @param {Workspace} workspace */
export function enableDownloads(workspace) {
  for (const each of document.querySelectorAll("[data-download]")) {
    each.addEventListener("click", () => {
      clearFailures();
      const kind = each.getAttribute("data-download") ?? "";
      download(workspace, kind).catch((error) => showFailure(each.parentElement ?? each, error));
    });
  }
}

/** @param {import("../tree/book.js").Item} item */
export function drawDownloads(item) {
  const { game, nodes } = item;
  find('#downloads [data-download="sgf"]').hidden = !gameOf(item)?.hasStones;
  const [isPgn, inNotation] = [game === "xiangqi", find('#downloads [data-download="notation"]')];
  setText(find('#downloads [data-download="text"] span'), isPgn ? t("PGN") : t("Text"));
  inNotation.hidden = !isPgn || nodes.length < 2 || notation() === "iccs";
  const name = notation() === "wxf" ? "WXF" : t("Chinese");
  setText(find("span", inNotation), t("PGN in {notation}", { notation: name }));
}
