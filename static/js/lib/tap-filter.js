/** Tells the second half of a double tap from a tap that was meant. */

const WITHIN_MS = 450;
const WITHIN_PIXELS = 28;

/**
 * @typedef {object} Tap
 * @property {number} at In milliseconds.
 * @property {number} x
 * @property {number} y
 * @property {unknown} [group] What was tapped, if it is made to be tapped again and again.
 */

export class TapFilter {
  #shift = { until: 0, top: 0 };

  /** @param {Tap | null} last The last tap that counted, perhaps on the page before. */
  constructor(last = null) {
    this.last = last;
  }

  /**
   * @param {Tap} tap
   * @returns {"first" | "second" | "stray"} A second tap is on the same group; a stray one is not.
   */
  classify({ at, x, y, group }) {
    const { last } = this;
    if (at < this.#shift.until && y >= this.#shift.top) return "stray";
    if (!last || at < last.at || at - last.at > WITHIN_MS) return "first";
    if (Math.hypot(x - last.x, y - last.y) > WITHIN_PIXELS) return "first";
    return group && group === last.group ? "second" : "stray";
  }

  /**
   * @param {number} at When the page moved under the finger.
   * @param {number} top Nothing moved above this.
   */
  layoutShifted(at, top) {
    this.#shift = { until: at + WITHIN_MS, top };
  }
}
