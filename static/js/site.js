import { enableForms } from "./lib/forms.js";
import { enablePreferences } from "./lib/preferences.js";
import { enableSharing } from "./lib/sharing.js";
import { enableSheets } from "./lib/sheets.js";
import { guardTaps } from "./lib/taps.js";
import { watchTurns } from "./lib/turns.js";

/** The address names all that the offline page depends on, so a change renews the kept copy. */
function keepOfflinePage() {
  const { lang, dataset } = document.documentElement;
  const release = import.meta.url.split("/").at(-3);
  const address = `/offline-worker.js?${release}-${lang}-${dataset.theme}`;
  navigator.serviceWorker?.register(address).catch(() => {});
}

guardTaps();
enableSheets();
enableForms();
enablePreferences();
enableSharing();
watchTurns();
addEventListener("load", keepOfflinePage);
addEventListener("preferencessaved", keepOfflinePage);
