/**
 * The page's entries in the browser's history. A sheet adds one, so that Back closes it.
 *
 * A sheet that is closed in another way leaves its entry, because `history.back()` takes time and
 * would race with whatever the sheet has started. The entry is used again, or Back skips it.
 * A tool that takes over the page uses such an entry too, and cancels the event `back`.
 */

import { newId } from "./storage.js";

/** @type {string | undefined} Set while the present entry is a sheet's. */
let sheetId = history.state?.sheet;

/** @type {(state: object, url?: string | URL) => void} */
export const replaceEntry = (state, url) =>
  history.replaceState({ ...history.state, ...state }, "", url);

/** @type {(state: object, url: string | URL) => void} */
export function pushEntry(state, url) {
  history[sheetId ? "replaceState" : "pushState"](state, "", url);
  sheetId = undefined;
}

export function addSheetEntry() {
  if (sheetId) return;
  const { state } = history;
  sheetId = newId();
  replaceEntry({ underSheet: sheetId });
  history.pushState({ ...state, sheet: sheetId }, "");
}

// A page hears `returned` in place of `popstate`, unless only a sheet was left.
addEventListener("popstate", () => {
  const isFromSheet = sheetId && history.state?.underSheet === sheetId;
  const open = [...document.querySelectorAll("dialog")].filter((sheet) => sheet.open);
  sheetId = history.state?.sheet;
  for (const sheet of open) sheet.close();
  if (!isFromSheet) dispatchEvent(new Event("returned"));
  else if (!open.length && dispatchEvent(new Event("back", { cancelable: true }))) history.back();
});
