// The referee, with no server. Each function takes and gives what the route of its name does.

import * as referee from "../built/referee.js";
import { parsed, refusal, searchOf, written } from "./calls.js";
import { Game } from "./game.js";

export { Refusal } from "../../../web/client/1-errors.js";
export { Game };
export * from "./types.js";

/** @import * as Types from "./types.js" */

/** @type {(route: string, request: unknown) => any} */
const ask = (route, request) => parsed(() => referee.answer(route, written(request)));

/**
 * Can play reach this board?
 * @type {(request: Types.ValidateRequest) => Types.Validity}
 */
export const validate = (request) => ask("validate", request);

/**
 * Who has won these moves, or this board?
 * @type {(request: Types.WinnerRequest | Game) => Types.Judgement}
 */
export const winner = (request) => ask("winner", request);

/**
 * Does the stone on this point make a line?
 * @type {(request: Types.WinningMoveRequest) => Types.WinningMove}
 */
export const winningMove = (request) => ask("winning-move", request);

/**
 * What is the best move, and who wins with best play? It holds this thread while it searches.
 * If `onProgress` throws, the search ends with that error.
 * @param {Types.AnalyzeOptions | Game} request
 * @param {Types.AnalyzeOptions} [options] More of the request.
 * @returns {Types.Analysis}
 */
export function analyze(request, options) {
  const { request: text, onProgress } = searchOf(request, options);
  /** @type {unknown[]} */
  const failures = [];
  // An exception must not unwind through the WebAssembly, which would leak what the search holds.
  const hear = (/** @type {string} */ soFar) => {
    try {
      onProgress?.(JSON.parse(soFar));
    } catch (error) {
      failures.push(error);
    }
    return failures.length === 0;
  };
  const answer = parsed(() => referee.answer("analyze", text, onProgress && { hear }));
  if (failures.length > 0) throw failures[0];
  return answer;
}

/**
 * How good was each move of a game? It holds this thread while it searches.
 * @type {(request: Types.ReviewRequest | Game, options?: Partial<Types.ReviewRequest>) => Types.Review}
 */
export const review = (request, options) =>
  parsed(() => referee.answer("review", searchOf(request, options).request));

/**
 * Reads a game from a psq, SGF, PlayOK or text file.
 * @type {(file: ArrayBufferView | ArrayBuffer | string, options?: Types.ImportOptions) => Types.Imported}
 */
export const importRecord = (file, options) =>
  parsed(() => {
    const bytes = bytesOf(file);
    referee.checkSize(bytes.length);
    return referee.importRecord(bytes, written(options));
  });

/** @param {unknown} file */
function bytesOf(file) {
  if (typeof file === "string") return new TextEncoder().encode(file);
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  if (ArrayBuffer.isView(file))
    return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  throw refusal(referee.notAFile());
}
