/** What Node lacks of a browser: storage, a cookie, and addresses that begin with a slash. */

class MemoryStorage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

const realFetch = fetch;
let cookie = "";

/** A test may replace `send`, to lose a request or its answer. */
export const network = { send: (send) => send() };

export function newVisitor() {
  [cookie, network.send] = ["", (send) => send()];
  Object.assign(globalThis, {
    localStorage: new MemoryStorage(),
    sessionStorage: new MemoryStorage(),
  });
}

globalThis.fetch = (path, options = {}) =>
  network.send(async () => {
    const response = await realFetch(process.env.QIPAN_URL + path, {
      ...options,
      headers: { ...options.headers, cookie },
    });
    // The first is kept: a late answer to an earlier test would bring another visitor's.
    cookie ||= response.headers.get("set-cookie")?.split(";")[0] ?? "";
    return response;
  }, path);

// A deadline that has not passed when the last test ends must not keep Node running.
const realSetTimeout = setTimeout;
globalThis.setTimeout = (act, delay, ...rest) => {
  const timer = realSetTimeout(act, delay, ...rest);
  return delay >= 3000 ? timer.unref() : timer;
};

/** Gives an `onChange` for a state machine, and `until`, which waits for a state of it. */
export function watcher() {
  let look = () => {};
  const until = (holds) =>
    new Promise((resolve) => {
      look = () => holds() && resolve();
      setImmediate(look);
    });
  return { onChange: () => look(), until };
}

newVisitor();
