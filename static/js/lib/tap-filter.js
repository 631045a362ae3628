/** Tells the second half of a double tap from a tap that was meant. */

export const WITHIN_MS = 450;
const WITHIN_PIXELS = 28;

/**
 * @typedef {object} Tap
 * @property {number} at In milliseconds.
 * @property {number} x
 * @property {number} y
 * @property {unknown} [group] What was tapped, if it is made to be tapped again and again.
 */

/**
 * @param {Tap} tap
 * @param {Tap | null} last The last tap that counted, perhaps on the page before.
 * @returns {"single" | "repeat" | "ignored"} A repeat is a quick second tap on the same group.
 */
export function classifyTap({ at, x, y, group }, last) {
  if (!last || at < last.at || at - last.at > WITHIN_MS) return "single";
  if (Math.hypot(x - last.x, y - last.y) > WITHIN_PIXELS) return "single";
  return group && group === last.group ? "repeat" : "ignored";
}
