/**
 * Applies each setting at once. The server keeps them in cookies, because Safari drops a cookie
 * that a script has set after a week.
 */

import { find } from "./dom.js";
import { clearFailures, fieldsOf, showFailure } from "./forms.js";
import { post, Unreachable } from "./http.js";
import { waitForServer } from "./outage.js";

const root = document.documentElement;
/** @type {Record<string, string>} When the dark stylesheet applies. */
const DARK_MEDIA = { auto: "(prefers-color-scheme: dark)", light: "not all", dark: "all" };
/** @type {Promise<unknown>} Saves take turns, so that the last choice wins. */
let saving = Promise.resolve();

/**
 * @param {string} name
 * @param {string} value
 */
function apply(name, value) {
  for (const input of document.querySelectorAll("input")) {
    const isSetting = input.matches("[data-settings] *, [autocomplete=nickname]");
    if (input.name !== name || !isSetting) continue;
    if (input.type === "radio") input.checked = input.value === value;
    else input.value = value;
  }
  if (!(name in root.dataset) || root.dataset[name] === value) return;
  root.dataset[name] = value;
  if (name === "theme") find("#dark-theme").setAttribute("media", DARK_MEDIA[value]);
  dispatchEvent(new Event("preferences"));
}

/**
 * @param {HTMLFormElement} form
 * @param {FormData} fields
 */
function save(form, fields) {
  saving = saving.then(async () => {
    for (;;) {
      try {
        await post("/settings", fields, { keepalive: true });
        break;
      } catch (error) {
        showFailure(form, error);
        if (!(error instanceof Unreachable)) return;
        await waitForServer();
      }
    }
    clearFailures();
    if (fields.has("language")) location.reload();
    else dispatchEvent(new Event("preferencessaved"));
  });
}

/** A page that Back restores may be older than the cookies. */
function applyCookies() {
  for (const [, name, value] of document.cookie.matchAll(/\bqipan_(\w+)=([^;]*)/g)) {
    if (name !== "language") apply(name, decodeURIComponent(value));
    else if (value !== root.lang) location.reload();
  }
}

export function enablePreferences() {
  for (const form of document.querySelectorAll("form")) {
    if (!form.matches("[data-settings]")) continue;
    form.addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLInputElement)) return;
      const fields = new FormData();
      fields.set(target.name, target.value);
      apply(target.name, target.value);
      save(form, fields);
    });
    form.addEventListener("submit", (event) => {
      const sheet = form.closest("dialog");
      const fields = fieldsOf(form, event.submitter);
      if (fields.has("language")) save(form, fields);
      else if (sheet) sheet.close();
      else return;
      event.preventDefault();
    });
  }
  addEventListener("pageshow", (event) => event.persisted && applyCookies());
}
