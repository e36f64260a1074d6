// Requests: credentials, retries, and the server's time.

import { Refusal, Silence, Unavailable, Unreachable, isRateLimit } from "./1-errors.js";
import { waitAfter } from "./1-errors.js";
import { TIMING, sleep, within } from "./2-timing.js";

/** @typedef {string | null | undefined} Token */

/**
 * @typedef {object} Options
 * @property {string} baseUrl Such as `https://games.example.com`.
 * @property {string | (() => Token | Promise<Token>)} [credential] A seat's token, a guest's or a JWT. A function is asked before each attempt.
 * @property {string} [apiKey]
 * @property {(request: { url: string, headers: Record<string, string>, body?: BodyInit }) => void} [onPost] Called once for each request with a body.
 * @property {Partial<typeof TIMING>} [timing]
 */

/**
 * @typedef {object} Sending
 * @property {string} [method] The default is GET, or with a body POST.
 * @property {BodyInit} [body]
 * @property {string} [key] An idempotency key.
 * @property {boolean} [isPublic] The request needs no credential, so it may be sent while the user is signed out.
 * @property {number} [thinking] Milliseconds added to each attempt's timeout, for a search or a bot.
 * @property {AbortSignal} [until] Keep trying until this aborts, and not just a few times.
 * @property {AbortSignal} [signal] Gives up at once, with its reason.
 * @property {(response: Response) => Promise<unknown>} [read] Reads an answer that is not JSON.
 * @property {boolean} [once] Make one attempt only.
 * @property {() => Promise<unknown>} [recover] Called before each retry. If it gives anything, that is the answer.
 * @property {() => void} [onFailure] Called after each attempt that fails without a refusal.
 */

/** A request waits no longer than this between attempts. A 429 that asks for more is thrown. */
const LONGEST_WAIT = 5000;

