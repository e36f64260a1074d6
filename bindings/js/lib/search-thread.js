// What the worker's own thread runs.

import { answer, GameHandle, initSync } from "../built/referee.js";

/** @import { Question, Reply } from "./messages.js" */

/** @type {any} */
const port = globalThis.process?.getBuiltinModule("node:worker_threads").parentPort ?? globalThis;

/** @param {MessageEvent<{ compiled: WebAssembly.Module, question: Question }>} message */
port.onmessage = ({ data }) => {
  initSync({ module: data.compiled });
  port.postMessage(replyTo(data.question));
};

const listener = {
  /** @param {string} soFar */
  hear(soFar) {
    port.postMessage({ soFar });
    return true;
  },
};

/** @type {(question: Question) => Reply} */
function replyTo(question) {
  let game;
  try {
    if ("route" in question) {
      const { route, request, wantsProgress } = question;
      return { answer: answer(route, request, wantsProgress ? listener : undefined) };
    }
    game = new GameHandle(question.game);
    return { answer: game.botMove(question.request) };
  } catch (error) {
    if (typeof error === "string") return { problem: error };
    throw error;
  } finally {
    game?.free();
  }
}
