/** What the browser remembers. Storage can be forbidden or full; the page then does without. */

/** @param {"localStorage" | "sessionStorage"} area */
function storage(area) {
  return {
    /** @param {string} key */
    get(key) {
      try {
        return JSON.parse(window[area].getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /**
     * @param {string} key
     * @param {unknown} value
     */
    set(key, value) {
      try {
        window[area].setItem(key, JSON.stringify(value));
      } catch {}
    },
  };
}

export const thisBrowser = storage("localStorage");
export const thisTab = storage("sessionStorage");

/**
 * @param {HTMLInputElement} checkbox
 * @param {typeof thisBrowser} where
 */
export function rememberSwitch(checkbox, where) {
  checkbox.checked = Boolean(where.get(checkbox.id));
  checkbox.addEventListener("change", () => where.set(checkbox.id, checkbox.checked));
}
