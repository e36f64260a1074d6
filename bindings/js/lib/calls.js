// How values cross into the WebAssembly, and how its refusals come back.

import { Refusal } from "../../../web/client/1-errors.js";
import { checkSize, initSync, notJson } from "../built/referee.js";
import bytes from "../built/referee.wasm";

export const compiled = new WebAssembly.Module(bytes);
initSync({ module: compiled });

/** @type {(problem: string) => Refusal} */
export const refusal = (problem) => new Refusal(JSON.parse(problem), 0);

/**
 * Runs a call to the WebAssembly, which throws its problems as text.
 * @template T
 * @param {() => T} call
 */
export function refusing(call) {
  try {
    return call();
  } catch (error) {
    throw typeof error === "string" ? refusal(error) : error;
  }
}

/**
 * The same for a call that answers in JSON.
 * @type {(call: () => string) => any}
 */
export const parsed = (call) => JSON.parse(refusing(call));

/**
 * A request as JSON. What JSON would silently change is refused, and one that is too large is not written out.
 * @param {unknown} request
 */
export function written(request = {}) {
  let leastBytes = 0;
  /** @type {(key: string, value: unknown) => unknown} */
  const checked = (_, value) => {
    const length = typeof value === "string" ? value.length : Number(value !== undefined);
    refusing(() => checkSize((leastBytes += length + 1)));
    if (typeof value === "number" && !Number.isFinite(value)) throw Error(`it holds ${value}`);
    // A Map, a Set or a Promise would be written as an empty object.
    const kind = typeof value === "function" ? "function" : Object(value)[Symbol.toStringTag];
    if (kind === undefined) return value;
    if (!ArrayBuffer.isView(value)) throw Error(`it holds a ${kind}`);
    refusing(() => checkSize(value.byteLength));
    return Array.from(/** @type {Int8Array} */ (value));
  };
  try {
    return JSON.stringify(request, checked) ?? "null";
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw refusal(notJson(error instanceof Error ? error.message : "reading it failed"));
  }
}

/**
 * The request of a search, as JSON, and what else its caller gave. Options may hold more of its fields.
 * @param {any} request
 * @param {any} options
 * @returns {{ request: string, signal?: AbortSignal, onProgress?: (soFar: any) => void }}
 */
export function searchOf(request, options) {
  // Anything but a plain object or a Game is left for the referee to refuse.
  if (Object.prototype.toString.call(request) !== "[object Object]")
    return { request: written(request ?? null) };
  const more = options instanceof AbortSignal ? { signal: options } : options;
  const { signal, onProgress, ...fields } = { ...(request.toJSON?.() ?? request), ...more };
  return { request: written(fields), signal, onProgress };
}
