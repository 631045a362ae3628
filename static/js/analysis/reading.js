/** Has the server read a text, or read the open item in another way. */

import { gameOf, piecesAfter, sizeOf, turnAt } from "../games/games.js";
import { LARGE, post } from "../lib/http.js";
import { forServer, receiveBook } from "../tree/book.js";

/** @import { Item } from "../tree/book.js" */
/** @import { Workspace } from "./workspace.js" */

/**
 * @param {import("./drafts.js").Source} source
 * @param {Parameters<typeof post>[2]} [options]
 */
export async function read({ text, fields, file }, options) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  if (file) form.set("file", new Blob([file.bytes]), file.name);
  else form.set("text", text);
  const large = (file?.bytes.byteLength ?? text.length) > LARGE;
  /** @type {Server.OpenedBook} */
  const sent = await (await post("/check/read", form, { ...options, large })).json();
  return { ...sent, book: receiveBook(sent) };
}

/** @type {(items: Item[], options?: object) => Promise<Response>} */
export const exported = (items, options) =>
  post(
    "/check/export",
    { items: items.map(forServer), ...options },
    { onBusy: () => {}, large: true },
  );

/** @param {Item} item */
const isBare = ({ nodes }) => nodes.length === 1 && !nodes[0].unplayed;

/**
 * The choice is an edit, so it can be undone. It never takes the place of another edit.
 * @type {(workspace: Workspace, text: string) => Promise<void>}
 */
export async function readAs(workspace, text) {
  const { item, at } = workspace;
  const { items } = (await read({ text, fields: {} })).book;
  if (!item || item !== workspace.item) return;
  const kept = Number(!item.is_as_read);
  if (!(isBare(item) && isBare(items[0])))
    return workspace.splice((at.item ?? 0) + kept, 1 - kept, items);
  // Two readings of a bare position differ only in who moves.
  const start = gameOf(item).format(
    piecesAfter(item, []),
    turnAt(items[0], 1).side,
    sizeOf(item),
    true,
  );
  const notes = item.notes?.filter(({ code }) => code !== "side_assumed");
  workspace.editItem({ ...item, start, notes, readings: [] });
}

/** @type {(workspace: Workspace, rule?: string) => Promise<void>} As five in a row, by that rule. */
export async function judgeAsFive(workspace, rule) {
  const { item, at } = workspace;
  if (!item) return;
  const notes = item.notes?.filter(({ code }) => !/^(k_assumed|rule)/.test(code));
  /** @type {Item[]} */
  let items = [{ ...item, k: 5, rule: rule === "freestyle" ? undefined : rule, notes }];
  if (!isBare(item)) {
    const text = await (await exported([item])).text();
    items = (await read({ text, fields: rule ? { rule } : { k: "5" } })).book.items;
  }
  if (item === workspace.item) workspace.splice(at.item ?? 0, 1, items);
}
