/** What the browser remembers. Storage can be forbidden or full; the page then does without. */

/** @param {"localStorage" | "sessionStorage"} area */
function storage(area) {
  /** @param {(store: Storage) => any} use */
  function attempt(use) {
    try {
      return use(globalThis[area]);
    } catch {
      return null;
    }
  }
  return {
    /** @param {string} key */
    get: (key) => attempt((store) => JSON.parse(store.getItem(key) ?? "null")),
    /** @type {(key: string, value: unknown) => void} */
    set: (key, value) => attempt((store) => store.setItem(key, JSON.stringify(value))),
    /** @param {string} key */
    remove: (key) => attempt((store) => store.removeItem(key)),
    /** @type {(prefix: string) => string[]} */
    keys: (prefix) =>
      attempt((store) => Object.keys(store).filter((key) => key.startsWith(prefix))) ?? [],
  };
}

export const thisBrowser = storage("localStorage");
export const thisTab = storage("sessionStorage");

/** A choice of two, which is remembered. */
export class Switch {
  /** @param {string} key */
  constructor(key, isOnAtFirst = false, where = thisBrowser) {
    this.isOn = Boolean(where.get(key) ?? isOnAtFirst);
    this.toggle = () => {
      this.isOn = !this.isOn;
      where.set(key, this.isOn);
    };
  }
}

/** Random. `randomUUID` is missing over plain HTTP. */
export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
