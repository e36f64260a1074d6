// Searches on another thread, one after the other, in the order asked.

import { refusal, written } from "./calls.js";
import { startThread } from "./thread.js";

export { Refusal } from "../../../web/client/1-errors.js";

/** @import { Game } from "./game.js" */
/** @import { Question } from "./messages.js" */
/** @import * as Types from "./types.js" */
/** @typedef {{ signal?: AbortSignal }} Options */

/** @type {import("./thread.js").Thread | undefined} */
let thread;
/** Settles when every search asked for so far has. */
let allDone = Promise.resolve();

/** @type {(request: Types.AnalyzeRequest | Game, options?: Options | AbortSignal) => Promise<Types.Analysis>} */
export const analyze = async (request, options) =>
  enqueue({ route: "analyze", request: written(request) }, options);

/** @type {(request: Types.ReviewRequest | Game, options?: Options | AbortSignal) => Promise<Types.Review>} */
export const review = async (request, options) =>
  enqueue({ route: "review", request: written(request) }, options);

/**
 * What a bot would play in the game as it stands at this call.
 * @param {Game | { rules?: Types.Rules, moves?: Types.MoveList }} game
 * @param {number} [level] From 1 to 5. The default is 3.
 * @param {(Options & { seed?: number }) | AbortSignal | number} [options] A number is the seed.
 * @returns {Promise<Types.Point | "pass">}
 */
export async function botMove(game, level, options) {
  const { seed, signal } = named(options);
  return enqueue({ game: written(game), request: written({ level, seed }) }, signal);
}

/** @type {(options?: (Options & { seed?: number }) | AbortSignal | number) => Options & { seed?: number }} */
function named(options) {
  if (options instanceof AbortSignal) return { signal: options };
  return typeof options === "object" ? { ...options } : { seed: options };
}

/** @type {(question: Question, options?: Options | AbortSignal) => Promise<any>} */
function enqueue(question, options) {
  const { signal } = named(options);
  const answer = allDone.then(() => search(question, signal));
  allDone = answer.then(
    () => {},
    () => {},
  );
  return unlessAborted(answer, signal);
}

/** @type {(question: Question, signal?: AbortSignal) => Promise<unknown>} */
async function search(question, signal) {
  signal?.throwIfAborted();
  thread ??= startThread();
  const reply = await unlessAborted(thread.ask(question), signal).catch((error) => {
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
