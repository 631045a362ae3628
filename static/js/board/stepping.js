import { isSheetOpen } from "../lib/sheets.js";

/** @param {KeyboardEvent} event Whether it has no other use than as a shortcut of the page. */
export function isFreeKey({ target, defaultPrevented }) {
  const fields = 'input:not([type="checkbox"]), textarea, select';
  return !(
    defaultPrevented ||
    isSheetOpen() ||
    (target instanceof Element && target.closest(fields))
  );
}

/**
 * Step with the buttons inside `root`, and with the arrow keys wherever they have no other use.
 * @param {HTMLElement} root
 * @param {(action: string) => void} step It is given "first", "previous", "next", "last", or another
 *   button's action.
 */
export function enableStepping(root, step) {
  root.addEventListener("click", ({ target }) => {
    const pressed = target instanceof Element && target.closest("[data-action]");
    if (pressed) step(pressed.getAttribute("data-action") ?? "");
  });
  document.addEventListener("keydown", (event) => {
    if (!isFreeKey(event) || event.altKey || event.metaKey || event.ctrlKey) return;
    if (event.key === "ArrowLeft") step(event.shiftKey ? "first" : "previous");
    if (event.key === "ArrowRight") step(event.shiftKey ? "last" : "next");
    if (event.key !== "Home" && event.key !== "End") return;
    event.preventDefault();
    step(event.key === "Home" ? "first" : "last");
  });
}
