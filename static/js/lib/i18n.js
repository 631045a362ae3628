/**
 * Translate a text. The server sends the catalogue for the page's language, made from these calls.
 * @param {string} text
 * @param {Record<string, string | number>} [params]
 */
export function t(text, params = {}) {
  /** @type {string} */
  const template = Reflect.get(globalThis, "qipanMessages")?.[text] ?? text;
  return template.replace(/\{(\w+)\}/g, (_, name) => String(params[name]));
}
