/** Tells a player of slow games that it is their turn: by the app's badge, and by notification. */

import { t } from "./i18n.js";
import { thisBrowser } from "./storage.js";

const POLL_EVERY = 60_000;
const AT_MOST_EVERY = 2000;
/** @type {typeof Notification | undefined} Safari on iOS has it only in a home-screen app. */
const SystemNotification = Reflect.get(window, "Notification");
let timer = 0;
let checkedAt = -Infinity;

export const canNotify = Boolean(SystemNotification) && isSecureContext;
export const mayNotify = () =>
  SystemNotification?.permission === "granted" && thisBrowser.get("notify") !== false;

/** @param {boolean} isWanted */
export async function allowNotifications(isWanted) {
  thisBrowser.set("notify", isWanted);
  if (isWanted) await SystemNotification?.requestPermission();
}

/** @param {{id: string, title: string}} game */
async function notify({ id, title }) {
  const path = `/g/${id}`;
  if (!(SystemNotification && mayNotify())) return;
  if (document.hasFocus() && location.pathname === path) return;
  const icon = new URL("../../img/icon-192.png", import.meta.url).href;
  const options = { body: title, tag: id, icon, data: path };
  try {
    new SystemNotification(t("Your turn"), options).onclick = () => {
      focus();
      if (location.pathname !== path) open(path);
    };
  } catch {
    // On a phone only a service worker may notify.
    const worker = await navigator.serviceWorker?.getRegistration();
    await worker?.showNotification(t("Your turn"), options);
  }
}

/** @param {boolean} isQuiet */
async function check(isQuiet) {
  checkedAt = performance.now();
  timer = setTimeout(() => check(false), POLL_EVERY);
  // Only a player of slow games costs the server any requests.
  const showsOne = document.querySelector("[data-slow-game]") !== null;
  if (!(showsOne || thisBrowser.get("slow-games"))) return;
  /** @type {{running?: number, turns?: {id: string, version: number, title: string}[]}} */
  const { running, turns } = await fetch("/turns")
    .then((response) => response.json())
    .catch(() => ({}));
  if (!turns) return;
  const known = thisBrowser.get("turns") ?? []; // Tabs share it, so that one alone notifies.
  const keys = turns.map(({ id, version }) => `${id} ${version}`);
  thisBrowser.set("turns", keys);
  thisBrowser.set("slow-games", showsOne || running);
  Reflect.get(navigator, "setAppBadge")
    ?.call(navigator, turns.length)
    .catch(() => {});
  if (!isQuiet) turns.filter((_, index) => !known.includes(keys[index])).forEach(notify);
}

/** Ask soon, as something may have changed. */
export function checkTurns() {
  clearTimeout(timer);
  timer = setTimeout(() => check(false), checkedAt + AT_MOST_EVERY - performance.now());
}

/** What was waiting when the page opened is counted in the badge, and not announced. */
export const watchTurns = () => check(true);
