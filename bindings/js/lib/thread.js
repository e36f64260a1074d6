// Starts the searching thread from text, so that no bundler has to find a file and no network to fetch one.

import source from "../built/thread.txt";
import { compiled } from "./calls.js";

/** @import { Question, Reply } from "./messages.js" */

/**
 * @typedef {object} Thread
 * @property {(question: Question) => Promise<Reply>} ask One question at a time.
 * @property {() => void} stop
 */

const nodeThreads = globalThis.process?.getBuiltinModule?.("node:worker_threads");

/** @returns {Thread} */
export const startThread = () => (nodeThreads ? startInNode() : startInBrowser());

/** @returns {Thread} */
function startInNode() {
  const worker = new nodeThreads.Worker(source, { eval: true, execArgv: [] });
  const { once } = process.getBuiltinModule("node:events");
  return {
    async ask(question) {
      // Only a thread that is at work keeps the program alive.
      worker.ref();
      worker.postMessage({ compiled, question });
      const [reply] = await once(worker, "message");
      worker.unref();
      return reply;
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
    ask: (question) =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) =>
          reject(Error(message ?? "the worker did not start; allow `worker-src blob:`"));
        worker.postMessage({ compiled, question });
      }),
    stop: () => worker.terminate(),
  };
}
