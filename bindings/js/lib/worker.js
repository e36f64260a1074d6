// Searches on another thread, one after the other, in the order asked.

import { refusal, searchOf, written } from "./calls.js";
import { startThread } from "./thread.js";

export { Refusal } from "../../../web/client/1-errors.js";

/** @import { Game } from "./game.js" */
/** @import { Question, Reply } from "./messages.js" */
/** @import * as Types from "./types.js" */
/**
 * @template Fields
 * @typedef {AbortSignal | (Fields & { signal?: AbortSignal })} Options
 */

/** @type {import("./thread.js").Thread | undefined} */
let thread;
/** Settles when every search asked for so far has. */
let allDone = Promise.resolve();

/**
 * If `onProgress` throws, the search ends with that error.
 * @param {Types.AnalyzeOptions | Game} request
 * @param {Options<Types.AnalyzeOptions>} [options]
 * @returns {Promise<Types.Analysis>}
 */
export const analyze = (request, options) => ask("analyze", request, options);

/**
 * @param {Types.ReviewRequest | Game} request
 * @param {Options<Partial<Types.ReviewRequest>>} [options]
 * @returns {Promise<Types.Review>}
 */
export const review = (request, options) => ask("review", request, options);

/**
 * What a bot would play in the game as it stands at this call.
 * @param {Game | { rules?: Types.Rules, moves?: Types.MoveList }} game
 * @param {number} [level] From 1 to 5. The default is 3.
 * @param {Options<{ seed?: number }> | number} [options] A number is the seed.
 * @returns {Promise<Types.Point | "pass">}
 */
export async function botMove(game, level, options) {
  const more = typeof options === "object" ? options : { seed: options };
  const { request, signal } = searchOf({ level }, more);
  return enqueue({ game: written(game ?? null), request }, signal);
}

/** @type {(route: string, request: unknown, options: unknown) => Promise<any>} */
async function ask(route, fields, options) {
  const { request, signal, onProgress } = searchOf(fields, options);
  return enqueue({ route, request, wantsProgress: Boolean(onProgress) }, signal, onProgress);
}

/** @type {(...words: Parameters<typeof search>) => Promise<any>} */
function enqueue(question, signal, onProgress) {
  const answer = allDone.then(() => search(question, signal, onProgress));
  allDone = answer.then(
    () => {},
    () => {},
  );
  return unlessAborted(answer, signal);
}

/** @type {(question: Question, signal?: AbortSignal, onProgress?: Types.AnalyzeOptions["onProgress"]) => Promise<unknown>} */
async function search(question, signal, onProgress) {
  signal?.throwIfAborted();
  let isWanted = true;
  /** @type {Promise<Reply>} */
  const replied = new Promise((resolve, reject) => {
    /** @param {import("./messages.js").Message} message */
    const hear = (message) => {
      try {
        if (!("soFar" in message)) resolve(message);
        else if (isWanted) onProgress?.(JSON.parse(message.soFar));
      } catch (error) {
        reject(error);
      }
    };
    (thread ??= startThread()).ask(question, hear, reject);
  });
  const reply = await unlessAborted(replied, signal).catch((error) => {
    isWanted = false;
    // A thread that is searching reads no messages, so the only way to stop it is to end it.
    thread?.stop();
    thread = undefined;
    throw error;
  });
  if ("problem" in reply) throw refusal(reply.problem);
  return JSON.parse(reply.answer);
}

/** @type {<T>(promise: Promise<T>, signal?: AbortSignal) => Promise<T>} */
const unlessAborted = (promise, signal) =>
  new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
