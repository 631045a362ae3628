import { Switch, thisTab } from "../lib/storage.js";

/** @typedef {{mine: boolean, text: string}} Line */
/**
 * What outlasts a reload. `lastReceived` and `lastRead` are line numbers.
 * @typedef {{earlier: Line[], draft: string, lastReceived: number, lastRead: number}} Kept
 */

const CARRIED_LINES = 100;
const PREVIEW_LASTS = 8000;

/** The two players' chat. Lines are sent as commands are: again and again, until confirmed. */
export class Chat {
  mute = new Switch("mute", false, thisTab);
  /** @type {Map<number, Line>} */
  #lines = new Map();
  #previewUntil = 0;

  /**
   * @param {import("./session.js").Session} session
   * @param {number} linesAtLoad How many lines there were when the page was made.
   */
  constructor(session, linesAtLoad) {
    this.session = session;
    this.linesAtLoad = linesAtLoad;
    /** @type {Kept} */
    this.kept = {
      earlier: [],
      draft: "",
      lastReceived: 0,
      lastRead: 0,
      ...thisTab.get(`chat-${session.state.id}`),
    };
  }

  get lines() {
    return [...this.kept.earlier, ...this.#lines.values()].filter(
      ({ mine }) => mine || !this.mute.isOn,
    );
  }

  get unsent() {
    return this.session.pending.flatMap(({ type, text = "" }) => (type === "chat" ? text : []));
  }

  get unread() {
    const fresh = [...this.#lines].filter(
      ([number, { mine }]) => !mine && number > this.kept.lastRead,
    );
    return this.mute.isOn ? [] : fresh.map(([, { text }]) => text);
  }

  /** @param {number} now The newest unread line shows for a while. */
  previewAt(now) {
    return (now < this.#previewUntil && this.unread.at(-1)) || "";
  }

  /** @param {Partial<Kept>} changes */
  keep(changes) {
    this.kept = { ...this.kept, ...changes };
    thisTab.set(`chat-${this.session.state.id}`, this.kept);
  }

  markRead() {
    if (this.kept.lastRead < this.kept.lastReceived)
      this.keep({ lastRead: this.kept.lastReceived });
  }

  async send() {
    const text = this.kept.draft.trim();
    const after = Math.max(this.kept.lastReceived, this.linesAtLoad);
    if (!text) return;
    this.keep({ draft: "" });
    if (!(await this.session.command("chat", { text, after })))
      this.keep({ draft: this.kept.draft || text });
  }

  /** @param {{number: number, side: string, text: string}} line */
  hear({ number, side, text }) {
    this.#lines.set(number, { mine: side === this.session.state.you, text });
    if (number <= this.kept.lastReceived) return;
    this.keep({ lastReceived: number });
    this.#previewUntil = performance.now() + PREVIEW_LASTS;
  }

  /** @param {string} nextGame A rematch, which takes over the talk and the half-typed line. */
  handOver(nextGame) {
    const earlier = [...this.kept.earlier, ...this.#lines.values()].slice(-CARRIED_LINES);
    const key = `chat-${nextGame}`;
    const draft = [...this.unsent, this.kept.draft].join(" ").trim();
    thisTab.set(key, { draft, ...thisTab.get(key), earlier });
    this.session.forget("chat");
  }
}
