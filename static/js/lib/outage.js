import { find } from "./dom.js";
import { askHealth, pause } from "./http.js";

const RETRY = 2000;

export async function waitForServer() {
  do await pause(RETRY);
  while (!(await askHealth())?.ok);
}

/** Show the offline page in place of this one, which is kept as it is, until the server is back. */
export async function showOutage() {
  if (document.querySelector("main.outage")) return;
  const notice = /** @type {HTMLTemplateElement} */ (find("#outage")).content;
  const shown = /** @type {HTMLElement} */ (find(".notice-page", notice).cloneNode(true));
  const main = find("#main");
  const focused = document.activeElement;
  main.classList.add("outage");
  main.append(shown);
  find("h1", shown).focus();
  await waitForServer();
  shown.remove();
  main.classList.remove("outage");
  if (focused instanceof HTMLElement) focused.focus();
}
