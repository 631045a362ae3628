import { find, parsePage } from "../lib/dom.js";
import { post } from "../lib/http.js";
import { openSheet } from "../lib/sheets.js";
import { thisTab } from "../lib/storage.js";

/**
 * Show a link that gives this seat to another device: the last one, while it is unused.
 * @param {string} gameId
 */
export async function showSeatLink(gameId) {
  const key = `seat-link-${gameId}`;
  const reply = await post(`/g/${gameId}/seat-link`, { link: thisTab.get(key) ?? "" });
  const { link, qr, replaced } = await reply.json();
  thisTab.set(key, link);
  /** @type {HTMLDialogElement} */
  const sheet = find("#link-dialog");
  find("#seat-link").setAttribute("value", link);
  find("#link-replaced").hidden = !replaced;
  find(".qr", sheet).replaceChildren(parsePage(qr));
  openSheet(sheet);
}
