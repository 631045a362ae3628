/** On a phone the board shares a column with what is above and below it. */

import { find } from "../lib/dom.js";

/** For a control that is far from the board which it changes. */
export function revealBoard() {
  find("#board").scrollIntoView({ block: "nearest" });
}

/**
 * Show the answer, the board and its buttons together, and as much above them as fits.
 * @param {number} panelHeight How much of the panel below them matters more than what is above.
 */
export function frameBoard(panelHeight) {
  scrollTo(0, 0);
  requestAnimationFrame(() => {
    const [answer, panels] = ["#answer", ".panels"].map((part) =>
      find(part, find("#item")).getBoundingClientRect(),
    );
    const lacking = panels.top + panelHeight - innerHeight;
    if (panelHeight && lacking > 0) scrollBy(0, Math.min(lacking, answer.top - 4));
    find("#board-end").scrollIntoView({ block: "nearest" });
  });
}

/**
 * The board must not move under a finger when the answer above it grows.
 * @param {() => void} change
 */
export function holdBoardStill(change) {
  const top = () => find("#board").getBoundingClientRect().top;
  const before = top();
  change();
  if (top() !== before) scrollBy(0, top() - before);
}
