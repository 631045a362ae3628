/** @typedef {Record<string, string>} Renderings A sentence by language, and perhaps by notation. */

/** @type {{lang: string, dataset: DOMStringMap}} Node has no page, and speaks English. */
const root = globalThis.document?.documentElement ?? { lang: "en", dataset: {} };

/** @returns {string} A key of a move's spellings, or "iccs" for its plain name. */
export function notation() {
  const chosen = root.dataset.notation ?? "auto";
  if (chosen === "chinese" || (chosen === "auto" && root.lang !== "en")) {
    return root.lang === "zh-Hant" ? "zh-Hant" : "zh-Hans";
  }
  return chosen === "auto" ? "wxf" : chosen;
}

/** @param {import("../games/games.js").Move} move */
export const spell = ({ move, spelling }) => spelling?.[notation()] ?? spelling?.any ?? move;

/** @param {Renderings} renderings */
export const say = (renderings) =>
  renderings[`${root.lang} ${notation()}`] ?? renderings[root.lang] ?? "";

/** @param {(string | undefined)[]} parts Chinese puts no space after a full stop. */
export const sentences = (parts) =>
  parts
    .filter(Boolean)
    .join(" ")
    .replace(/([。！？]) /g, "$1");
