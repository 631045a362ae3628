/**
 * The service worker, which shows the offline page when the server is stopped or hung.
 * It never calls `skipWaiting`: Chromium hangs a navigation that is under way during the handover.
 */

const CACHE = "offline";
const VERSION = "/offline-version";
const SLOW_AFTER = 3000;
const HEALTH_TIMEOUT = 5000;
/** @type {{addEventListener(type: string, listener: (event: any) => void): void, clients?: any}} */
const worker = self;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @type {Promise<unknown>} Renewals take turns, so that the last one wins. */
let renewing = Promise.resolve();

/** @param {string} version */
async function keepOfflinePage(version) {
  if ((await (await kept(VERSION))?.text()) === version) return;
  const page = await fetch("/offline");
  if (!page.ok) throw new Error("The offline page cannot be fetched.");
  /** @type {string[]} */
  const parts = (await page.clone().text()).match(/\/static\/[^"#]+\.(?:css|js|svg)/g) ?? [];
  const cache = await caches.open(CACHE);
  const older = await cache.keys();
  await cache.addAll([...new Set(parts)]);
  await cache.put("/offline", page);
  for (const request of older) {
    const { pathname } = new URL(request.url);
    if (pathname !== "/offline" && !parts.includes(pathname)) await cache.delete(request);
  }
  await cache.put(VERSION, new Response(version));
}

/**
 * @param {RequestInfo} request
 * @returns {Promise<Response | null>} Null where only a proxy answers: it sends no Retry-After.
 */
async function ask(request) {
  const response = await fetch(request).catch(() => null);
  const isDown = [502, 503, 504].includes(response?.status ?? 0);
  return isDown && !response?.headers.has("Retry-After") ? null : response;
}

/** @param {Request} request Waited for as long as the server is slow rather than hung. */
async function askUnlessHung(request) {
  const reply = ask(request);
  for (;;) {
    const first = await Promise.race([reply, pause(SLOW_AFTER)]);
    if (first !== undefined) return first;
    if (!(await Promise.race([reply, ask("/healthz"), pause(HEALTH_TIMEOUT)]))) return null;
  }
}

/** @param {RequestInfo} request */
const kept = (request) => caches.match(request, { ignoreVary: true });

/** @param {Request} request */
async function navigate(request) {
  if (request.method === "GET") {
    return (await askUnlessHung(request)) ?? (await kept("/offline")) ?? Response.error();
  }
  // Reloading would send the form again, so wait at the page that it came from.
  return (await ask(request)) ?? Response.redirect(request.referrer || "/", 303);
}

worker.addEventListener("message", (event) => {
  renewing = renewing.then(() => keepOfflinePage(event.data)).catch(() => {});
  event.waitUntil(renewing);
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate") event.respondWith(navigate(request));
  else if (new URL(request.url).pathname.startsWith("/static/")) {
    event.respondWith(kept(request).then((file) => file ?? fetch(request)));
  }
});

// A phone gives the tap on a notification to the worker, not to the page that made it.
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(worker.clients.openWindow(event.notification.data));
});
