import { thisBrowser } from "../lib/storage.js";

/** @param {Element} toggle Shows and hides the numbers on the stones. The choice is remembered. */
export function enableMoveNumbers(toggle) {
  let areShown = Boolean(thisBrowser.get("move-numbers"));
  const draw = () => {
    document.body.classList.toggle("move-numbers", areShown);
    toggle.setAttribute("aria-pressed", String(areShown));
  };
  toggle.addEventListener("click", () => {
    areShown = !areShown;
    thisBrowser.set("move-numbers", areShown);
    draw();
  });
  draw();
}
