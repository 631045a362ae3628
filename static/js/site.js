import { enablePreferences } from "./lib/preferences.js";
import { enableSharing } from "./lib/sharing.js";

enablePreferences();
enableSharing();
addEventListener("load", () => {
  // The address names the release and the language, so a change of either renews the kept page.
  const kept = `${import.meta.url.split("/").at(-3)}-${document.documentElement.lang}`;
  navigator.serviceWorker?.register(`/offline-worker.js?${kept}`).catch(() => {});
});
