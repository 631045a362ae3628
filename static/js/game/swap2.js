/** The swap2 opening, explained as it happens. */

import { t } from "../lib/i18n.js";
import { isMyTurn } from "./state.js";

const FIRST_STONES = 3;

/**
 * @param {Server.GameState} state One that is in its opening.
 * @param {Record<string, string>} sides
 * @returns {import("./status.js").Status}
 */
export function openingStatus(state, sides) {
  const { choices, moves, to_move, you } = state;
  const isFirstPart = state.swap2?.stones === FIRST_STONES;
  if (!you) return { text: t("You are watching. The colours are being settled by swap2.") };
  if (!isMyTurn(state)) {
    if (choices.length) return { text: t("Your opponent is choosing a colour.") };
    const text = isFirstPart
      ? t("Your opponent places three stones. Then you choose your colour.")
      : t("Your opponent adds two stones. Then you choose your colour.");
    return { text };
  }
  if (choices.length) {
    const text = isFirstPart
      ? t("Pick a colour (White is next), or add two stones and pass the choice.")
      : t("Choose a colour. White moves next.");
    return { text, tone: "act" };
  }
  const stone = { n: moves.length + 1, count: state.swap2?.stones ?? 0, side: sides[to_move] };
  const text = t("Place stone {n} of {count} ({side}). Your opponent then picks a colour.", stone);
  return { text, tone: "act" };
}
