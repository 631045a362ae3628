/** Sheets: modal dialogs that close by their button, by Escape, by Back, or by a tap outside. */

import { find } from "./dom.js";
import { addSheetEntry } from "./history.js";

/** @param {HTMLDialogElement} sheet */
export function openSheet(sheet) {
  if (sheet.open) return;
  for (const other of document.querySelectorAll("dialog")) other.close();
  addSheetEntry();
  // A screen reader hears nothing from behind a modal dialog.
  const announcer = find("#announcer");
  announcer.replaceChildren();
  sheet.append(announcer);
  sheet.showModal();
}

/** @param {MouseEvent} event */
function isOutside({ target, clientX: x, clientY: y }) {
  if (!(target instanceof HTMLDialogElement)) return false;
  const box = target.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}

export function enableSheets() {
  // A drag that only ends outside, such as over a link's text, must not close it.
  let beganOutside = false;
  addEventListener("pointerdown", (event) => {
    beganOutside = isOutside(event);
  });
  addEventListener("click", (event) => {
    if (!(event.target instanceof Element)) return;
    const { target } = event;
    if (target.closest("[data-close]") || (beganOutside && isOutside(event)))
      target.closest("dialog")?.close();
    const opener = target.closest("[data-opens]");
    if (!(opener instanceof HTMLElement)) return;
    event.preventDefault();
    opener.focus(); // Safari does not, and focus returns here.
    openSheet(find(`#${opener.dataset.opens}`));
  });
  const returnAnnouncer = () =>
    (document.querySelector("dialog[open]") ?? document.body).append(find("#announcer"));
  addEventListener("close", returnAnnouncer, { capture: true });
  addEventListener("pagehide", () => {
    for (const sheet of document.querySelectorAll("dialog")) sheet.close();
  });
}
