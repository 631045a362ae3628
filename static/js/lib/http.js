import { t } from "./i18n.js";

/**
 * @typedef {{
 *   "/check/position": Server.BoardReport, "/check/move": Server.AcceptedMove | Server.RefusedMove,
 *   "/check/mended": Server.Mended, "/check/spellings": Record<string, string>[],
 *   "/check/outlines": Server.Outline[], "/check/link": {link: string | null}, "/check/stop-review": {},
 *   "/check/threat": Server.ShownReason,
 *   "/practice/goal": Server.Goal, "/practice/hint": Server.Hint, "/practice/attempt": Server.AttemptReply,
 *   "/practice/solution": Server.AttemptReply, "/practice/improvement": Server.AttemptReply,
 *   "/practice/rated/next": Server.AssignedProblem | null, "/practice/rated/attempt": Server.AttemptReply,
 *   "/practice/rated/hint": Server.Hint, "/practice/rated/solution": Server.AttemptReply,
 *   "/practice/rated/mistakes": {}, "/learn/step": Server.LessonStep,
 * }} Replies
 */

const ATTEMPTS = 20;
// offline-worker.js, which cannot import, waits as long for a page.
const SLOW_AFTER = 3000;
const HEALTH_TIMEOUT = 5000;

/** The server is stopped, hung or out of reach. */
export class Unreachable extends Error {
  constructor() {
    super(t("The server cannot be reached. Try again."));
  }
}

/** The server's own explanation of why it did not do something. */
class Refused extends Error {
  /** @param {{code: string, message: string}} error */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @returns {Promise<Response | null>} Null if nothing but a proxy answers in time. */
export async function askHealth() {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), HEALTH_TIMEOUT);
  const response = await fetch("/healthz", { signal: timeout.signal }).catch(() => null);
  clearTimeout(timer);
  return [502, 504].includes(response?.status ?? 0) ? null : response;
}

/**
 * Wait for as long as the server is slow rather than hung.
 * @param {Promise<Response | null>} reply
 * @param {() => void} [onHung] If given, it is told, and the wait goes on.
 */
async function unlessHung(reply, onHung) {
  for (;;) {
    const first = await Promise.race([reply, pause(SLOW_AFTER).then(() => undefined)]);
    if (first !== undefined) return first;
    if (await Promise.race([reply, askHealth()])) continue;
    onHung?.();
    return onHung ? reply : null;
  }
}

/**
 * POST, and try again while the server says that it is busy, if there is an `onBusy` to tell.
 * Throws an Error whose message is for the user.
 * @param {string} url
 * @param {FormData | object} body
 * @param {{signal?: AbortSignal, onBusy?: () => void, onHung?: () => void, large?: boolean, keepalive?: boolean, method?: string}} [options]
 *   A large body fills a slow line, which then looks like a hung server.
 */
export async function post(
  url,
  body,
  { signal, onBusy, onHung, large, keepalive, method = "POST" } = {},
) {
  const isForm = body instanceof FormData;
  const request = {
    method,
    body: isForm ? body : JSON.stringify(body),
    headers: {
      Accept: "application/json",
      ...(isForm ? {} : { "Content-Type": "application/json" }),
    },
    signal,
    keepalive,
  };
  for (let attempt = 1; ; attempt++) {
    const reply = fetch(url, request).catch(() => null);
    const response = await (large ? reply : unlessHung(reply, onHung));
    if (response?.ok) return response;
    const wait = Number(response?.headers.get("Retry-After"));
    const { error } = (await response?.json().catch(() => null)) ?? {};
    const isBrief = response?.status === 503 && wait && error?.code !== "warming_up";
    if (!isBrief || !onBusy || attempt === ATTEMPTS) {
      throw error ? new Refused(error) : new Unreachable();
    }
    onBusy();
    await pause(wait * 1000 * (0.75 + Math.random() / 2));
  }
}

/**
 * POST, and hear of each result as the server finds it.
 * @template Result
 * @param {string} url
 * @param {object} body
 * @param {AbortSignal} signal The server stops a search whose request is aborted.
 * @param {(result: Result) => void} onResult
 */
export async function stream(url, body, signal, onResult) {
  const reader = (await post(url, body, { signal, onBusy: () => {} })).body?.getReader();
  const decoder = new TextDecoder();
  for (let unread = ""; ; ) {
    const chunk = await reader?.read().catch(() => null);
    if (!chunk?.value) throw new Unreachable();
    const lines = (unread + decoder.decode(chunk.value, { stream: true })).split("\n");
    unread = lines.pop() ?? "";
    for (const { result, error, done } of lines.map((line) => JSON.parse(line))) {
      if (error) throw new Refused(error);
      if (done) return;
      onResult(result);
    }
  }
}

/**
 * POST JSON for JSON, waiting out a busy server.
 * @type {<Path extends keyof Replies>(path: Path, body: object, signal?: AbortSignal) => Promise<Replies[Path]>}
 */
export async function ask(path, body, signal) {
  const response = await post(path, body, { signal, onBusy: () => {} });
  return response.json().catch(() => Promise.reject(new Unreachable()));
}

/** @type {(url: string) => Promise<any>} GET JSON. It throws as `post` does. */
export async function get(url) {
  const response = await fetch(url, { headers: { Accept: "application/json" } }).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response?.ok && body) return body;
  throw body?.error ? new Refused(body.error) : new Unreachable();
}

/** @param {unknown} error */
export function explain(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof Refused ? error.code : "");

/** @param {unknown} error */
export const isWarmingUp = (error) => codeOf(error) === "warming_up";

/** @param {unknown} error Whether asking again would be of no use. */
export const isGone = (error) => ["forbidden", "not_found"].includes(codeOf(error));
