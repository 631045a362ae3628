/** @typedef {Record<string, string>} Spelling A move by notation, or under "any". */
/** @typedef {Record<string, string>} Renderings A sentence by language, and perhaps by notation. */

/** @returns {string} A key of a move's spellings, or "iccs" for its plain name. */
export function notation() {
  const { dataset, lang } = document.documentElement;
  const chosen = dataset.notation ?? "auto";
  if (chosen === "chinese" || (chosen === "auto" && lang !== "en")) {
    return lang === "zh-Hant" ? "zh-Hant" : "zh-Hans";
  }
  return chosen === "auto" ? "wxf" : chosen;
}

/**
 * @param {string} move
 * @param {Spelling} [spelling]
 */
export function spell(move, spelling) {
  return spelling?.[notation()] ?? spelling?.any ?? move;
}

/** @param {Renderings} renderings */
export function say(renderings) {
  const { lang } = document.documentElement;
  return renderings[`${lang} ${notation()}`] ?? renderings[lang] ?? "";
}
