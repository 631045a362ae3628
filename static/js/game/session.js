import { LiveSocket } from "../lib/socket.js";
import { newId, thisTab } from "../lib/storage.js";
import { applyEvent, holdsBothSeats, isMyTurn, isSlow } from "./state.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {{type: string, id: string, move?: string, typed?: boolean, text?: string}} Command */

const RESEND_AFTER = 2500;
const TRY_AGAIN = ["unavailable", "rate_limited"];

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
  /** A move that will be sent as soon as the opponent has moved. */
  queuedMove = "";
  /** Whether the computer's move waits for its engine to be compiled. */
  isWarmingUp = false;
  #lostAt = Infinity;
  /** @type {Map<string, (accepted: boolean) => void>} */
  #waiting = new Map();
  #resendTimer = 0;

  /**
   * @param {State} state
   * @param {(message: any, before: State) => void} onChange Gets each message once it is applied.
   */
  constructor(state, onChange) {
    this.state = state;
    this.onChange = onChange;
    this.pending = thisTab.get(`pending-${state.id}`) ?? [];
    this.holdsOffer = thisTab.get(`offer-${state.id}`) ?? false;
    this.socket = new LiveSocket(
      `/ws/games/${state.id}`,
      (message) => this.#receive(message),
      () => {
        this.link = "lost";
        this.#lostAt = Math.min(this.inDoubtFrom, performance.now());
        onChange({ type: "lost" }, this.state);
      },
    );
  }

  /** From when the server may be away, and so may have stopped the clocks. */
  get inDoubtFrom() {
    return Math.min(this.#lostAt, this.socket.lateAt);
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
    this.#setPending([...this.pending, command]);
    if (this.link === "live") this.socket.send(command);
    this.onChange({ type: "sent" }, this.state);
    return new Promise((resolve) => this.#waiting.set(command.id, resolve));
  }

  /** @param {boolean} holds */
  holdOffer(holds) {
    this.holdsOffer = holds;
    thisTab.set(`offer-${this.state.id}`, holds);
  }

  /** @param {string} type Stop sending the commands of this type. */
  forget(type) {
    this.#setPending(this.pending.filter((command) => command.type !== type));
  }

  #releaseOffer() {
    const { state } = this;
    if (!this.holdsOffer) return;
    const isMoot = state.status !== "playing" || state.offer?.what === "draw";
    if (!isMoot && (isMyTurn(state) || state.offer)) return;
    this.holdOffer(false);
    if (!isMoot) this.command("offer", { what: "draw" });
  }

  /** @param {Command[]} commands */
  #setPending(commands) {
    this.pending = commands;
    thisTab.set(`pending-${this.state.id}`, commands);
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
      this.#lostAt = Infinity;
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
    const isNext = type === "event" && version === before.version + 1 && !mayBeSeated;
    if (isNext) this.#setState(applyEvent(before, message));
    if (version > this.state.version) this.socket.send({ type: "sync" });
    this.onChange(type === "event" && !isNext ? { type: "skipped" } : message, before);
    this.#releaseOffer();
  }

  /** @param {State} state */
  #setState(state) {
    this.state = state;
    this.clocksAt = performance.now();
    this.socket.pingsEarly = Boolean(state.running) && !isSlow(state);
  }
}
