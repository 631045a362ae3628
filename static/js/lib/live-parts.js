/** Keeps parts of a page as the server would draw them now. A part is known by its id. */

import { parsePage } from "./dom.js";
import { getText } from "./http.js";
import { guardLayoutShift } from "./taps.js";

const RETRY_AFTER = 3000;

/** @param {Element | null} control */
const targetOf = (control) =>
  control?.getAttribute("href") ??
  [
    control?.closest("form")?.getAttribute("action"),
    control?.getAttribute("value"),
    control?.closest("details")?.id,
  ].join(" ");

/**
 * @param {Element} part
 * @param {Element} fresh
 */
function replace(part, fresh) {
  const focused = part.contains(document.activeElement) && targetOf(document.activeElement);
  for (const { id } of part.querySelectorAll("details[id][open]"))
    fresh.querySelector(`#${id}`)?.setAttribute("open", "");
  guardLayoutShift(() => {
    part.replaceChildren(...fresh.childNodes);
    part.toggleAttribute("hidden", fresh.hasAttribute("hidden"));
  });
  const heir = [...part.querySelectorAll("a, button")].find((each) => focused === targetOf(each));
  if (heir instanceof HTMLElement) heir.focus();
}

/**
 * @param {string} address
 * @param {(page: DocumentFragment) => Iterable<Element>} partsOf
 * @param {number} minInterval The least time between two requests.
 * @param {() => void} [onGone] The visitor may no longer see the page.
 * @returns {() => void} It asks for a refresh.
 */
export function liveParts(address, partsOf, minInterval, onGone) {
  /** @type {Map<string, string>} The markup of each part as it was last fetched. */
  const shown = new Map();
  let isFetching = false;
  let isStale = false;

  /** @param {Element} fresh */
  function update(fresh) {
    const part = document.getElementById(fresh.id);
    if (!part || shown.get(fresh.id) === fresh.innerHTML) return;
    // A list that is open would close under the finger.
    if (part.querySelector("select:focus")) isStale = true;
    else {
      shown.set(fresh.id, fresh.innerHTML);
      replace(part, fresh);
    }
  }

  async function refresh() {
    isStale = true;
    if (isFetching || document.hidden) return;
    isFetching = true;
    isStale = false;
    const { response, text } = await getText(address, "*/*");
    if ([403, 404].includes(response?.status ?? 0)) onGone?.();
    const html = response?.ok ? (text ?? null) : null;
    if (html !== null) for (const fresh of [...partsOf(parsePage(html))]) update(fresh);
    setTimeout(
      () => {
        isFetching = false;
        if (isStale || html === null) refresh();
      },
      html === null ? RETRY_AFTER : minInterval,
    );
  }

  document.addEventListener("visibilitychange", refresh);
  return refresh;
}
