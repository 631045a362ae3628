import { announce, find, make, onClick, onLineEntered, setText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { rememberSwitch, thisTab } from "../lib/storage.js";

/** @typedef {{mine: boolean, text: string}} Line */
/**
 * What outlasts a reload. `lastReceived` and `lastRead` are line numbers.
 * @typedef {{earlier: Line[], draft: string, lastReceived: number, lastRead: number}} Kept
 */

const CARRIED_LINES = 100;
const PREVIEW_LASTS = 8000;

/**
 * @param {Line} line
 * @param {boolean} [sending]
 */
function bubble({ mine, text }, sending) {
  const speaker = make("span", { class: "unseen" }, `${mine ? t("You") : t("Opponent")}: `);
  const note = sending ? [make("small", {}, ` ${t("Sending…")}`)] : [];
  return make("p", { class: mine ? "mine" : "" }, speaker, make("bdi", {}, text), ...note);
}

/** The two players' chat. Lines are sent as commands are: again and again, until confirmed. */
export class Chat {
  #element = find("#chat");
  #list = find("#chat-lines");
  /** @type {HTMLInputElement} */
  #box = find("#chat-form input");
  /** @type {HTMLInputElement} */
  #mute = find("#mute");
  /** @type {Map<number, Line>} */
  #lines = new Map();
  /** @type {Kept} */
  #kept;
  #drawn = "";
  #previewUntil = 0;

  /**
   * @param {import("./session.js").Session} session
   * @param {number} linesAtLoad How many lines there were when the page was made.
   */
  constructor(session, linesAtLoad) {
    this.linesAtLoad = linesAtLoad;
    this.session = session;
    this.#kept = {
      earlier: [],
      draft: "",
      lastReceived: 0,
      lastRead: 0,
      ...thisTab.get(this.#key),
    };
    this.#box.value ||= this.#kept.draft;
    rememberSwitch(this.#mute, thisTab);
    this.#mute.addEventListener("change", () => this.draw());
    this.#box.addEventListener("input", () => this.#save({}));
    onClick("#chat-preview", () => find("#open-panel").click());
    onLineEntered("#chat-form", (text) => {
      this.#send(text);
      return false;
    });
  }

  get #key() {
    return `chat-${this.session.state.id}`;
  }

  get #unsent() {
    return this.session.pending.filter(({ type }) => type === "chat");
  }

  /** @param {Partial<Kept>} changes */
  #save(changes) {
    this.#kept = { ...this.#kept, ...changes, draft: this.#box.value };
    thisTab.set(this.#key, this.#kept);
  }

  /** @param {string} text */
  async #send(text) {
    this.#box.value = "";
    this.#save({});
    const after = Math.max(this.#kept.lastReceived, this.linesAtLoad);
    if (await this.session.command("chat", { text, after })) return;
    this.#box.value ||= text;
    this.#save({});
  }

  /** @param {{number: number, side: string, text: string}} line */
  hear({ number, side, text }) {
    const mine = side === this.session.state.you;
    this.#lines.set(number, { mine, text });
    if (number <= this.#kept.lastReceived) return;
    this.#save({ lastReceived: number });
    if (mine || this.#mute.checked) return;
    announce(`${t("Opponent")}: ${text}`);
    this.#previewUntil = performance.now() + PREVIEW_LASTS;
  }

  /** @param {string} nextGame A rematch, which takes over the talk and the half-typed line. */
  handOver(nextGame) {
    const earlier = [...this.#kept.earlier, ...this.#lines.values()].slice(-CARRIED_LINES);
    const draft = [...this.#unsent.map(({ text }) => text), this.#box.value].join(" ").trim();
    const key = `chat-${nextGame}`;
    thisTab.set(key, { draft, ...thisTab.get(key), earlier });
    this.session.forget("chat");
  }

  draw() {
    const { you, computer, local, joined, status } = this.session.state;
    const muted = this.#mute.checked;
    this.#element.hidden = !you || local || computer !== null || (!joined && status === "finished");
    const inView = this.#list.offsetParent !== null;
    if (inView && this.#kept.lastRead < this.#kept.lastReceived)
      this.#save({ lastRead: this.#kept.lastReceived });
    const unread = [...this.#lines].filter(
      ([number, { mine }]) => !(mine || muted) && number > this.#kept.lastRead,
    );
    find("#open-panel").classList.toggle("unread", unread.length > 0);
    find("#open-panel").dataset.unread = unread.length > 9 ? "9+" : String(unread.length);
    const preview = performance.now() < this.#previewUntil && unread.at(-1)?.[1].text;
    find("#chat-preview").hidden = !preview;
    setText(find("#chat-preview bdi"), preview || "");
    const unsent = this.#unsent.map(({ text = "" }) => text);
    const drawn = JSON.stringify([this.#lines.size, unsent, muted, inView]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const lines = [...this.#kept.earlier, ...this.#lines.values()];
    this.#list.replaceChildren(
      ...lines.filter(({ mine }) => mine || !muted).map((line) => bubble(line)),
      ...unsent.map((text) => bubble({ mine: true, text }, true)),
    );
    this.#list.scrollTop = this.#list.scrollHeight;
  }
}
