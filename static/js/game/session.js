import { thisTab } from "../lib/storage.js";
import { LiveSocket } from "../lib/socket.js";

/**
 * A game's state, as docs/protocol.md describes it.
 * @typedef {object} State
 * @property {string} id
 * @property {string} game
 * @property {number} version
 * @property {"waiting" | "playing" | "finished"} status
 * @property {string | null} you
 * @property {string} start
 * @property {string} to_move
 * @property {string[]} moves
 * @property {string} result
 * @property {string | null} winner
 * @property {string | null} reason
 * @property {{what: string, by: string} | null} offer
 * @property {string | null} rematch
 * @property {Record<string, number> | null} clocks
 * @property {boolean} running
 * @property {boolean} public
 * @property {boolean} joined
 * @property {boolean} both_moved
 * @property {string} host
 * @property {Record<string, string>} names
 * @property {Record<string, number>} earlier_score
 * @property {{side: string, level: number} | null} computer
 * @property {string[]} [legal_moves]
 * @property {boolean} [check]
 * @property {{side: string, reason: string} | null} [warning]
 * @property {import("../board/timeline.js").Spelling[]} [spellings]
 * @property {string[]} [line]
 */

/** @typedef {{type: string, id: string, move?: string, typed?: boolean, what?: string}} Command */

const RESEND_AFTER = 2500;
const TRY_AGAIN = ["unavailable", "rate_limited"];
const FROM_EVENTS = [
  "version",
  "status",
  "result",
  "winner",
  "reason",
  "to_move",
  "clocks",
  "running",
];
const FROM_SOME_EVENTS = [
  "moves",
  "legal_moves",
  "check",
  "warning",
  "line",
  "spellings",
  "rematch",
];

/** There is no `crypto.randomUUID` over plain HTTP. */
const newId = () =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");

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
  #resendTimer = 0;

  /**
   * @param {State} state
   * @param {(message: any) => void} onChange Gets each message once it has been applied.
   */
  constructor(state, onChange) {
    this.state = state;
    this.onChange = onChange;
    this.pending = thisTab.get(`pending-${state.id}`) ?? [];
    this.socket = new LiveSocket(
      `/ws/games/${state.id}`,
      (message) => this.#receive(message),
      () => {
        this.link = "lost";
        onChange({ type: "lost" });
      },
    );
  }

  get pendingMove() {
    return this.pending.find((command) => command.type === "move");
  }

  /**
   * @param {string} type
   * @param {object} [fields]
   */
  command(type, fields = {}) {
    const command = { type, id: newId(), version: this.state.version, ...fields };
    this.#keep([...this.pending, command]);
    if (this.link === "live") this.socket.send(command);
    this.onChange({ type: "sent" });
  }

  /** @param {Command[]} commands */
  #keep(commands) {
    this.pending = commands;
    thisTab.set(`pending-${this.state.id}`, commands);
    clearTimeout(this.#resendTimer);
    if (commands.length) this.#resendTimer = setTimeout(() => this.#resend(), RESEND_AFTER);
  }

  #resend() {
    if (this.link === "live") for (const command of this.pending) this.socket.send(command);
    this.#keep(this.pending);
  }

  /** @param {string} id */
  #settle(id) {
    this.#keep(this.pending.filter((command) => command.id !== id));
  }

  /** @param {any} message */
  #receive(message) {
    const { type, version } = message;
    const known = this.state.version;
    if (type === "snapshot") {
      this.state = message.state;
      this.clocksAt = performance.now();
      this.link = "live";
      this.#resend();
    } else if (type === "presence") {
      this.presence = { ...message, at: performance.now() };
    } else if (type === "refused" && !TRY_AGAIN.includes(message.code)) {
      this.#settle(message.id);
    } else if (type === "event") {
      if (message.side === this.state.you) this.#settle(message.id);
      if (version === known + 1) this.#apply(message);
    }
    // After a join, this visitor may be the one who now sits there, from another tab.
    const mayBeSeated = message.kind === "join" && !this.state.you;
    if (version > this.state.version || mayBeSeated) this.socket.send({ type: "sync" });
    this.onChange(type === "event" && version !== known + 1 ? { type: "old" } : message);
  }

  /** @param {any} event */
  #apply(event) {
    const { state } = this;
    for (const key of [...FROM_EVENTS, ...FROM_SOME_EVENTS]) {
      if (key in event) Reflect.set(state, key, event[key]);
    }
    this.clocksAt = performance.now();
    if (event.kind !== "resume") {
      state.offer = event.kind === "offer" ? { what: event.what, by: event.side } : null;
    }
    state.joined ||= event.kind === "join";
    if (event.name) state.names[event.side] = event.name;
    if (event.kind === "move") {
      state.moves.push(event.move);
      if (event.spelling) state.spellings?.push(event.spelling);
      state.both_moved ||= state.moves.length >= 2;
    }
  }
}
