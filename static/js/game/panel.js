import { find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { openSheet } from "../lib/sheets.js";
import { canNotify } from "../lib/turns.js";

/** What the sheet takes in while it is open, so that it hides no news. */
const MOVED = ["#status", "#actions", "#panel"];
const WIDE = "(orientation: landscape) and (min-height: 560px) and (min-width: 900px)"; // As in game.css.

/** The panel beside the board, which a narrow window shows as a sheet. */
export class Panel {
  /** @type {HTMLDialogElement} */
  #sheet = find("#panel-sheet");
  #opener = find("#open-panel");
  #table = find(".table");

  /**
   * @param {import("./session.js").Session} session
   * @param {() => void} redraw
   */
  constructor(session, redraw) {
    this.session = session;
    this.#opener.addEventListener("click", () => {
      this.#open();
      redraw();
    });
    this.#sheet.addEventListener("close", () => this.#putBack());
    matchMedia(WIDE).addEventListener("change", () => this.close());
  }

  #open() {
    const [status, ...others] = MOVED.map((selector) => find(selector));
    find("#sheet-slot").append(status);
    find("header", this.#sheet).after(...others);
    openSheet(this.#sheet);
    find("#moves").scrollTop = find("#moves").scrollHeight;
    if (this.#opener.classList.contains("unread")) find("#chat").scrollIntoView({ block: "end" });
  }

  #putBack() {
    if (this.#sheet.open || !this.#sheet.contains(this.#opener)) return;
    this.#table.append(...MOVED.map((selector) => find(selector)));
    this.#opener.focus();
  }

  close() {
    this.#sheet.close();
    this.#putBack();
  }

  /** @param {number} ply The position shown. */
  draw(ply) {
    const { id, you, computer, local, status, joined } = this.session.state;
    find("#make-seat-link").hidden = !you || status === "finished";
    find("#typed-move").hidden = !you || status !== "playing";
    const mayAsk = canNotify && you && status !== "finished";
    document.querySelector("#notify-switch")?.toggleAttribute("hidden", !mayAsk);
    const analyse = find("#to-checker");
    const waits = Boolean(you) && status === "playing" && !computer && !local;
    analyse.hidden = find("#download").hidden = !joined;
    analyse.setAttribute("href", `/g/${id}/check?ply=${ply}`);
    analyse.setAttribute("aria-disabled", String(waits));
    find("span", analyse).textContent = waits ? t("Analyse at the end") : t("Analyse");
  }
}
