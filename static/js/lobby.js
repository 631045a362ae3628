import { find, parsePage } from "./lib/dom.js";
import { LiveSocket } from "./lib/socket.js";

const lists = find("#lists");
let shown = "";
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
  if (html !== null && html !== shown) replaceLists(html);
  setTimeout(
    () => {
      fetching = false;
      if (stale || html === null) refresh();
    },
    html === null ? 3000 : 500,
  );
}

/** @param {string} html */
function replaceLists(html) {
  const target = (/** @type {Element | null} */ control) =>
    control?.getAttribute("href") ?? control?.closest("form")?.getAttribute("action");
  const focused = lists.contains(document.activeElement) && target(document.activeElement);
  shown = html;
  lists.replaceChildren(parsePage(html));
  for (const control of lists.querySelectorAll("a, button")) {
    if (focused === target(control) && control instanceof HTMLElement) control.focus();
  }
}

new LiveSocket(
  "/ws/lobby",
  (message) => message.type === "lobby" && refresh(),
  () => {},
);
document.addEventListener("visibilitychange", refresh);
setInterval(refresh, 30_000);

// A hidden field that is out of range would block the form without saying why.
const custom = find("#custom");
custom.addEventListener("change", () => {
  for (const input of custom.querySelectorAll(".for-tictactoe input")) {
    input.toggleAttribute("disabled", !custom.matches(':has([value="tictactoe"]:checked)'));
  }
});
