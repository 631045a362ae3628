import { find, parsePage } from "./lib/dom.js";
import { LiveSocket } from "./lib/socket.js";
import { rememberChoice } from "./lib/storage.js";
import { guardLayoutShift } from "./lib/taps.js";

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
  (message) => message.type === "lobby" && refresh(),
  () => {},
);
document.addEventListener("visibilitychange", refresh);
setInterval(refresh, 30_000);

for (const select of document.querySelectorAll("select")) {
  if (select.dataset.remember) rememberChoice(select);
}

const custom = find("#custom");

function showRelevantFields() {
  for (const group of custom.querySelectorAll("[data-for]")) {
    const chosen = custom.querySelector(`[value="${group.getAttribute("data-for")}"]:checked`);
    group.toggleAttribute("hidden", !chosen);
    // A hidden field that is out of range would block the form without saying why.
    for (const input of group.querySelectorAll("input")) input.disabled = !chosen;
  }
}

custom.addEventListener("change", showRelevantFields);
addEventListener("pageshow", showRelevantFields);
showRelevantFields();
