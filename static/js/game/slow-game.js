/** What a game of days a move adds to the page. */

import { find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { spell } from "../lib/notation.js";
import { allowNotifications, mayNotify } from "../lib/turns.js";

/** @param {import("./state.js").State} state */
export function messageToFriend({ moves, spellings, status }) {
  const link = find('[property="og:url"]').getAttribute("content") ?? "";
  if (status === "finished") return t("Our game is over: {link}", { link });
  const last = moves.at(-1);
  return last
    ? t("I played {move}. Your move: {link}", { move: spell(last, spellings?.at(-1)), link })
    : t("Your move: {link}", { link });
}

/**
 * @param {HTMLInputElement} checkbox
 * @param {() => void} onBlocked
 */
export function enableNotifying(checkbox, onBlocked) {
  checkbox.checked = mayNotify();
  checkbox.addEventListener("change", async () => {
    const isWanted = checkbox.checked;
    await allowNotifications(isWanted);
    checkbox.checked = mayNotify();
    if (isWanted && !checkbox.checked) onBlocked();
  });
}
