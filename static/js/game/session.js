import { forgetCommand, keepCommand, TRY_AGAIN, unsentIn } from "../lib/outbox.js";
import { newId, thisTab } from "../lib/storage.js";
import { applyEvent, holdsBothSeats, isMyTurn } from "./state.js";

/** @import { Command } from "../lib/outbox.js" */
/** @import { State } from "./state.js" */
/** @typedef {(...given: ConstructorParameters<typeof import("../lib/socket.js").LiveSocket>) => {send(message: object): unknown}} Connect */

const RESEND_AFTER = 2500;

/**
 * Keeps a copy of the server's state, and sends each command until the server has answered it.
 * A command's id makes sending it again harmless.
 */
export class Session {
  /** @type {"connecting" | "live" | "lost"} */
  link = "connecting";
  /** When the clocks were as `state` has them, by a timer that ignores the date. */
  clocksAt = performance.now();
  /** @type {{present: string[], gone: Record<string, number>, watchers: number, at: number} | null} */
  presence = null;
  /** @type {Command[]} */
  pending;
  /** @type {boolean} Whether an offer of a draw waits for my move, which would end it if sent. */
  holdsOffer;
  /** Whether the computer's move waits for its engine to be compiled. */
  isWarmingUp = false;
  /**
   * From when the clocks stand, on the server's own word. Silence may as well be my own network's,
   * and the server then runs them down.
   */
  stoppedAt = Infinity;
  /** @type {Map<string, (accepted: boolean) => void>} */
  #waiting = new Map();
  #resendTimer = 0;

  /**
   * @param {State} state
   * @param {Connect} connect
   * @param {(message: any, before: State) => void} onChange Gets each message once it is applied.
   */
  constructor(state, connect, onChange) {
    this.state = state;
    this.onChange = onChange;
    this.pending = unsentIn(state);
    this.holdsOffer = thisTab.get(`offer-${state.id}`) ?? false;
    this.socket = connect(
      `/ws/games/${state.id}`,
      (message) => this.#receive(message),
      (isStopping) => {
        this.link = "lost";
        if (isStopping) this.stoppedAt = performance.now();
        if (globalThis.navigator?.onLine === false) this.stoppedAt = Infinity; // It may come back unseen.
        onChange({ type: "lost" }, this.state);
      },
    );
  }

  get pendingMove() {
    return this.pending.find((command) => command.type === "move");
  }

  /**
   * @param {string} type
   * @param {object} [fields]
   * @returns {Promise<boolean>} Whether the server accepted it.
   */
  command(type, fields = {}) {
    const command = { type, id: newId(), version: this.state.version, ...fields };
    keepCommand(this.state, command);
    this.#setPending([...this.pending, command]);
    if (this.link === "live") this.socket.send(command);
    this.onChange({ type: "sent" }, this.state);
    return new Promise((resolve) => this.#waiting.set(command.id, resolve));
  }

  /**
   * An offer of a draw is ended only by a move of the player who has seen it and could take it.
   * @param {{move: string, typed: boolean, notation: string}} move
   * @param {boolean} wasQueued
   */
  move(move, wasQueued) {
    const { offer, you } = this.state;
    const declines = Boolean(offer) && offer?.by !== you && !wasQueued;
    return this.command("move", { ...move, keep_offer: !declines });
  }

  /** @param {boolean} holds */
  holdOffer(holds) {
    this.holdsOffer = holds;
    if (holds) thisTab.set(`offer-${this.state.id}`, true);
    else thisTab.remove(`offer-${this.state.id}`);
  }

  /** @param {string} type Stop sending the commands of this type. */
  forget(type) {
    this.#setPending(this.pending.filter((command) => command.type !== type));
  }

  /** A held offer follows my move. With no version, it stands even if a queued reply comes first. */
  #releaseOffer() {
    const { state } = this;
    const isMoot = state.status !== "playing" || state.offer?.what === "draw";
    if (!this.holdsOffer || (!isMoot && (isMyTurn(state) || state.offer))) return;
    this.holdOffer(false);
    if (!isMoot) this.command("offer", { what: "draw", version: undefined });
  }

  /** @param {Command[]} commands */
  #setPending(commands) {
    for (const each of this.pending) if (!commands.includes(each)) forgetCommand(each.id);
    this.pending = commands;
    clearTimeout(this.#resendTimer);
    if (commands.length) this.#resendTimer = setTimeout(() => this.#resend(), RESEND_AFTER);
  }

  #resend() {
    if (this.link === "live") for (const command of this.pending) this.socket.send(command);
    this.#setPending(this.pending);
  }

  /**
   * @param {string} id
   * @param {boolean} accepted
   */
  #settle(id, accepted) {
    this.#setPending(this.pending.filter((command) => command.id !== id));
    this.#waiting.get(id)?.(accepted);
    this.#waiting.delete(id);
  }

  /** @param {any} message */
  #receive(message) {
    const { type, version } = message;
    const before = this.state;
    if (type === "warming_up" || message.kind === "move") this.isWarmingUp = type === "warming_up";
    if (type === "snapshot") {
      this.#setState(message.state);
      this.link = "live";
      this.stoppedAt = Infinity;
      const known = new Set(this.pending.map(({ id }) => id)); // Another tab may have left some.
      this.pending.push(...unsentIn(this.state).filter(({ id }) => !known.has(id)));
      this.#resend();
    } else if (type === "presence") {
      this.presence = { ...message, at: performance.now() };
    } else if (type === "refused" && !TRY_AGAIN.includes(message.code)) {
      this.#settle(message.id, false);
    } else if (message.id && (message.side === before.you || holdsBothSeats(before))) {
      this.#settle(message.id, true);
    }
    // A join does not say who took the seat, and it may have been this visitor. A snapshot does.
    const mayBeSeated = message.kind === "join" && !before.you;
    const changesSides = message.kind === "choose" && message.host !== before.host;
    const isNext =
      type === "event" && version === before.version + 1 && !(mayBeSeated || changesSides);
    if (isNext) this.#setState(applyEvent(before, message));
    if (version > this.state.version) this.socket.send({ type: "sync" });
    this.onChange(type === "event" && !isNext ? { type: "skipped" } : message, before);
    this.#releaseOffer();
  }

  /** @param {State} state */
  #setState(state) {
    this.state = state;
    this.clocksAt = performance.now();
  }
}
