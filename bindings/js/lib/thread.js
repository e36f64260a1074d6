// Starts the searching thread from text, so that no bundler has to find a file and no network to fetch one.

import source from "../built/thread.txt";
import { compiled } from "./calls.js";

/** @import { Message, Question } from "./messages.js" */

/**
 * @typedef {object} Thread
 * @property {(question: Question, onMessage: (message: Message) => void, onError: (error: Error) => void) => void} ask One question at a time.
 * @property {() => void} stop
 */

const nodeThreads = globalThis.process?.getBuiltinModule?.("node:worker_threads");

/** @returns {Thread} */
export const startThread = () => (nodeThreads ? startInNode() : startInBrowser());

/** @returns {Thread} */
function startInNode() {
  const worker = new nodeThreads.Worker(source, { eval: true, execArgv: [] });
  return {
    ask(question, onMessage, onError) {
      worker.removeAllListeners("message").removeAllListeners("error");
      worker.on("error", onError).on("message", (message) => {
        // Only a thread that is at work keeps the program alive.
        if (!("soFar" in message)) worker.unref();
        onMessage(message);
      });
      worker.ref();
      worker.postMessage({ compiled, question });
    },
    stop: () => worker.terminate(),
  };
}

/** @type {string | undefined} */
let sourceUrl;

/** @returns {Thread} */
function startInBrowser() {
  sourceUrl ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(sourceUrl);
  return {
    ask(question, onMessage, onError) {
      worker.onmessage = ({ data }) => onMessage(data);
      worker.onerror = ({ message }) =>
        onError(Error(message ?? "the worker did not start; allow `worker-src blob:`"));
      worker.postMessage({ compiled, question });
    },
    stop: () => worker.terminate(),
  };
}