export class Transport {
  #options;
  /** The server's time minus `performance.now()`. Each sample is a lower bound, so the highest is kept. */
  #offset = -Infinity;

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
    this.timing = { ...TIMING, ...options.timing };
  }

  /** The time at the server, as `Date.now()` gives it. This device's own time of day does not matter. */
  serverTime = () =>
    Number.isFinite(this.#offset) ? performance.now() + this.#offset : Date.now();

  /**
   * Updates the estimate of the server's time from a timestamp that it sent.
   * @param {number} time
   */
  sawTime(time) {
    if (time - performance.now() > this.#offset) this.#offset = time - performance.now();
  }

  /**
   * Sends a request until it gets an answer that is not worth retrying.
   * @param {string} path
   * @param {Sending} [sending]
   * @returns {Promise<any>}
   */
  async send(path, sending = {}) {
    const { method, body, key, isPublic, thinking = 0, until, once, recover, onFailure } = sending;
    const { signal, read = (response) => response.json() } = sending;
    const { attempts, pause } = this.timing;
    /** @type {unknown} */
    let failure;
    let isAnnounced = false;
    for (let attempt = 0; until || attempt < (once ? 1 : attempts.length); attempt++) {
      const wait = pause + Math.min(waitAfter(failure), LONGEST_WAIT);
      if (attempt > 0) await sleep(wait, until ?? signal);
      if (signal?.aborted) break;
      if (until?.aborted) break;
      const recovered = attempt > 0 && (await recover?.());
      if (recovered) return recovered;
      const headers = await this.#headers(key, isPublic).catch((error) => void (failure = error));
      if (!headers) continue;
      if (body && !isAnnounced) this.#options.onPost?.({ url: this.url(path), headers, body });
      isAnnounced = true;
      const request = { method: method ?? (body ? "POST" : "GET"), headers, body };
      try {
        /** @param {AbortSignal} signal */
        const exchange = async (signal) => {
          const response = await this.open(path, { ...request, signal });
          return response.status === 204 ? undefined : read(response);
        };
        return await within(attempts[attempt % attempts.length] + thinking, exchange, signal);
      } catch (error) {
        failure = error;
        if (!(error instanceof Refusal)) onFailure?.();
        else if (!isRateLimit(error) || error.wait > LONGEST_WAIT) throw error;
      }
    }
    if (signal?.aborted) throw signal.reason ?? failure;
    if (isRateLimit(failure)) throw failure;
    throw new Unreachable("the server cannot be reached", { cause: failure });
  }

  /**
   * One attempt. It throws a {@link Refusal} if the server says no, or anything else if another is worth making.
   * @param {string} path
   * @param {RequestInit & { signal: AbortSignal }} request
   */
  async open(path, request) {
    // "no-store" would also work, but React Native's fetch then adds a parameter to the URL.
    const response = await fetch(this.url(path), { ...request, cache: "reload" });
    const { ok, status, headers } = response;
    this.sawTime(Date.parse(headers.get("date") ?? ""));
    if (ok) return response;
    const problem = await response.json().catch(() => null);
    const wait = this.#waitFor(headers.get("retry-after") ?? "");
    if (status === 429)
      throw new Refusal(
        { code: "rate_limited", detail: "too many requests", ...problem, status },
        wait,
      );
    // An error with no problem code comes from a proxy, so it is retried, as a 408 or 5xx is.
    if (problem?.code && status < 500 && status !== 408)
      throw new Refusal({ ...problem, status }, wait);
    throw new Unavailable(problem?.detail ?? `the answer has status ${status}`, wait);
  }

  /**
   * One attempt at a GET with the credential, which is asked for afresh.
   * @param {string} path
   * @param {AbortSignal} signal Also ends the wait for a credential function that hangs.
   */
  async openSignedIn(path, signal) {
    /** @type {Record<string, string>} */
    const headers = await new Promise((resolve, reject) => {
      const abort = () => reject(new Silence("no credential came in time"));
      signal.addEventListener("abort", abort);
      this.#headers(undefined, false)
        .then(resolve, reject)
        .finally(() => signal.removeEventListener("abort", abort));
    });
    return this.open(path, { headers, signal });
  }

  /** @param {string} path */
  url = (path) => this.#options.baseUrl.replace(/\/$/, "") + path;

  /** @param {string} retryAfter Seconds, or a date. */
  #waitFor = (retryAfter) =>
    /^[\d.]+$/.test(retryAfter)
      ? 1000 * parseFloat(retryAfter)
      : Math.max(0, Date.parse(retryAfter) - this.serverTime()) || 0;

  /**
   * @param {Sending["key"]} key
   * @param {Sending["isPublic"]} isPublic
   * @returns {Promise<Record<string, string>>}
   */
  async #headers(key, isPublic) {
    const { credential, apiKey } = this.#options;
    const bearer = typeof credential === "function" ? await credential() : credential;
    // Without its credential, the request might take a seat anonymously.
    if (credential && !bearer && !isPublic) throw new Error("the credential function gave nothing");
    return {
      ...(bearer && { Authorization: `Bearer ${bearer}` }),
      ...(apiKey && { "X-Api-Key": apiKey }),
      ...(key && { "Idempotency-Key": key }),
    };
  }
}

export const hasCrypto = () => typeof globalThis.crypto?.getRandomValues === "function";

/** A secret for a seat. It needs `crypto.getRandomValues`, which React Native lacks. */
export function randomToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** An idempotency key must be unique, but need not be secret. */
export const randomKey = () =>
  hasCrypto()
    ? randomToken()
    : Array.from({ length: 32 }, () => Math.floor(16 * Math.random()).toString(16)).join("");

/** @param {string} id */
export const gamePath = (id) => `/games/${encodeURIComponent(id)}`;

/** @param {string} id */
export const tournamentPath = (id) => `/tournaments/${encodeURIComponent(id)}`;

/**
 * @param {string} path
 * @param {Record<string, string | number | boolean | undefined>} [query]
 */
export function withQuery(path, query = {}) {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${encodeURIComponent(value)}`,
  );
  return given.length ? `${path}?${given.join("&")}` : path;
}
