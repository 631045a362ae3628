import { announce, find, make } from "./dom.js";
import { t } from "./i18n.js";

/** @param {string} selector A field or a link. */
function textOf(selector) {
  const source = find(selector);
  return source instanceof HTMLAnchorElement ? source.href : Reflect.get(source, "value");
}

/**
 * Over plain HTTP there is no `navigator.clipboard`, but the older command still works.
 * @param {string} text
 * @param {HTMLElement} trigger
 */
async function copy(text, trigger) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const field = make("textarea", { className: "unseen", value: text });
    trigger.after(field);
    field.focus({ preventScroll: true });
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    trigger.focus();
    return copied;
  }
}

/**
 * @param {string} text
 * @param {HTMLElement} trigger Its label says how it went.
 */
async function copyAndSay(text, trigger) {
  const label = find("span", trigger);
  const said = (await copy(text, trigger)) ? t("Copied") : t("Copy it by hand");
  const idle = label.textContent ?? "";
  announce(said);
  if (idle === said) return;
  label.textContent = said;
  setTimeout(() => label.textContent === said && label.replaceChildren(idle), 2000);
}

/**
 * By the share sheet where there is one, and else by the clipboard.
 * @param {string} text
 * @param {HTMLElement} trigger
 */
export function shareText(text, trigger) {
  if (navigator.share) navigator.share({ text }).catch(() => {});
  else copyAndSay(text, trigger);
}

/** Bring `data-copy` and `data-share` buttons to life. */
export function enableSharing() {
  document.addEventListener("click", (event) => {
    const trigger = event.target instanceof Element && event.target.closest("[data-copy]");
    if (!(trigger instanceof HTMLElement)) return;
    event.preventDefault();
    copyAndSay(textOf(trigger.dataset.copy ?? ""), trigger);
  });
  for (const trigger of document.querySelectorAll("[data-share]")) {
    trigger.toggleAttribute("hidden", !navigator.share);
    trigger.addEventListener("click", () => {
      const url = textOf(trigger.getAttribute("data-share") ?? "");
      navigator.share({ title: document.title, url }).catch(() => {}); // Rejects when dismissed.
    });
  }
}
