import { find, setText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { actionsOf, SETTLE_TIME, Settler } from "./actions.js";
import { isMyTurn } from "./state.js";
import { secondsToClaim } from "./status.js";

/** The row of buttons under the board. */
export class ActionRow {
  askingToResign = false;
  element = find("#actions");
  #settler = new Settler();
  #shown = "";
  /** The number of moves when Back or Forward was pressed. They stay until it changes. */
  #steppedAt = -1;

  /**
   * @param {import("./session.js").Session} session
   * @param {import("../board/timeline.js").Timeline} timeline
   * @param {() => void} redraw
   */
  constructor(session, timeline, redraw) {
    this.session = session;
    this.timeline = timeline;
    this.redraw = redraw;
    const onClick = (/** @type {Event} */ { target }) => {
      const pressed = target instanceof Element && target.closest("[data-action]");
      if (pressed) this.#act(pressed.getAttribute("data-action") ?? "");
    };
    this.element.addEventListener("click", onClick);
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.#act("cancel"));
  }

  /** @param {string} action */
  #act(action) {
    const { session } = this;
    const { state } = session;
    this.askingToResign = action === "resign";
    this.#steppedAt = ["previous", "next"].includes(action) ? state.moves.length : -1;
    if (action.includes("draw")) session.holdOffer(action === "draw" && isMyTurn(state));
    if (action === "draw-now" || (action === "draw" && !session.holdsOffer))
      session.command("offer", { what: "draw" });
    if (["takeback", "rematch"].includes(action)) session.command("offer", { what: action });
    if (["accept", "decline"].includes(action))
      session.command(action, { what: state.offer?.what });
    if (["abort", "withdraw"].includes(action)) session.command("abort");
    if (action === "claim") session.command("claim");
    if (action === "confirm") session.command("resign");
    if (action === "onward") location.assign(`/g/${state.rematch}`);
    if (action === "lobby") location.assign("/");
    this.redraw();
  }

  /**
   * @param {number} now
   * @returns {import("./actions.js").Actions}
   */
  #wanted(now) {
    const { state } = this.session;
    const { atEnd, ply } = this.timeline;
    if (this.askingToResign) return { confirm: true, cancel: true };
    const wanted = actionsOf(this.session, now);
    const stepping = !atEnd || this.#steppedAt === state.moves.length;
    const steps = { previous: ply > 0, next: !atEnd };
    if (stepping && state.status === "playing" && !("accept" in wanted)) {
      return { ...steps, last: true };
    }
    return "next" in wanted ? { ...wanted, ...steps } : wanted;
  }

  draw() {
    const { session, element } = this;
    const now = performance.now();
    this.askingToResign &&= session.state.status === "playing";
    const wanted = this.#wanted(now);
    const subject = "accept" in wanted ? (session.state.offer?.what ?? "") : "";
    const shown = this.#settler.settle(wanted, subject, now);
    const layout = `${Object.keys(shown)} ${subject}`;
    if (layout !== this.#shown) setTimeout(this.redraw, SETTLE_TIME + 20);
    this.#shown = layout;
    element.classList.toggle("answering", "accept" in shown);
    const focused = element.contains(document.activeElement) ? document.activeElement : null;
    for (const button of element.querySelectorAll("[data-action]")) {
      const action = button.getAttribute("data-action") ?? "";
      button.toggleAttribute("hidden", !(action in shown));
      button.setAttribute("aria-disabled", String(!shown[action]));
    }
    const seconds = secondsToClaim(session, now);
    const claim = seconds ? t("Claim in {n} s", { n: seconds }) : t("Claim the win");
    setText(find('[data-action="claim"] span', element), claim);
    // Focus must not fall off the page, nor land where a second Enter would do harm.
    if (focused?.hasAttribute("hidden")) {
      (this.askingToResign ? find('[data-action="cancel"]') : element).focus();
    }
  }
}
