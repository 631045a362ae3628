/**
 * Stops taps that were not meant, on every page: the second half of a double tap, whatever has
 * come under it, and any tap on an `aria-disabled` control. `data-repeat` allows quick repeats.
 */

import { thisTab } from "./storage.js";
import { classifyTap, WITHIN_MS } from "./tap-filter.js";

/** @typedef {import("./tap-filter.js").Tap} Tap */

const CONTROLS = "a, button, summary";
/** @type {Tap | null} */
let last = thisTab.get("last-tap");
/** @type {Tap | null} */
let current = null;
let kind = "single";
/** @type {WeakMap<Element, number>} When each control last moved. */
const movedAt = new WeakMap();

/** @param {Event} event Its own time, which a busy page cannot delay, and the next page shares. */
const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);

/**
 * @param {Event} event
 * @param {string} selector
 */
const closest = ({ target }, selector) => target instanceof Element && target.closest(selector);

/** Whether the click being handled closely follows another on the same `data-repeat` element. */
export function isRepeatTap() {
  return kind === "repeat";
}

/**
 * Change the page. A control that this puts where another was ignores taps for a moment.
 * @param {() => void} change
 */
export function guardLayoutShift(change) {
  const placeOf = (/** @type {Element} */ control) => {
    const leadsTo = control.getAttribute("href") ?? control.closest("form")?.action;
    return `${leadsTo} ${Math.round(control.getBoundingClientRect().top)}`;
  };
  const before = new Set([...document.querySelectorAll(CONTROLS)].map(placeOf));
  change();
  for (const control of document.querySelectorAll(CONTROLS)) {
    if (!before.has(placeOf(control))) movedAt.set(control, Date.now());
  }
}

/** @param {PointerEvent} event Not the click, because one tap on a label makes two clicks. */
function onPointerDown(event) {
  const group = closest(event, "[data-repeat]");
  current = { at: timeOf(event), x: event.clientX, y: event.clientY, group };
  const control = closest(event, CONTROLS);
  const hasMoved = control && current.at - (movedAt.get(control) ?? -Infinity) < WITHIN_MS;
  kind = hasMoved ? "ignored" : classifyTap(current, last);
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (!event.detail) kind = "single"; // From a key or a screen reader.
  if (kind === "ignored" || closest(event, '[aria-disabled="true"]')) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.detail && current) {
    last = { ...current, at: timeOf(event) };
    thisTab.set("last-tap", { ...last, group: null });
  }
}

export function guardTaps() {
  addEventListener("pointerdown", onPointerDown, { capture: true });
  addEventListener("click", onClick, { capture: true });
}
