import { enableDependentFields } from "./lib/dependent-fields.js";
import { find, parsePage } from "./lib/dom.js";
import { LiveSocket } from "./lib/socket.js";
import { thisBrowser } from "./lib/storage.js";
import { guardLayoutShift } from "./lib/taps.js";
import { checkTurns } from "./lib/turns.js";

/** @type {Map<string, string>} The markup of each list as it was last fetched, by its id. */
const shown = new Map();
let fetching = false;
let stale = false;

async function refresh() {
  stale = true;
  if (fetching || document.hidden) return;
  fetching = true;
  stale = false;
  const html = await fetch("/lists")
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (html !== null) for (const fresh of [...parsePage(html).children]) update(fresh);
  setTimeout(
    () => {
      fetching = false;
      if (stale || html === null) refresh();
    },
    html === null ? 3000 : 1500,
  );
}

/** @param {Element | null} control */
const targetOf = (control) =>
  control?.getAttribute("href") ?? control?.closest("form")?.getAttribute("action");

/** @param {Element} list */
const controlsOf = (list) => [...list.querySelectorAll("a, button")];

/** @param {Element} fresh */
function update(fresh) {
  if (shown.get(fresh.id) === fresh.innerHTML) return;
  shown.set(fresh.id, fresh.innerHTML);
  const list = find(`#${fresh.id}`);
  const focused = list.contains(document.activeElement) && targetOf(document.activeElement);
  guardLayoutShift(() => list.replaceChildren(...fresh.childNodes));
  for (const control of controlsOf(list)) {
    if (focused === targetOf(control) && control instanceof HTMLElement) control.focus();
  }
}

new LiveSocket(
  "/ws/lobby",
  (message) => {
    if (message.type !== "lobby") return;
    refresh();
    checkTurns();
  },
  () => {},
);
document.addEventListener("visibilitychange", refresh);
setInterval(refresh, 30_000);

/** @param {HTMLSelectElement} select Its `data-remember` names the choice. */
function rememberChoice(select) {
  const key = select.dataset.remember ?? "";
  const recall = () => {
    const chosen = String(thisBrowser.get(key));
    if ([...select.options].some(({ value }) => value === chosen)) select.value = chosen;
  };
  recall();
  addEventListener("pageshow", recall);
  select.addEventListener("change", () => thisBrowser.set(key, select.value));
}

for (const select of document.querySelectorAll("select")) {
  if (select.dataset.remember) rememberChoice(select);
}

// Older iOS starts a home-screen app without Safari's cookie.
const isApp =
  Reflect.get(navigator, "standalone") || matchMedia("(display-mode: standalone)").matches;
document.querySelector("#bring-games")?.toggleAttribute("hidden", !isApp);

enableDependentFields(find("#custom"));

for (const form of document.querySelectorAll(".offer form")) {
  form.addEventListener("formdata", (event) => {
    /** @type {HTMLInputElement} */
    const chosen = find("#quick-clock :checked");
    /** @type {FormDataEvent} */ (event).formData.set("clock", chosen.value);
  });
}
