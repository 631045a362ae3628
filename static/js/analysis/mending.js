import { ask } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { Lookup } from "../lib/lookup.js";
import { faultOf, forServer, needsMending } from "../tree/book.js";
import { endOfLine, follow, promote } from "../tree/nodes.js";

/** @import { Item } from "../tree/book.js" */

const ABOUT_THE_STOP = ["unplayed", "variation_cut"];

/**
 * Whether a move is tried in the faulty move's place. Its variation repeats the last legal move.
 * @type {(item: Item, at: number) => boolean}
 */
function followsFault({ nodes }, at) {
  const last = nodes[endOfLine(nodes, 0)];
  const repeated = nodes[nodes[at].parent];
  return (
    Boolean(last.fault) &&
    repeated !== last &&
    repeated?.parent === last.parent &&
    repeated.move === last.move
  );
}

/** Has the server play on through a record, once its faulty move or its start is put right. */
export class Mending {
  /** @type {string | undefined} */
  failure;
  isDue = false;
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
  }

  /** Whether the move shown is a new one, which could take the place of a slip. */
  get canReplace() {
    const { item, at } = this.workspace;
    if (!item?.nodes.length || this.isDue || at.isEditing) return false;
    const { nodes } = item;
    const { node } = at;
    const end = endOfLine(nodes, 0);
    const { parent, unplayed } = nodes[node];
    const isNew = node > end && endOfLine(nodes, node) === node && !unplayed;
    return (
      isNew &&
      Boolean(nodes[parent].unplayed || (parent < end && faultOf(item)) || followsFault(item, node))
    );
  }

  replace() {
    const { item, at } = this.workspace;
    if (item && followsFault(item, at.node))
      return this.workspace.editTree(promote(item.nodes, at.node));
    this.#chosen = { item, node: at.node };
    this.#asked = undefined;
    this.workspace.redraw();
  }

  /** @param {Server.BoardReport} [report] That of the position shown. */
  follow(report) {
    const { item, at } = this.workspace;
    const isPossible = item && !at.isEditing && (item.nodes.length > 1 || report?.result);
    this.isDue = Boolean(isPossible && (needsMending(item) || item === this.#chosen.item));
    if (!this.isDue) this.lookup.stop();
    else if (item !== this.#asked) {
      this.#asked = item;
      this.#count = this.#count + 1;
    }
    this.failure = this.isDue ? this.lookup.get(this.#count).failure : undefined;
  }

  /** @param {AbortSignal} signal */
  async #mend(signal) {
    const item = this.#asked;
    const { workspace } = this;
    if (!item) return;
    const replacement = item === this.#chosen.item ? this.#chosen.node : 0;
    const reply = await ask("/check/mended", { ...forServer(item), replacement }, signal);
    if (item !== workspace.item) return;
    const nodes = /** @type {Item["nodes"]} */ (reply.nodes);
    const kept = (item.notes ?? []).filter(({ code }) => !ABOUT_THE_STOP.includes(code));
    const added = reply.notes.filter(({ code }) => kept.every((each) => each.code !== code));
    const end = endOfLine(nodes, 0);
    const mended = { ...item, nodes, notes: [...kept, ...added], readings: [] };
    const node = nodes[end].fault ? end : (follow(nodes, workspace.played) ?? 0);
    this.#chosen = { node: 0 };
    if (replacement) workspace.editItem(mended, { node });
    else workspace.completeEdit(mended, node);
    workspace.announce(
      nodes[end].fault ? t("The record goes on to its next fault.") : t("The record is mended."),
    );
  }
}
