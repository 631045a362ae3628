import { find } from "../lib/dom.js";
import { DRAG_THRESHOLD } from "./dragging.js";

const SMALLEST_AT_FIRST = 20;
const ALWAYS_WHOLE = 20; // A board of up to so many lines is first shown whole.
const COMFORTABLE = 36;
const LARGEST = 80;

/** Pans and zooms a big board. A finger pans by the browser's own scrolling, which never clicks. */
export class Viewport {
  #frame = 0;

  /**
   * @param {HTMLElement} scroller
   * @param {number} size
   */
  constructor(scroller, size) {
    this.scroller = scroller;
    this.size = size;
    this.cells = find(".cells", scroller);
    const fits = scroller.clientWidth / size >= SMALLEST_AT_FIRST;
    if (!fits && size > ALWAYS_WHOLE) this.#setCell(COMFORTABLE);
    this.centre(null);
    this.#panByMouse();
    this.#zoomByGesture();
  }

  get #cell() {
    return this.cells.getBoundingClientRect().width / this.size;
  }

  /** The width of the rulers, which cover the view's top and left edges. */
  get #ruler() {
    return this.scroller.scrollWidth - this.cells.offsetWidth;
  }

  /** @param {number} pixels */
  #setCell(pixels) {
    this.scroller.style.setProperty("--zoom", `${Math.min(pixels, LARGEST)}px`);
  }

  /**
   * @param {number} factor
   * @param {{clientX: number, clientY: number}} [focus] The point that stays put.
   */
  zoom(factor, focus) {
    const { scroller } = this;
    const box = scroller.getBoundingClientRect();
    const x = (focus ? focus.clientX - box.left : box.width / 2) - this.#ruler;
    const y = (focus ? focus.clientY - box.top : box.height / 2) - this.#ruler;
    const { scrollLeft, scrollTop } = scroller;
    const before = this.#cell;
    this.#setCell(before * factor);
    const grown = this.#cell / before;
    scroller.scrollTo((scrollLeft + x) * grown - x, (scrollTop + y) * grown - y);
  }

  /** @param {HTMLElement | null} cell With none, the middle of the board. */
  centre(cell) {
    const target = (cell ?? this.cells).getBoundingClientRect();
    const view = this.scroller.getBoundingClientRect();
    this.scroller.scrollBy(
      (target.left + target.right - view.left - view.right) / 2,
      (target.top + target.bottom - view.top - view.bottom) / 2,
    );
  }

  /** @param {HTMLElement | null} cell It is brought into view if it is outside. */
  reveal(cell) {
    cancelAnimationFrame(this.#frame); // Measuring forces a layout, so it is done once a frame.
    this.#frame = requestAnimationFrame(() => cell && this.#bringIntoView(cell));
  }

  /** @param {HTMLElement} cell */
  #bringIntoView(cell) {
    const box = cell.getBoundingClientRect();
    const view = this.scroller.getBoundingClientRect();
    const edge = this.#ruler - 1;
    const beside = box.left < view.left + edge || box.right > view.right + 1;
    if (beside || box.top < view.top + edge || box.bottom > view.bottom + 1) this.centre(cell);
  }

  #panByMouse() {
    const { scroller } = this;
    let from = { x: 0, y: 0, left: 0, top: 0 };
    let panned = false;
    scroller.addEventListener("pointerdown", (event) => {
      from = {
        x: event.clientX,
        y: event.clientY,
        left: scroller.scrollLeft,
        top: scroller.scrollTop,
      };
      panned = false;
    });
    scroller.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "mouse" || event.buttons !== 1 || scroller.matches(".drawing"))
        return;
      const dx = event.clientX - from.x;
      const dy = event.clientY - from.y;
      panned ||= Math.hypot(dx, dy) > DRAG_THRESHOLD;
      if (panned) scroller.scrollTo(from.left - dx, from.top - dy);
    });
    const swallowAfterPan = (/** @type {Event} */ event) => {
      if (panned) event.stopPropagation();
      panned = false;
    };
    scroller.addEventListener("click", swallowAfterPan, { capture: true });
  }

  #zoomByGesture() {
    let spread = 0;
    const onWheel = (/** @type {WheelEvent} */ event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom(2 ** (-Math.max(-40, Math.min(event.deltaY, 40)) / 100), event);
    };
    const onTouch = (/** @type {TouchEvent} */ event) => {
      if (event.touches.length !== 2) return;
      if (event.cancelable) event.preventDefault();
      const [a, b] = event.touches;
      const now = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
      const middle = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
      if (event.type === "touchmove" && spread) this.zoom(now / spread, middle);
      spread = now;
    };
    this.scroller.addEventListener("wheel", onWheel, { passive: false });
    this.scroller.addEventListener("touchstart", onTouch, { passive: false });
    this.scroller.addEventListener("touchmove", onTouch, { passive: false });
  }
}
