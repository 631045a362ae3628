import { announce, find, onClick } from "../lib/dom.js";
import { ask } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { Lookup } from "../lib/lookup.js";
import { faultOf, forServer, needsMending } from "../tree/book.js";
import { endOfLine, follow, pathTo, promote } from "../tree/nodes.js";

/** @typedef {import("../tree/book.js").Item} Item */

const ABOUT_THE_STOP = ["unplayed", "variation_cut"];

/**
 * Whether a move is tried in the faulty move's place. Its variation repeats the last legal move.
 * @param {Item} item
 * @param {number} at
 */
function followsFault({ nodes }, at) {
  const [last, repeated] = [nodes[endOfLine(nodes, 0)], nodes[nodes[at].parent]];
  return (
    Boolean(last.fault) &&
    repeated !== last &&
    repeated?.parent === last.parent &&
    repeated.move === last.move
  );
}

/** Has the server play on through a record, once its faulty move or its start is put right. */
export class Mending {
  /** @type {Item | undefined} */
  #asked;
  #count = 0;
  /** @type {{item?: Item, node: number}} The move that is to replace the record's own. */
  #chosen = { node: 0 };

  /** @param {import("./workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.workspace = workspace;
    /** @type {Lookup<number, never>} */
    this.lookup = new Lookup((_, signal) => this.#mend(signal), workspace.redraw, 0);
    addEventListener("online", () => this.lookup.repeat());
    onClick("#replace-move", () => {
      const { item, at } = workspace;
      if (item && followsFault(item, at.node))
        return workspace.editTree(promote(item.nodes, at.node));
      this.#chosen = { item, node: at.node };
      this.#asked = undefined;
      workspace.redraw();
    });
  }

  /**
   * @param {any} [report] That of the position shown.
   * @returns {string | undefined} Why it failed.
   */
  follow(report) {
    const { item, at } = this.workspace;
    const isPossible = item && (item.nodes.length > 1 || report?.result);
    const isDue = isPossible && (needsMending(item) || item === this.#chosen.item);
    this.#drawOffer(isDue || at.isEditing ? undefined : item);
    if (!isDue || at.isEditing) return void this.lookup.stop();
    if (item !== this.#asked) [this.#asked, this.#count] = [item, this.#count + 1];
    return this.lookup.get(this.#count).failure;
  }

  /** @param {Item} [item] */
  #drawOffer(item) {
    const [nodes, { node }] = [item?.nodes ?? [], this.workspace.at];
    const [end, { parent, unplayed, fault } = { parent: -1 }] = [endOfLine(nodes, 0), nodes[node]];
    const isNew = item && node > end && endOfLine(nodes, node) === node && !unplayed;
    const isBeforeFault = item && parent < end && faultOf(item);
    find("#replace-move").hidden = !(
      isNew &&
      (nodes[parent].unplayed || isBeforeFault || followsFault(item, node))
    );
    find("#how-to-mend").hidden = !(unplayed && fault);
  }

  /** @param {AbortSignal} signal */
  async #mend(signal) {
    const [item, { workspace }] = [this.#asked, this];
    const replacement = item === this.#chosen.item ? this.#chosen.node : 0;
    const reply = item && (await ask("/check/mended", { ...forServer(item), replacement }, signal));
    if (!item || item !== workspace.item) return;
    const played = pathTo(item.nodes, workspace.at.node).map((node) => item.nodes[node]);
    const kept = (item.notes ?? []).filter(({ code }) => !ABOUT_THE_STOP.includes(code));
    const added = reply.notes.filter((/** @type {any} */ { code }) =>
      kept.every((each) => each.code !== code),
    );
    const end = endOfLine(reply.nodes, 0);
    const isCut = Boolean(reply.nodes[end].fault);
    const mended = { ...item, nodes: reply.nodes, notes: [...kept, ...added], readings: [] };
    const node = isCut ? end : (follow(reply.nodes, played) ?? 0);
    this.#chosen = { node: 0 };
    if (replacement) workspace.editItem(mended, { node });
    else workspace.completeEdit(mended, node);
    announce(isCut ? t("The record goes on to its next fault.") : t("The record is mended."));
  }
}
