import { t } from "./i18n.js";

const ATTEMPTS = 20;

/**
 * POST, and try again for as long as the server says that it is busy.
 * Throws an Error whose message is for the user.
 * @param {string} url
 * @param {FormData | object} body
 * @param {{signal?: AbortSignal, onBusy?: () => void}} [options]
 */
export async function post(url, body, { signal, onBusy } = {}) {
  const isForm = body instanceof FormData;
  const request = {
    method: "POST",
    body: isForm ? body : JSON.stringify(body),
    headers: {
      Accept: "application/json",
      ...(isForm ? {} : { "Content-Type": "application/json" }),
    },
    signal,
  };
  for (let attempt = 1; ; attempt++) {
    const response = await fetch(url, request).catch(() => null);
    if (response?.ok) return response;
    const wait = Number(response?.headers.get("Retry-After"));
    if (response?.status !== 503 || !wait || attempt === ATTEMPTS) {
      const failure = await response?.json().catch(() => null);
      throw new Error(failure?.error?.message ?? t("The server cannot be reached. Try again."));
    }
    onBusy?.();
    await new Promise((resolve) => setTimeout(resolve, wait * 1000 * (0.75 + Math.random() / 2)));
  }
}

/** @param {unknown} error */
export function explain(error) {
  return error instanceof Error ? error.message : String(error);
}
