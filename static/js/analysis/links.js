/** A link to what is shown, and one that sets it as a puzzle. Only a study puts anything on the server. */

import { hasBoard, setupOf } from "../games/games.js";
import { ask, stream } from "../lib/http.js";
import { forServer, placeIn } from "../tree/book.js";
import { addressOf } from "./addresses.js";
import { isProblem } from "./model.js";

/** @import { Workspace } from "./workspace.js" */
/** @typedef {{link?: string | null, puzzle?: string | null}} Links Null if only a study can give one. */

const LONGEST_LINK = 7000;

/** @type {(workspace: Workspace) => Links | undefined} Unless a reader has changed their copy. */
export function linksOfStudy({ draft, at }) {
  if (!draft?.study || (draft.isEdited && !draft.study.isMine)) return undefined;
  const link = addressOf(draft, at);
  return { link, puzzle: link.replace(`/s/${draft.study.id}`, `/p/${draft.study.practiceId}`) };
}

/** @type {(workspace: Workspace, signal: AbortSignal) => Promise<string | null>} It carries the item, or the book. */
export async function carriedLink({ draft, item, items }, signal) {
  const isAsPasted =
    draft?.address && !draft.study && !draft.isEdited && !(item && items.length > 1);
  if (isAsPasted) return draft.address;
  return (await ask("/check/link", { items: (item ? [item] : items).map(forServer) }, signal)).link;
}

/** @type {typeof carriedLink} It holds a position and nothing more, so it gives no answer away. */
export async function carriedPuzzle({ item, at }, signal) {
  if (!(item?.nodes.length && hasBoard(item))) return null;
  const { position: start, text } = await ask(
    "/check/position",
    placeIn(item, isProblem(item) ? 0 : at.node),
    signal,
  );
  let isPosed = false;
  await stream(
    "/check/answers",
    { problems: [{ ...setupOf(item), start }] },
    signal,
    (/** @type {Server.Answer} */ answer) => {
      isPosed = answer.is_pending || (answer.value ?? "unknown") !== "unknown";
    },
  );
  const link = `/practice?${new URLSearchParams({ text, ...(item.k ? { k: String(item.k) } : {}) })}`;
  return isPosed && link.length < LONGEST_LINK ? link.replaceAll("%2F", "/") : null;
}
