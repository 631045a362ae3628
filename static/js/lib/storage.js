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
    /** @param {string} prefix */
    keys(prefix) {
      try {
        return Object.keys(window[area]).filter((key) => key.startsWith(prefix));
      } catch {
        return [];
      }
    },
    /** @param {string} key */
    remove(key) {
      try {
        window[area].removeItem(key);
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

/** @param {HTMLSelectElement} select Its `data-remember` names the choice. */
export function rememberChoice(select) {
  const key = select.dataset.remember ?? "";
  const recall = () => {
    const chosen = String(thisBrowser.get(key));
    if ([...select.options].some(({ value }) => value === chosen)) select.value = chosen;
  };
  recall();
  addEventListener("pageshow", recall);
  select.addEventListener("change", () => thisBrowser.set(key, select.value));
}

/** Random. `randomUUID` is missing over plain HTTP. */
export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
