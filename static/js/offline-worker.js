/** A service worker with one job: to show the offline page when a page cannot be fetched. */

const CACHE = "offline";
/** @type {{addEventListener(type: string, listener: (event: any) => void): void}} */
const worker = self;

async function keepOfflinePage() {
  const page = await fetch("/offline");
  const html = await page.clone().text();
  const parts = html.match(/(?<=(?:href|src)=")\/static\/[^"#]+\.(?:css|js|svg)/g) ?? [];
  await caches.delete(CACHE);
  const cache = await caches.open(CACHE);
  await cache.addAll([...new Set(parts)]);
  await cache.put("/offline", page);
}

/** @param {Request} request */
async function fetchOrKept(request) {
  try {
    return await fetch(request);
  } catch {
    const kept = request.mode === "navigate" ? "/offline" : request;
    return (await caches.match(kept, { ignoreVary: true })) ?? Response.error();
  }
}

worker.addEventListener("install", (event) => {
  event.waitUntil(keepOfflinePage().then(() => Reflect.get(self, "skipWaiting").call(self)));
});

worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method === "GET" && (mode === "navigate" || new URL(url).pathname.startsWith("/static/"))) {
    event.respondWith(fetchOrKept(event.request));
  }
});
