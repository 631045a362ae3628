import { find } from "../lib/dom.js";
import { actionsOf } from "./status.js";

const OFFER_SETTLES = 600;

/** The row of buttons under the board. */
export class Actions {
  askingToResign = false;
  #offerSince = 0;

  /**
   * @param {import("./session.js").Session} session
   * @param {() => void} redraw
   */
  constructor(session, redraw) {
    this.session = session;
    this.redraw = redraw;
    this.row = find("#actions");
    this.row.addEventListener("click", ({ target }) => {
      const pressed = target instanceof Element && target.closest("[data-action]");
      if (!pressed || pressed.getAttribute("aria-disabled") === "true") return;
      this.#act(pressed.getAttribute("data-action") ?? "");
      redraw();
    });
    this.row.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      this.askingToResign = false;
      redraw();
    });
  }

  /** @param {string} action */
  #act(action) {
    const { session } = this;
    this.askingToResign = action === "resign";
    if (["takeback", "draw", "rematch"].includes(action))
      session.command("offer", { what: action });
    if (["accept", "decline"].includes(action))
      session.command(action, { what: session.state.offer?.what });
    if (["abort", "withdraw"].includes(action)) session.command("abort");
    if (action === "claim") session.command("claim");
    if (action === "confirm") session.command("resign");
    if (action === "onward") location.assign(`/g/${session.state.rematch}`);
  }

  /**
   * @param {boolean} browsing Whether the board shows an earlier position.
   * @returns {Record<string, boolean>}
   */
  #wanted(browsing) {
    const { state } = this.session;
    if (this.askingToResign) return { confirm: true, cancel: true };
    const wanted = actionsOf(this.session);
    if (!wanted.accept) this.#offerSince = 0;
    else if (!this.#offerSince) {
      this.#offerSince = performance.now();
      setTimeout(this.redraw, OFFER_SETTLES + 20);
    }
    // The button appears under a finger that may be on its way to another.
    if (wanted.accept) wanted.accept = performance.now() - this.#offerSince >= OFFER_SETTLES;
    const stepping = browsing && state.status === "playing" && !("accept" in wanted);
    return stepping ? { previous: true, next: true, last: true } : wanted;
  }

  /** @param {boolean} browsing */
  draw(browsing) {
    this.askingToResign &&= this.session.state.status === "playing";
    const shown = this.#wanted(browsing);
    const focused = this.row.contains(document.activeElement) ? document.activeElement : null;
    for (const button of this.row.querySelectorAll("[data-action]")) {
      const action = button.getAttribute("data-action") ?? "";
      button.toggleAttribute("hidden", !(action in shown));
      button.setAttribute("aria-disabled", String(!shown[action]));
    }
    // Focus must not fall off the page, nor land on a button that a second Enter would regret.
    if (focused?.hasAttribute("hidden")) {
      find(this.askingToResign ? '[data-action="cancel"]' : '.cell[tabindex="0"]').focus();
    }
  }
}
