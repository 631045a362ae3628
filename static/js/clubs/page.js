/** A club's pages, which the server draws. */

import { enableDependentFields } from "../lib/dependent-fields.js";
import { find } from "../lib/dom.js";
import { liveParts } from "../lib/live-parts.js";
import { thisTab } from "../lib/storage.js";
import { listenTo } from "./listening.js";

const { club, topics = "", minInterval } = find(".club-head").dataset;
/** @type {HTMLFormElement | undefined} */
let sent;

if (club) {
  const partsOf = (/** @type {DocumentFragment} */ page) => page.querySelectorAll("[data-live]");
  const refresh = liveParts(location.href, partsOf, Number(minInterval), () => location.reload());
  listenTo(club, topics, refresh);
  /** @type {HTMLAnchorElement | null} */
  const task = document.querySelector("#tasks a");
  const homework = task && {
    href: location.pathname,
    label: find("#tasks").dataset.label,
    page: task.pathname,
  };
  thisTab.set("club-visit", { club, homework });
  addEventListener("formsent", refresh);
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
}

for (const form of document.querySelectorAll("form")) {
  if (form.querySelector("[data-when]")) enableDependentFields(form);
}

document.addEventListener("submit", ({ target }) => {
  sent = /** @type {HTMLFormElement} */ (target);
  // One pupil's half-solved puzzles must not be shown to the next.
  if (sent.matches(".changes-pupil")) for (const key of thisTab.keys("")) thisTab.remove(key);
});

addEventListener("formsent", () => {
  if (sent?.matches(".changes-pupil")) location.reload();
  if (sent?.matches(".empties")) sent.reset();
});

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-print]")) print();
});
