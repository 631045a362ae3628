import { find, setText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { shareText } from "../lib/sharing.js";
import { actionsOf, ButtonCooldown, COOLDOWN } from "./actions.js";
import { suggestedLevel } from "./levels.js";
import { messageToFriend } from "./slow-game.js";
import { holdsBothSeats, isMyTurn } from "./state.js";
import { secondsToClaim } from "./status.js";

/** The row of buttons under the board. */
export class ActionRow {
  /** The action that waits to be confirmed. */
  asking = "";
  element = find("#actions");
  #cooldown = new ButtonCooldown();
  #shown = "";
  /** The moves when it was asked. On one device, a move changes whom the question is about. */
  #askedAt = "";
  /** The number of moves when Back or Forward was pressed. They stay until it changes. */
  #steppedAt = -1;

  /**
   * @param {import("./session.js").Session} session
   * @param {import("../board/timeline.js").Timeline} timeline
   * @param {import("./computer.js").ComputerRequests} computer
   * @param {import("./seats.js").Seats} seats
   * @param {() => void} redraw
   */
  constructor(session, timeline, computer, seats, redraw) {
    this.seats = seats;
    this.computer = computer;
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
    const endsGame = action === "resign" || (action === "draw" && holdsBothSeats(state));
    [this.asking, this.#askedAt] = [endsGame ? action : "", String(state.moves)];
    this.#steppedAt = ["previous", "next"].includes(action) ? state.moves.length : -1;
    const offer = (/** @type {string} */ what) => () => session.command("offer", { what });
    const answer = () => session.command(action, { what: state.offer?.what });
    const tell = () => shareText(messageToFriend(state), find(`[data-action="${action}"]`));
    /** @type {Record<string, () => void>} */
    const handlers = {
      takeback: offer("takeback"),
      rematch: offer("rematch"),
      draw: isMyTurn(state) && !state.computer ? () => session.holdOffer(true) : offer("draw"),
      "draw-now": offer("draw"),
      "confirm-draw": offer("draw"),
      view: () => this.seats.changeView(),
      tell,
      share: tell,
      "next-game": () => location.assign(`/next?after=${state.id}`),
      hint: () => this.computer.askForHint(),
      level: () => this.computer.playSuggestedLevel(),
      accept: answer,
      decline: answer,
      abort: () => session.command("abort"),
      withdraw: () => session.command("abort"),
      claim: () => session.command("claim"),
      confirm: () => session.command("resign", { side: state.you }),
      onward: () => location.assign(`/g/${state.rematch}`),
      review: () => location.assign(`/g/${state.id}/check?review&side=${state.you}`),
      lobby: () => location.assign("/"),
    };
    if (["draw-now", "cancel-draw"].includes(action)) session.holdOffer(false);
    if (action.startsWith("choose-")) session.command("choose", { what: action.split("-")[1] });
    if (action === "unqueue") session.queuedMove = "";
    if (!this.asking) handlers[action]?.();
    this.redraw();
  }

  /**
   * @param {number} now
   * @returns {import("./actions.js").Actions}
   */
  #wanted(now) {
    const { state } = this.session;
    const { atEnd, ply } = this.timeline;
    if (this.asking)
      return { [this.asking === "draw" ? "confirm-draw" : "confirm"]: true, cancel: true };
    const wanted = actionsOf(this.session, now);
    for (const asks of ["hint", "level"])
      if (asks in wanted) wanted[asks] &&= !this.computer.isBusy;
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
    const { state } = session;
    const hasMoved = holdsBothSeats(state) && String(state.moves) !== this.#askedAt;
    if (state.status !== "playing" || hasMoved) this.asking = "";
    const wanted = this.#wanted(now);
    const subject = "accept" in wanted ? (session.state.offer?.what ?? "") : "";
    const shown = this.#cooldown.apply(wanted, subject, now);
    const layout = `${Object.keys(shown)} ${subject}`;
    if (layout !== this.#shown) setTimeout(this.redraw, COOLDOWN + 20);
    this.#shown = layout;
    element.classList.toggle("answering", "accept" in shown);
    const isCooling = Object.keys(shown).some((action) => shown[action] !== wanted[action]);
    element.toggleAttribute("data-cooling", isCooling);
    const focused = element.contains(document.activeElement) ? document.activeElement : null;
    for (const button of element.querySelectorAll("[data-action]")) {
      const action = button.getAttribute("data-action") ?? "";
      button.toggleAttribute("hidden", !(action in shown));
      button.setAttribute("aria-disabled", String(!shown[action]));
    }
    const seconds = secondsToClaim(session, now);
    const claim = seconds ? t("Claim in {n} s", { n: seconds }) : t("Claim the win");
    setText(find('[data-action="claim"] span', element), claim);
    const level = t("Level {n}", { n: suggestedLevel(session.state) ?? "" });
    setText(find('[data-action="level"] span', element), level);
    setText(find('[data-action="view"] span', element), this.seats.otherView);
    // Focus must not fall off the page, nor land where a second Enter would do harm.
    if (focused?.hasAttribute("hidden")) {
      (this.asking ? find('[data-action="cancel"]') : element).focus();
    }
  }
}
