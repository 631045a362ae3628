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
    const field = /** @type {HTMLTextAreaElement} */ (make("textarea", { class: "unseen" }, text));
    trigger.after(field);
    field.focus({ preventScroll: true });
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    trigger.focus();
    return copied;
  }
}

/** Bring `data-copy` and `data-share` buttons to life. */
export function enableSharing() {
  document.addEventListener("click", async (event) => {
    const trigger = event.target instanceof Element && event.target.closest("[data-copy]");
    if (!(trigger instanceof HTMLElement)) return;
    event.preventDefault();
    const label = find("span", trigger);
    label.dataset.idle ??= label.textContent ?? "";
    const copied = await copy(textOf(trigger.dataset.copy ?? ""), trigger);
    label.textContent = copied ? t("Copied") : t("Copy it by hand");
    announce(label.textContent);
    setTimeout(() => label.replaceChildren(label.dataset.idle ?? ""), 2000);
  });
  for (const trigger of document.querySelectorAll("[data-share]")) {
    trigger.toggleAttribute("hidden", !navigator.share);
    trigger.addEventListener("click", () => {
      const url = textOf(trigger.getAttribute("data-share") ?? "");
      navigator.share({ title: document.title, url }).catch(() => {}); // Rejects when dismissed.
    });
  }
}
