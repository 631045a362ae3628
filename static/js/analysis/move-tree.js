import { turnAt } from "../board/games.js";
import { centreIn } from "../board/move-list.js";
import { find, make, refill } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { notation, spell } from "../lib/notation.js";
import { NO_MOVE } from "../tree/book.js";
import { layOut } from "../tree/layout.js";
import { childrenIn, mainLine, signOf } from "../tree/nodes.js";
import { JUDGEMENTS, readable } from "./words.js";

/** @typedef {import("../tree/layout.js").Entry} Entry */
/** @typedef {import("../tree/book.js").Item} Item */

const STRETCH = 200; // Entries. Three are drawn, so that thousands do not weigh on the page.
const DEEPEST_INDENT = 4;

/** The open item's tree, as buttons. Only the current one is a tab stop. */
export class MoveTree {
  #list = find("#moves");
  /** @type {Element | null} */
  #current = null;

  /** @param {import("./workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.workspace = workspace;
    this.#list.addEventListener("click", ({ target }) => {
      const pressed = target instanceof Element && target.closest("button");
      if (pressed) workspace.go({ node: Number(pressed.value) });
    });
    this.#list.addEventListener("keydown", (event) => {
      const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!way) return;
      event.preventDefault();
      this.#switchVariation(way);
    });
  }

  /**
   * @param {Item} item
   * @param {Map<number, string>} judgements By ply of the main line.
   * @param {number | null} cycleFrom How many moves come before a repeated cycle.
   */
  draw(item, judgements, cycleFrom) {
    const { node, panel } = this.workspace.at;
    const entries = layOut(item.nodes, node);
    const stretch = Math.floor(
      Math.max(
        entries.findIndex((entry) => entry.node === node),
        0,
      ) / STRETCH,
    );
    const [from, to] = [Math.max(stretch - 1, 0) * STRETCH, (stretch + 2) * STRETCH];
    const shown = entries.slice(from, to);
    const folding = shown.map((entry) => (entry.isFolded ? -entry.node : entry.node)).join();
    const hadFocus = this.#list.contains(document.activeElement);
    refill(this.#list, [item.nodes, folding, notation(), [...judgements].join(), cycleFrom], () => [
      from ? more(entries[from - 1], t("Earlier moves")) : comment(item.nodes[0].comment),
      !from && unplayed(item, 0, 0),
      ...rows(item, shown, judgements, cycleFrom ?? Infinity),
      entries[to] && more(entries[to], t("Later moves")),
    ]);
    const current = this.#list.querySelector(node ? `[value="${node}"]` : "button");
    const isMoved = current !== this.#current || panel !== this.#list.dataset.panel;
    this.#current?.removeAttribute("aria-current");
    this.#current?.setAttribute("tabindex", "-1");
    this.#current = current;
    if (!(current instanceof HTMLElement)) return;
    current.tabIndex = 0;
    if (node) current.setAttribute("aria-current", "step");
    if (hadFocus) current.focus({ preventScroll: true });
    if (panel) this.#list.dataset.panel = panel;
    else delete this.#list.dataset.panel;
    if (isMoved) centreIn(this.#list, node ? current : null);
  }

  /** @param {number} way To the move that the record has before or after this one, in its place. */
  #switchVariation(way) {
    const { item, at } = this.workspace;
    const siblings = item && at.node ? childrenIn(item.nodes)[item.nodes[at.node].parent] : [];
    const node = siblings[siblings.indexOf(at.node) + way];
    if (node) this.workspace.go({ node });
  }
}

/**
 * @param {Entry} entry
 * @param {string} label
 */
const more = ({ node }, label) =>
  make("button", { type: "button", class: "more", value: String(node), tabindex: "-1" }, label);

/**
 * @param {string | undefined} text
 * @param {string} [tag]
 */
const comment = (text, tag = "p") =>
  text ? make(tag, { class: "comment", dir: "auto" }, readable(text)) : "";

/**
 * What the record has after a move, but could not be played.
 * @param {Item} item
 * @param {number} node
 * @param {number} ply
 * @param {string} [tag]
 */
function unplayed(item, node, ply, tag = "p") {
  const nodes = item.nodes[node].unplayed;
  if (!nodes) return "";
  const words = mainLine(nodes).flatMap(({ move, mark, comment: text = "" }, index) => {
    const { isSecond, label } = turnAt(item, ply + index + 1);
    const name = (move === NO_MOVE ? "?" : move) + signOf(mark);
    const shown = make(
      index ? "span" : "b",
      {},
      isSecond && index ? name : `${label}\u00a0${name}`,
    );
    return [" ", shown, text && make("i", {}, ` (${readable(text)})`)];
  });
  return make(tag, { class: "comment unplayed", dir: "auto" }, t("Not played:"), ...words);
}

/**
 * The main line in two columns, and each variation as a paragraph below the move that it replaces.
 * @param {Item} item
 * @param {Entry[]} entries
 * @param {Map<number, string>} judgements
 * @param {number} cycleFrom
 */
function rows(item, entries, judgements, cycleFrom) {
  /** @type {(HTMLElement | "")[]} */
  const made = [];
  let [paragraph, isBroken] = [make("p"), true];
  for (const [index, { node, ply, depth, startsRow, isFolded, isCut }] of entries.entries()) {
    const { move, spelling, mark, intro, comment: text } = item.nodes[node];
    const [{ isSecond, number, label }, isNew] = [turnAt(item, ply), startsRow || !index];
    const judgement = depth ? undefined : judgements.get(ply);
    const name =
      spell(move, spelling) + (signOf(mark) || (JUDGEMENTS[judgement ?? ""]?.mark ?? ""));
    const notes = [depth ? t("variation") : "", judgement && JUDGEMENTS[judgement].name];
    const button = make(
      "button",
      {
        type: "button",
        value: String(node),
        tabindex: "-1",
        "aria-label": [`${label} ${name}`, ...notes].filter(Boolean).join(", "),
      },
      depth && (isNew || !isSecond) ? `${label} ${name}` : name,
    );
    if (judgement) button.dataset.judgement = judgement;
    if (depth) {
      if (isNew) {
        paragraph = make("p", { class: `variation depth-${Math.min(depth, DEEPEST_INDENT)}` });
        made.push(paragraph);
      }
      const said = (/** @type {string | undefined} */ words) =>
        comment(isFolded ? "" : words, "span");
      const rest = isFolded ? "" : unplayed(item, node, ply, "span");
      paragraph.append(said(intro), button, said(text), rest, isCut ? "…" : "");
    } else {
      button.classList.toggle("second", isSecond);
      button.classList.toggle("in-cycle", ply > cycleFrom);
      const needsNumber = !isSecond || isBroken || isNew || intro;
      const numeral = make("span", { class: "number", "aria-hidden": "true" }, `${number}.`);
      made.push(comment(intro), needsNumber ? numeral : "", button, comment(text));
      made.push(unplayed(item, node, ply));
      isBroken = Boolean(text || item.nodes[node].unplayed);
    }
  }
  return made;
}
