/** The panel beside the board, which a phone shows as a sheet: opening it, chat, and seat links. */

import { announce, find, make, onLineEntered, parsePage } from "../lib/dom.js";
import { explain, post } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { rememberSwitch, thisTab } from "../lib/storage.js";

export class Panel {
  #element = find("#panel");
  #opener = find("#open-panel");
  /** @type {HTMLInputElement} */
  #mute = find("#mute");
  #lastLine = 0;

  /**
   * @param {import("./session.js").Session} session
   * @param {(text: string) => void} flash Shows a passing message.
   */
  constructor(session, flash) {
    this.session = session;
    this.flash = flash;
    this.#opener.addEventListener("click", () => this.toggle(true));
    find('[data-action="close-panel"]').addEventListener("click", () => this.toggle(false));
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.toggle(false));
    document.addEventListener(
      "click",
      ({ target }) => target === find(".table") && this.toggle(false),
    );
    addEventListener("resize", () => this.#opener.offsetParent || this.toggle(false));
    rememberSwitch(this.#mute, thisTab);
    // The text stays in its box until the server sends it back, so a lost line is not lost.
    onLineEntered("#chat-form", (text) => {
      if (!session.socket.send({ type: "chat", text })) flash(t("Reconnecting…"));
      return false;
    });
    find("#add-device").addEventListener("click", () => this.#addDevice());
  }

  /** @param {boolean} open */
  toggle(open) {
    if (open === this.#element.classList.contains("open")) return;
    this.#element.classList.toggle("open", open);
    this.#opener.setAttribute("aria-expanded", String(open));
    this.#opener.classList.remove("unread");
    for (const behind of document.querySelectorAll(".stage, .actions, .masthead")) {
      behind.toggleAttribute("inert", open);
    }
    (open ? find('[data-action="close-panel"]') : this.#opener).focus();
    for (const list of [find("#chat-lines"), find("#moves")]) list.scrollTop = list.scrollHeight;
  }

  draw() {
    const { you, computer, status } = this.session.state;
    find("#chat").hidden = !you || computer !== null;
    find("#add-device").hidden = !you || status === "finished";
    find("#typed-move").hidden = !you || status !== "playing";
  }

  /** @param {{number: number, side: string, text: string}} line */
  hear({ number, side, text }) {
    if (number <= this.#lastLine) return;
    this.#lastLine = number;
    const { you, id } = this.session.state;
    const speaker = side === you ? t("You") : t("Opponent");
    const lines = find("#chat-lines");
    const label = make("span", { class: "unseen" }, `${speaker}: `);
    lines.append(make("p", { class: side === you ? "mine" : "" }, label, make("bdi", {}, text)));
    lines.scrollTop = lines.scrollHeight;
    if (number <= thisTab.get(`heard-${id}`)) return;
    thisTab.set(`heard-${id}`, number);
    /** @type {HTMLInputElement} */
    const box = find("#chat-form input");
    if (side === you && box.value.replace(/\s/g, "") === text.replace(/\s/g, "")) box.value = "";
    if (side === you || this.#mute.checked) return;
    announce(`${speaker}: ${text}`);
    this.#opener.classList.toggle("unread", !this.#element.classList.contains("open"));
  }

  async #addDevice() {
    try {
      const { link, qr } = await (await post(`/g/${this.session.state.id}/seat-link`, {})).json();
      /** @type {HTMLDialogElement} */
      const dialog = find("#link-dialog");
      find("#seat-link").setAttribute("value", link);
      find(".qr", dialog).replaceChildren(parsePage(qr));
      dialog.showModal();
    } catch (error) {
      this.toggle(false);
      this.flash(explain(error));
    }
  }
}
