/** Sheets: modal dialogs that close by their button, by Escape, or by a tap outside. */

import { find } from "./dom.js";

/** @param {HTMLDialogElement} sheet */
export function openSheet(sheet) {
  if (sheet.open) return;
  // A screen reader hears nothing from behind a modal dialog.
  const announcer = find("#announcer");
  announcer.replaceChildren();
  sheet.append(announcer);
  sheet.showModal();
}

export function isSheetOpen() {
  return document.querySelector("dialog[open]") !== null;
}

/** @param {HTMLDialogElement} sheet */
function enableSheet(sheet) {
  // A drag that only ends outside, such as over a link's text, must not close it.
  let beganOutside = false;
  /** @param {MouseEvent} event */
  const isOutside = ({ target, clientX: x, clientY: y }) => {
    const box = sheet.getBoundingClientRect();
    return target === sheet && (x < box.left || x > box.right || y < box.top || y > box.bottom);
  };
  sheet.addEventListener("pointerdown", (event) => {
    beganOutside = isOutside(event);
  });
  sheet.addEventListener("click", (event) => {
    const closes = event.target instanceof Element && event.target.closest("[data-close]");
    if (closes || (beganOutside && isOutside(event))) sheet.close();
  });
  sheet.addEventListener("close", () => {
    (document.querySelector("dialog[open]") ?? document.body).append(find("#announcer"));
  });
  addEventListener("pagehide", () => sheet.close());
}

export function enableSheets() {
  for (const sheet of document.querySelectorAll("dialog")) enableSheet(sheet);
  for (const opener of document.querySelectorAll("[data-opens]")) {
    opener.addEventListener("click", (event) => {
      event.preventDefault();
      if (opener instanceof HTMLElement) opener.focus(); // Safari does not, and focus returns here.
      openSheet(find(`#${opener.getAttribute("data-opens")}`));
    });
  }
}
