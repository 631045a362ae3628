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
const GET_TIMEOUT = 15_000;
/** A body of this size fills a slow line, which then looks like a hung server. */
export const LARGE = 2 ** 19;
const TEMPORARY = ["busy", "unavailable", "interrupted", "rate_limited"];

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

/**
 * A connection can die in silence while the server is well.
 * @template Result
 * @param {number} milliseconds After which the request is aborted.
 * @param {(signal: AbortSignal) => Promise<Result>} request
 */
export function within(milliseconds, request) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), milliseconds);
  return request(timeout.signal).finally(() => clearTimeout(timer));
}

/** @returns {Promise<Response | null>} Null if nothing but a proxy answers in time. */
export async function askHealth() {
  const asked = within(HEALTH_TIMEOUT, (signal) => fetch("/healthz", { signal }));
  const response = await asked.catch(() => null);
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
 *   `large` says that the server's silence is no sign that it is hung.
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
  const isLarge = large || (typeof request.body === "string" && request.body.length > LARGE);
  for (let attempt = 1; ; attempt++) {
    const reply = fetch(url, request).catch(() => null);
    const response = await (isLarge ? reply : unlessHung(reply, onHung));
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

/**
 * @param {string} url
 * @param {string} type
 * @returns {Promise<{response?: Response, text?: string}>} Empty if no whole answer came in time.
 */
export function getText(url, type, timeout = GET_TIMEOUT) {
  return within(timeout, async (signal) => {
    const response = await fetch(url, { headers: { Accept: type }, signal });
    return { response, text: await response.text() };
  }).catch(() => ({}));
}

/**
 * GET JSON. It throws as `post` does.
 * @param {string} url
 * @returns {Promise<any>}
 */
export async function get(url, timeout = GET_TIMEOUT) {
  const { response, text } = await getText(url, "application/json", timeout);
  const body = response?.headers.get("Content-Type")?.includes("json") && text && JSON.parse(text);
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

/** @param {unknown} error Whether the same request may yet succeed. */
export const isTemporary = (error) => !codeOf(error) || TEMPORARY.includes(codeOf(error));
