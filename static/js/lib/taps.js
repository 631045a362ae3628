/**
 * Stops taps that were not meant, on every page: the second half of a double tap, whatever has
 * come under it, and any tap on an `aria-disabled` control. `data-repeat` allows quick repeats.
 */

import { thisTab } from "./storage.js";
import { TapFilter } from "./tap-filter.js";

const filter = new TapFilter(thisTab.get("last-tap"));
/** @type {import("./tap-filter.js").Tap | null} */
let current = null;
let kind = "first";

/** @param {Event} event Its own time, which a busy page cannot delay, and the next page shares. */
const timeOf = (event) => performance.timeOrigin + event.timeStamp;

/**
 * @param {Event} event
 * @param {string} selector
 */
const closest = ({ target }, selector) => target instanceof Element && target.closest(selector);

/** Whether the click being handled closely follows another on the same `data-repeat` element. */
export function isSecondTap() {
  return kind === "second";
}

/** @param {Element} changed It has moved whatever is in it or below it. */
export function ignoreTapsAfterLayoutShift(changed) {
  filter.layoutShifted(
    performance.timeOrigin + performance.now(),
    changed.getBoundingClientRect().top,
  );
}

/** @param {PointerEvent} event Not the click, because one tap on a label makes two clicks. */
function onPointerDown(event) {
  const group = closest(event, "[data-repeat]");
  current = { at: timeOf(event), x: event.clientX, y: event.clientY, group };
  kind = filter.classify(current);
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (!event.detail) kind = "first"; // From a key or a screen reader.
  if (kind === "stray" || closest(event, '[aria-disabled="true"]')) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.detail && current) {
    filter.last = { ...current, at: timeOf(event) };
    thisTab.set("last-tap", { ...filter.last, group: null });
  }
}

export function guardTaps() {
  addEventListener("pointerdown", onPointerDown, { capture: true });
  addEventListener("click", onClick, { capture: true });
}
