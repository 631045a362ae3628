import { find } from "../lib/dom.js";
import { actionsOf } from "./standing.js";

/** The row of buttons under the board. */
export class Actions {
  askingToResign = false;

  /**
   * @param {import("./session.js").Session} session
   * @param {() => void} redraw
   */
  constructor(session, redraw) {
    this.session = session;
    this.row = find("#actions");
    this.row.addEventListener("click", ({ target }) => {
      const pressed = target instanceof Element && target.closest("[data-action]");
      if (!pressed || pressed.getAttribute("aria-disabled") === "true") return;
      this.#act(pressed.getAttribute("data-action") ?? "");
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

  draw() {
    this.askingToResign &&= this.session.state.status === "playing";
    /** @type {Record<string, boolean>} */
    const shown = this.askingToResign ? { confirm: true, cancel: true } : actionsOf(this.session);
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
