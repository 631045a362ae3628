import { enable, find, parsePage } from "../lib/dom.js";
import { clearFailures, showFailure } from "../lib/forms.js";
import { post } from "../lib/http.js";
import { openSheet } from "../lib/sheets.js";

const reload = () => location.replace("/devices");

/**
 * @param {HTMLElement} trigger
 * @param {string} url It makes a secret, which the sheet shows.
 * @param {HTMLDialogElement} sheet
 */
function offerSecret(trigger, url, sheet) {
  trigger.addEventListener("click", async () => {
    if (trigger.dataset.confirm && !confirm(trigger.dataset.confirm)) return;
    clearFailures();
    enable(trigger, false);
    try {
      const { link, qr, code } = await (await post(url, {})).json();
      /** @type {HTMLInputElement} */ (find("[readonly]", sheet)).value = link ?? code;
      if (qr) find(".qr", sheet).replaceChildren(parsePage(qr));
      openSheet(sheet);
    } catch (error) {
      showFailure(trigger.closest("section") ?? trigger, error);
    }
    enable(trigger, true);
  });
  sheet.addEventListener("close", reload);
}

offerSecret(find("#make-link"), "/devices/link", find("#link-sheet"));
offerSecret(find("#make-code"), "/devices/recovery-code", find("#code-sheet"));
addEventListener("formsent", reload);
