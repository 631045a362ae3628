import { find } from "./dom.js";

const root = document.documentElement;
const COOKIE_LIFE = 400 * 24 * 3600;

/** @returns {string} A key of a move's spellings, or "iccs" for its plain name. */
export function notation() {
  const chosen = root.dataset.notation ?? "auto";
  if (chosen === "chinese" || (chosen === "auto" && root.lang !== "en")) {
    return root.lang === "zh-Hant" ? "zh-Hant" : "zh-Hans";
  }
  return chosen === "auto" ? "wxf" : chosen;
}

/**
 * Cookies, so that the server can send each page already in the right theme and language.
 * @param {string} name
 * @param {string} value
 */
function choose(name, value) {
  const secure = location.protocol === "https:" ? "; Secure" : "";
  const attributes = `Path=/; Max-Age=${COOKIE_LIFE}; SameSite=Lax${secure}`;
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore is missing over plain HTTP
  document.cookie = `qipan_${name}=${encodeURIComponent(value)}; ${attributes}`;
  if (name in root.dataset) root.dataset[name] = value;
  dispatchEvent(new Event("preferences"));
  // A page that holds something unsaved cancels this, and reloads itself its own way.
  if (name === "language" && dispatchEvent(new Event("relanguage", { cancelable: true }))) {
    location.reload();
  }
}

/** Apply each setting at once, instead of by the forms' round trip. */
export function enablePreferences() {
  const settings = find("#settings");
  settings.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) choose(target.name, target.value);
  });
  for (const form of document.querySelectorAll("[data-settings]")) {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const pressed = /** @type {SubmitEvent} */ (event).submitter;
      if (form === settings) settings.hidePopover();
      else if (pressed instanceof HTMLButtonElement) choose(pressed.name, pressed.value);
    });
  }
}
