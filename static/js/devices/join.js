import { find } from "../lib/dom.js";

/** A device link has its code in the fragment, which the server never sees. */
function fillCode() {
  /** @type {HTMLInputElement} */
  const field = find('[name="code"]');
  if (location.hash.includes("-")) field.value = location.hash.slice(1);
}

fillCode();
addEventListener("hashchange", fillCode);
