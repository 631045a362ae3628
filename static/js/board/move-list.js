import { make } from "../lib/dom.js";
import { spell } from "../lib/notation.js";

const WINDOW = 400; // So that a game of thousands of moves does not weigh on the page.

/** @type {WeakMap<Element, number>} */
const frames = new WeakMap();

/**
 * Scroll a list to one of its moves, or to its top. Measuring forces a layout of the whole page,
 * so it waits for the next frame, and is done once for however many moves came.
 * @param {HTMLElement} list
 * @param {HTMLElement | null} move
 */
export function centreIn(list, move) {
  cancelAnimationFrame(frames.get(list) ?? 0);
  const scroll = () => list.scrollTo(0, move ? move.offsetTop - list.clientHeight / 2 : 0);
  frames.set(list, requestAnimationFrame(scroll));
}

/** The moves of a timeline, as buttons. Only the current one is a tab stop. */
export class MoveList {
  /** @type {Map<number, HTMLElement>} */
  #buttons = new Map();
  /** @type {HTMLElement | undefined} */
  #current;
  #offset = 0;

  /**
   * @param {HTMLElement} element
   * @param {import("./timeline.js").Timeline} timeline
   */
  constructor(element, timeline) {
    this.element = element;
    this.timeline = timeline;
    element.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement && target.value)
        timeline.stepTo(Number(target.value));
    });
  }

  draw() {
    const { moves, ply, game, start } = this.timeline;
    const first = Math.max(1, ply - WINDOW / 2);
    const hadFocus = this.element.contains(document.activeElement);
    this.#offset = game.secondStarts(start) ? 1 : 0;
    this.#buttons.clear();
    this.element.replaceChildren();
    for (let at = first; at <= Math.min(moves.length, ply + WINDOW / 2); at++) this.#add(at);
    this.highlight();
    if (hadFocus) this.#current?.focus();
  }

  extend() {
    const count = this.timeline.moves.length;
    if (this.#buttons.size >= WINDOW || (count > 1 && !this.#buttons.has(count - 1))) {
      this.draw();
    } else {
      this.#add(count);
      this.highlight();
    }
  }

  highlight() {
    const { ply, moves } = this.timeline;
    const button = this.#buttons.get(Math.max(ply, 1));
    if (!button && moves.length) this.draw();
    if (!button) return;
    const hadFocus = this.element.contains(document.activeElement);
    this.#current?.removeAttribute("aria-current");
    this.#current?.setAttribute("tabindex", "-1");
    this.#current = button;
    button.tabIndex = 0;
    if (ply) button.setAttribute("aria-current", "step");
    if (hadFocus) button.focus({ preventScroll: true });
    centreIn(this.element, ply ? button : null);
  }

  /** @param {number} ply */
  #add(ply) {
    const { moves, spellings } = this.timeline;
    const index = ply - 1 + this.#offset;
    const kind = index % 2 ? "second" : "";
    const attributes = { type: "button", value: String(ply), tabindex: "-1", class: kind };
    const button = make("button", attributes, spell(moves[ply - 1], spellings[ply - 1]));
    if (index % 2 === 0 || this.element.lastElementChild?.tagName !== "BUTTON") {
      this.element.append(make("span", { class: "number" }, `${(index >> 1) + 1}.`));
    }
    this.element.append(button);
    this.#buttons.set(ply, button);
  }
}
