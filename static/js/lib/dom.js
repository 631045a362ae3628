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

/**
 * @param {string} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children Strings become text, never markup.
 */
export function make(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string>} [attributes]
 * @param {Node[]} children
 */
export function makeSvg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {string} sheet A file in img/.
 * @param {string} id
 * @param {Record<string, string>} [attributes]
 */
export function sprite(sheet, id, attributes = {}) {
  const href = new URL(`../../img/${sheet}.svg#${id}`, import.meta.url).href;
  return makeSvg("use", { href, ...attributes });
}

/** @param {string} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return makeSvg("svg", attributes, sprite("icons", name));
}

/**
 * @param {Node | string} content
 * @param {() => void} act
 * @param {Record<string, string>} [attributes]
 */
export function button(content, act, attributes = {}) {
  const made = make("button", { type: "button", class: "button small", ...attributes }, content);
  made.addEventListener("click", act);
  return made;
}

/**
 * Rewriting the same text would make a screen reader say it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Tell a screen reader.
 * @param {string} text
 */
export function announce(text) {
  const log = find("#announcer");
  log.append(make("p", {}, text));
  if (log.childElementCount > 4) log.firstElementChild?.remove();
}

/**
 * Parse markup that this site's own templates made.
 * @param {string} html
 */
export function parsePage(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/**
 * @param {string} selector
 * @param {ParentNode} [root]
 */
export function embeddedJson(selector, root = document) {
  return JSON.parse(find(selector, root).textContent ?? "");
}

/**
 * Handle a form of one field, which is emptied if `take` says that it took the text.
 * @param {string} selector
 * @param {(text: string) => boolean | Promise<boolean>} take
 */
export function onLineEntered(selector, take) {
  const form = find(selector);
  /** @type {HTMLInputElement} */
  const input = find("input", form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = input.value;
    if (!text.trim()) return;
    const taken = await take(text.trim());
    if (taken && input.value === text) input.value = "";
  });
}

/**
 * Submit a form as its button would. Safari has no `requestSubmit` before 16.
 * @param {HTMLFormElement} form
 */
export function submit(form) {
  find("button", form).click();
}

/** @type {WeakMap<Element, unknown[]>} */
const drawnFrom = new WeakMap();

/**
 * Fill an element anew only if what it shows has changed, so that no button goes from under a finger.
 * @param {HTMLElement} element
 * @param {unknown[]} sources
 * @param {() => (Node | string | false | undefined)[]} build
 */
export function refill(element, sources, build) {
  const last = drawnFrom.get(element);
  if (last?.length === sources.length && last.every((each, at) => each === sources[at])) return;
  drawnFrom.set(element, sources);
  const buttons = () => [...element.querySelectorAll("button")];
  const focused = buttons().findIndex((each) => each.matches(":focus"));
  element.replaceChildren(...build().flatMap((child) => child || []));
  if (focused >= 0) (buttons()[focused] ?? buttons().at(-1))?.focus({ preventScroll: true });
}

/**
 * @param {string} selector
 * @param {() => void} act
 */
export function onClick(selector, act) {
  find(selector).addEventListener("click", act);
}

/**
 * Unlike `disabled`, this keeps the focus. `lib/taps.js` stops the clicks.
 * @param {Element} control
 * @param {unknown} isEnabled
 */
export function enable(control, isEnabled) {
  control.setAttribute("aria-disabled", String(!isEnabled));
}
