// Server-sent events, and when to reconnect.

import { Refusal, isRateLimit, waitAfter } from "./1-errors.js";

/** @import { Transport } from "./3-transport.js" */

/** The longest back-off before reconnecting a stream, as a multiple of `pause`. */
const MOST_PAUSES = 5;

/** @param {Response} response */
export const canStream = (response) =>
  Boolean(response.body?.getReader) && typeof TextDecoder === "function";

/**
 * The milliseconds to wait before following again.
 * @param {Transport["timing"]} timing
 * @param {unknown} error
 * @param {number} failures In a row.
 * @param {boolean} isInNoHurry
 */
export const backOff = ({ pause, poll }, error, failures, isInNoHurry) =>
  Math.max(isInNoHurry ? poll : pause * Math.min(failures + 1, MOST_PAUSES), waitAfter(error));

/**
 * Whether the server said no for a reason that a short wait will not change.
 * @param {unknown} error
 */
export const isFirmRefusal = (error) => error instanceof Refusal && !isRateLimit(error);

/**
 * Follows one stream until it ends or falls silent.
 * @param {Transport} client
 * @param {object} stream
 * @param {number} stream.patience The timeout for its first sign of life.
 * @param {(onAlive: () => void) => Promise<Response>} stream.open
 * @param {(event: string | undefined, data: any) => void} stream.onEvent
 * @param {() => void} stream.onSilence It must abort the request.
 */
export async function listen(client, { patience, open, onEvent, onSilence }) {
  // `Date.now()`, unlike a timer, keeps running while a device sleeps.
  let due = Date.now() + patience;
  const onAlive = () => (due = Date.now() + client.timing.silence);
  const watchdog = setInterval(() => Date.now() > due && onSilence(), client.timing.pause);
  try {
    await readEvents(await open(onAlive), (event, data) => {
      onAlive();
      if (event === "ping") client.sawTime(Date.parse(data.time));
      onEvent(event, data);
    });
  } finally {
    clearInterval(watchdog);
  }
}

/**
 * The final answer of a streamed analysis.
 * @param {Response} response
 * @param {(soFar: any) => void} onProgress
 */
export async function readAnalysis(response, onProgress) {
  let answer;
  await readEvents(response, (event, data) => {
    if (event === "done") answer = data;
    // On its own, so that a listener's bug is not mistaken for a network failure.
    else Promise.resolve(data).then(onProgress);
  });
  if (!answer) throw new Error("the stream ended before its answer");
  return answer;
}

/**
 * The text of a response, as it comes or, where it cannot be streamed, at its end.
 * @param {Response} response
 * @param {(text: string) => void} onText
 */
async function readText(response, onText) {
  if (!canStream(response)) return onText(await response.text());
  const [reader, decoder] = [response.body?.getReader(), new TextDecoder()];
  for (let chunk; (chunk = (await reader?.read())?.value) !== undefined;)
    onText(decoder.decode(chunk, { stream: true }));
}

/**
 * Reads the server-sent events of a response. The server writes each one's JSON on one line.
 * @param {Response} response
 * @param {(event: string | undefined, data: any) => void} onEvent
 */
function readEvents(response, onEvent) {
  let unfinished = "";
  return readText(response, (text) => {
    const blocks = (unfinished + text).split("\n\n");
    unfinished = blocks.pop() ?? "";
    for (const block of blocks) {
      /** @param {string} name */
      const field = (name) =>
        block
          .split("\n")
          .find((line) => line.startsWith(`${name}:`))
          ?.slice(name.length + 1)
          .trim();
      const data = field("data");
      if (data) onEvent(field("event"), JSON.parse(data));
    }
  });
}
