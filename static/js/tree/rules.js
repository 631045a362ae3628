import { ask, explain } from "../lib/http.js";

/**
 * Has the server's rules name a move, or refuse it. A failure to ask is a refusal too.
 * @param {import("./book.js").Place} place
 * @param {string} text In any notation.
 */
export const readMove = (place, text) =>
  ask("/check/move", { place, text }).catch((error) => ({ refusal: explain(error), blockers: [] }));
