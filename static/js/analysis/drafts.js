/** Keeps documents in this browser, so that none is lost and the server need store nothing. */

import { newId, thisBrowser, thisTab } from "../lib/storage.js";
import { upgradeItem } from "../tree/book.js";

/** @import { Draft } from "./model.js" */
/** @typedef {{text: string, fields: Record<string, string>, file?: {name: string, bytes: ArrayBuffer}}} Source */
/**
 * What a list needs, so that it reads no whole book.
 * @typedef {{id: string, source: string, isOnlyCopy: boolean, title: string, game: string, k?: number, rule?: string, start?: string, length: number, touched: number, isEdited: boolean, study?: string}} Summary
 */

const STORES = ["drafts", "sources", "summaries"];
const MOST_REPLACEABLE = 30;
const UNDO_KEPT = 5;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open("qipan", 1);
  request.onupgradeneeded = () => {
    for (const name of STORES) request.result.createObjectStore(name);
  };
  return resultOf(request);
}

let connection = open();
connection.catch(() => {});

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  try {
    return (await connection).transaction(STORES, mode);
  } catch {
    connection = open(); // Safari closes it while the page is in the background.
    return (await connection).transaction(STORES, mode);
  }
}

/**
 * Storage can be forbidden; nothing is then found.
 * @param {string} store
 * @param {(store: IDBObjectStore) => IDBRequest} ask
 */
const read = (store, ask) =>
  begin("readonly")
    .then((transaction) => resultOf(ask(transaction.objectStore(store))))
    .catch(() => undefined);

/**
 * @param {(store: (name: string) => IDBObjectStore) => void} change
 * @returns {Promise<boolean>} Whether it is stored.
 */
async function write(change) {
  try {
    const transaction = await begin("readwrite");
    change((name) => transaction.objectStore(name));
    transaction.commit(); // Now, as the page may be about to go.
    return await new Promise((resolve) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
  } catch {
    return false;
  }
}

/**
 * @param {string} id
 * @returns {Promise<Draft | undefined>}
 */
export async function loadDraft(id) {
  /** @type {Draft | undefined} */
  const draft = await read("drafts", (store) => store.get(id));
  for (const book of [
    draft?.book,
    draft?.unanswered,
    ...(draft?.undo ?? []).map((each) => each.book),
  ])
    if (book) book.items = book.items.map(upgradeItem);
  return draft;
}

/** @type {(id: string) => string | undefined} The id that this tab's version of a draft was given. */
export const forkOf = (id) => thisTab.get(`became-${id}`) ?? undefined;

/**
 * @param {string} id As this tab's history has it. Its own version may have a later one.
 * @param {string} [earlierFork] One from before that entry, which then meant the other version.
 */
export function ownId(id, earlierFork) {
  const fork = forkOf(id);
  let own = fork && fork !== earlierFork ? fork : id;
  while (own !== id && forkOf(own)) own = forkOf(own) ?? own;
  return own;
}

/** @type {(id: string) => Promise<Source | undefined>} */
export const loadSource = (id) => read("sources", (store) => store.get(id));

/** @returns {Promise<Summary[]>} The latest first. */
export async function listDrafts() {
  /** @type {Summary[]} */
  const summaries = (await read("summaries", (store) => store.getAll())) ?? [];
  return summaries.sort((a, b) => b.touched - a.touched);
}

/** @param {string} id */
const stampKey = (id) => `draft-${id}`;

/**
 * If another tab has written this draft meanwhile, it is given a new id, and both are kept.
 * The stamps are in localStorage, which can be read and set in one go.
 * @param {Draft} draft
 * @param {Source} [source]
 */
export function keepDraft(draft, source) {
  if ((thisBrowser.get(stampKey(draft.id)) ?? draft.stamp) !== draft.stamp) {
    const shared = draft.id;
    draft.id = newId();
    thisTab.set(`became-${shared}`, draft.id);
  }
  draft.stamp = newId();
  thisBrowser.set(stampKey(draft.id), draft.stamp);
  const { id, book, isEdited, study, address } = draft;
  const { game, k, rule, start } = book.items[0];
  const { length } = book.items;
  const about = {
    title: book.title || (length > 1 ? "" : book.items[0].title),
    game,
    k,
    rule,
    start: k ? start : undefined, // With `k`, it tells the variant.
    length,
    touched: Date.now(),
  };
  const state = { isEdited, isOnlyCopy: isEdited || !(study || address), study: study?.id };
  const kept = { ...draft, undo: draft.undo.slice(-UNDO_KEPT) };
  return write((store) => {
    store("drafts").put(kept, id);
    store("summaries").put({ id, source: draft.source, ...about, ...state }, id);
    if (source) store("sources").put(source, draft.source);
  });
}

/** @param {string[]} ids */
export async function forgetDrafts(ids) {
  const all = await listDrafts();
  const needed = new Set(all.flatMap(({ id, source }) => (ids.includes(id) ? [] : source)));
  for (const id of ids) thisBrowser.remove(stampKey(id));
  await write((store) => {
    for (const { id, source } of all.filter((each) => ids.includes(each.id))) {
      for (const name of ["drafts", "summaries"]) store(name).delete(id);
      if (!needed.has(source)) store("sources").delete(source);
    }
  });
}

/** Only what a link or a study can bring back is ever forgotten. */
export async function forgetOldDrafts() {
  const old = (await listDrafts()).filter(({ isOnlyCopy }) => !isOnlyCopy).slice(MOST_REPLACEABLE);
  if (old.length) await forgetDrafts(old.map(({ id }) => id));
}
