import { find, parsePage } from "../lib/dom.js";
import { clearFailures, showFailure } from "../lib/forms.js";
import { pause, post } from "../lib/http.js";
import { openSheet } from "../lib/sheets.js";

const POLL_EVERY = 3000;
const MOST_POLLS = 300; // A link lasts 15 minutes.

const reload = () => location.replace("/devices");

/** @param {ParentNode} page */
const countDevices = (page) => page.querySelectorAll(".devices li").length;

/** @param {HTMLDialogElement} sheet It shows the link. */
async function awaitNewDevice(sheet) {
  for (let poll = 0; poll < MOST_POLLS && sheet.open; poll++) {
    await pause(POLL_EVERY);
    const html = await fetch("/devices")
      .then((reply) => reply.text())
      .catch(() => "");
    if (countDevices(parsePage(html)) > countDevices(document)) {
      sheet.removeEventListener("close", reload);
      return location.replace("/devices?done=added");
    }
  }
}

/**
 * @param {HTMLElement} trigger
 * @param {string} url It makes a secret, which the sheet shows.
 * @param {HTMLDialogElement} sheet
 */
function offerSecret(trigger, url, sheet) {
  trigger.addEventListener("click", async () => {
    if (trigger.dataset.confirm && !confirm(trigger.dataset.confirm)) return;
    clearFailures();
    trigger.setAttribute("aria-disabled", "true");
    try {
      const { link, qr, code } = await (await post(url, {})).json();
      /** @type {HTMLInputElement} */ (find("[readonly]", sheet)).value = link ?? code;
      if (qr) find(".qr", sheet).replaceChildren(parsePage(qr));
      openSheet(sheet);
      if (link) awaitNewDevice(sheet);
    } catch (error) {
      showFailure(trigger.closest("section") ?? trigger, error);
    }
    trigger.removeAttribute("aria-disabled");
  });
  sheet.addEventListener("close", reload);
}

offerSecret(find("#make-link"), "/devices/link", find("#link-sheet"));
offerSecret(find("#make-code"), "/devices/recovery-code", find("#code-sheet"));
addEventListener("formsent", (event) =>
  location.replace(/** @type {CustomEvent} */ (event).detail),
);
