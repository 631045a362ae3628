/** The row of buttons under the board. */

import { html, repeat } from "../../../vendor/lit-html.js";
import { find } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { spell } from "../../lib/notation.js";
import { shareText } from "../../lib/sharing.js";
import { openSheet } from "../../lib/sheets.js";
import { button } from "../../ui/controls.js";
import { suggestedLevel } from "../levels.js";
import { secondsToClaim } from "../status.js";

/** @import { LiveGame } from "../live-game.js" */
/** @typedef {[icon: string, label: string, kind?: string, act?: (event: any) => void]} Face */

/** @param {LiveGame} live */
function messageToFriend({ state, nodes }) {
  const link = find('[property="og:url"]').getAttribute("content") ?? "";
  if (state.status === "finished") return t("Our game is over: {link}", { link });
  return state.moves.length
    ? t("I played {move}. Your move: {link}", { move: spell(nodes[nodes.length - 1]), link })
    : t("Your move: {link}", { link });
}

/** @type {(live: LiveGame) => Record<string, Face>} What has no `act` here is the game's to do. */
function facesOf(live) {
  const { state, game } = live;
  const { facing } = live.seating;
  const n = secondsToClaim(live.session, live.now);
  const otherView = game.piecesMove ? t("Auto-flip") : t("Same side");
  /** @param {string} path */
  const open = (path) => () => location.assign(path);
  /** @param {any} event */
  const tell = (event) => shareText(messageToFriend(live), event.currentTarget);
  return {
    accept: ["tick", t("Accept"), "primary"],
    decline: ["close", t("Decline")],
    "confirm-resign": ["flag", t("Yes, resign"), "primary"],
    "confirm-draw": ["draw", t("Yes, a draw"), "primary"],
    cancel: ["close", t("Play on")],
    "choose-x": ["stone", t("Take {side}", { side: game.sides.x }), "takes-black"],
    "choose-o": ["stone", t("Take {side}", { side: game.sides.o }), "takes-white"],
    "choose-two_more": ["plus", t("Two more")],
    "confirm-move": ["tick", t("Confirm move"), "primary"],
    "cancel-move": ["close", t("Cancel move")],
    try: ["flask", t("Try moves")],
    "trial-undo": ["undo", t("Undo")],
    "trial-play": ["tick", t("Choose the first move")],
    tell: ["share", t("Tell my friend"), "primary", tell],
    share: ["share", t("Share"), "", tell],
    "next-game": ["next", t("Next game"), "", open(`/next?after=${state.id}`)],
    claim: ["tick", n ? t("Claim in {n} s", { n }) : t("Claim the win"), "primary"],
    takeback: ["undo", t("Take back")],
    hint: ["bulb", t("Hint")],
    view: ["facing", facing.isOn ? otherView : t("Face to face")],
    draw: ["draw", t("Offer draw")],
    "draw-now": ["draw", t("Offer now")],
    "cancel-draw": ["close", t("Cancel offer")],
    abort: ["close", t("Abort")],
    resign: ["flag", t("Resign")],
    withdraw: ["close", t("Withdraw")],
    rematch: ["again", t("Rematch"), "primary"],
    level: ["target", t("Level {n}", { n: suggestedLevel(state) ?? "" })],
    review: ["chart", t("Review"), "", open(`/g/${state.id}/check?review&side=${state.you}`)],
    onward: ["next", t("Next game"), "primary", open(`/g/${state.rematch}`)],
    tournament: ["table", t("Standings"), "primary", open(`/t/${state.tournament}`)],
    lobby: ["plus", t("New game"), "primary", open("/")],
    seat: ["question", t("Is it your game?"), "", () => openSheet(find("#seat-help"))],
    previous: ["previous", t("Back"), "narrow-only"],
    next: ["next", t("Forward"), "narrow-only"],
    last: ["last", t("Back to the game"), "primary"],
  };
}

/** @type {(live: LiveGame, more?: unknown) => unknown} */
export function actionRow(live, more) {
  const faces = facesOf(live);
  /** @param {[string, boolean]} action */
  const draw = ([name, isEnabled]) => {
    const [icon, label, kind = "", act = () => live.act(name)] = faces[name];
    const repeats = ["previous", "next", "trial-undo"].includes(name);
    // The focus must not land where a second Enter would do harm.
    const options = { icon, kind, repeats, isDisabled: !isEnabled, takesFocus: name === "cancel" };
    return button(label, act, { ...options, testid: name === "review" ? name : undefined });
  };
  return html`<div class="actions" role="group" aria-label=${t("Game")} tabindex="-1" data-keeps-focus
    ?data-cooling=${live.isCooling}
    >${repeat(Object.entries(live.actions), ([name]) => name, draw)}${more}</div>`;
}
