import { isFreeKey } from "../board/stepping.js";
import { announce, button, enable, find, onClick, refill } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { notation } from "../lib/notation.js";
import {
  annotate,
  childrenIn,
  endOfLine,
  promote,
  remove,
  signOf,
  withSign,
} from "../tree/nodes.js";
import { numbered, readable } from "./words.js";

/**
 * @param {HTMLTextAreaElement} box
 * @param {string} [comment]
 */
function fill(box, comment = "") {
  const text = readable(comment);
  if (box.value !== text) box.value = text;
  // A hidden copy of the text gives the box its height.
  box.parentElement?.setAttribute("data-text", text);
}

/** What can be done at the move shown: comment on it, mark, promote or delete it, or choose the next. */
export class TreeTools {
  /** @type {HTMLTextAreaElement} */
  #comment = find("#comment");
  /** @type {HTMLTextAreaElement} */
  #intro = find("#intro");
  /** @type {HTMLSelectElement} */
  #mark = find("#mark");

  /** @param {import("./workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.workspace = workspace;
    for (const box of [this.#intro, this.#comment]) {
      box.addEventListener("input", () => this.#annotate({ [box.id]: box.value }, box.id));
      box.addEventListener("keydown", ({ key }) => key === "Escape" && box.blur());
    }
    this.#mark.addEventListener("change", () => {
      const { mark } = workspace.item?.nodes[workspace.at.node] ?? {};
      this.#annotate({ mark: withSign(this.#mark.value, mark) }, "mark");
    });
    onClick("#promote", () => this.#change(promote, t("The variation was promoted.")));
    onClick("#delete-move", () => this.#delete());
    for (const each of document.querySelectorAll("[data-revert]")) {
      const way = each.getAttribute("data-revert") === "undo" ? "undo" : "redo";
      each.addEventListener("click", () => this.#revert(way));
    }
    find("#moves").addEventListener("keydown", ({ key }) => key === "Delete" && this.#delete());
    document.addEventListener("keydown", (event) => {
      const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
      if (!isUndo || !isFreeKey(event) || workspace.at.retry) return;
      event.preventDefault();
      this.#revert(event.shiftKey ? "redo" : "undo");
    });
  }

  drawUndo() {
    const { draft, redo } = this.workspace;
    for (const each of document.querySelectorAll("[data-revert]")) {
      enable(each, (each.getAttribute("data-revert") === "undo" ? draft?.undo : redo)?.length);
    }
  }

  /** @param {import("../tree/book.js").Item} item */
  draw(item) {
    const { workspace } = this;
    const [{ nodes }, { node }, { ply }] = [item, workspace.at, workspace];
    const { intro, comment, mark = "", move, spelling } = nodes[node];
    fill(this.#comment, comment);
    fill(this.#intro, intro);
    find("#intro-box").hidden = !intro && document.activeElement !== this.#intro;
    this.#comment.placeholder = node
      ? t("Comment on {move}", { move: numbered(item, ply, [move], [spelling]) })
      : t("Comment on the start");
    this.#mark.value = signOf(mark);
    this.#mark.disabled = !node;
    enable(find("#promote"), node > endOfLine(nodes, 0));
    enable(find("#delete-move"), node);
    const choices = childrenIn(nodes)[node];
    refill(find("#forks"), [nodes, node, notation()], () =>
      (choices.length > 1 ? choices : []).map((child) => {
        const name = numbered(item, ply + 1, [nodes[child].move], [nodes[child].spelling]);
        return button(name, () => workspace.go({ node: child }));
      }),
    );
  }

  /**
   * @param {Parameters<typeof annotate>[2]} changes
   * @param {string} name
   */
  #annotate(changes, name) {
    const { item, at } = this.workspace;
    if (item)
      this.workspace.editTree({ nodes: annotate(item.nodes, at.node, changes), at: at.node }, name);
  }

  #delete() {
    if (this.workspace.at.node) this.#change(remove, t("The move was deleted. It can be undone."));
  }

  /**
   * @param {typeof promote} edit
   * @param {string} news
   */
  #change(edit, news) {
    const { item, at } = this.workspace;
    if (item) this.workspace.editTree(edit(item.nodes, at.node));
    announce(news);
  }

  /** @param {"undo" | "redo"} way */
  #revert(way) {
    this.workspace.revert(way);
    announce(way === "undo" ? t("Undone.") : t("Redone."));
  }
}
