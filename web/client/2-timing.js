// Timeouts and pauses.

import { Silence } from "./1-errors.js";

export const TIMING = {
  /** Each attempt's timeout. Most are short: no answer usually means a dead connection, which a retry replaces. */
  attempts: [2500, 2500, 2500, 8000],
  /** Between attempts. */
  pause: 400,
  /** A stream that says nothing for this long is dead, and a long poll may be. The server pings every 10 seconds. */
  silence: 12_000,
  /** How often a game that is set aside is read. */
  poll: 15_000,
  /** How often a user's games are read where there are no streams. */
  feedPoll: 5000,
};

/** The extra time allowed for a bot's reply. */
export const BOT_MS = 2000;

/**
 * Runs a request, and aborts it with {@link Silence} if it takes too long.
 * @template T
 * @param {number} milliseconds
 * @param {(signal: AbortSignal) => Promise<T>} request
 * @param {AbortSignal} [until] Aborts it early.
 */
export async function within(milliseconds, request, until) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  const timer = setTimeout(abort, until?.aborted ? 0 : milliseconds);
  until?.addEventListener("abort", abort);
  try {
    return await request(controller.signal);
  } catch (error) {
    throw controller.signal.aborted ? new Silence("no answer came in time") : error;
  } finally {
    clearTimeout(timer);
    until?.removeEventListener("abort", abort);
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal] Ends it early.
 * @returns {Promise<void>}
 */
export function sleep(milliseconds, signal) {
  return new Promise((resume) => {
    const wake = () => (clearTimeout(timer), signal?.removeEventListener("abort", wake), resume());
    const timer = setTimeout(wake, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener("abort", wake);
  });
}
