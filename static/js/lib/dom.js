/**
 * An element that the page is known to have.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function find(selector, root = document) {
  const found = root.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (found);
}

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, fields: object) => HTMLElementTagNameMap[Tag]} */
export const make = (tag, fields) => Object.assign(document.createElement(tag), fields);

/** @param {string} text For a screen reader. */
export function announce(text) {
  const log = find("#announcer");
  log.append(make("p", { textContent: text }));
  if (log.childElementCount > 4) log.firstElementChild?.remove();
}

/** @param {string} markup That this site's own server made. */
export const parsePage = (markup) => make("template", { innerHTML: markup }).content;

/** @param {string} selector */
export const embeddedJson = (selector) => JSON.parse(find(selector).textContent ?? "");
