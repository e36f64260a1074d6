// How a request fails.

/** @import { Problem } from "./0-types.js" */

/** The referee said no, and nothing changed. */
export class Refusal extends Error {
  /**
   * @param {Problem} problem
   * @param {number} wait The milliseconds after which it is worth asking again, or 0.
   */
  constructor(problem, wait) {
    super(problem.detail);
    this.name = "Refusal";
    this.code = problem.code;
    this.status = problem.status;
    /** The faulty field, as a JSON pointer. */
    this.pointer = problem.pointer;
    /** The faulty entry of a move list, from 0. */
    this.move_index = problem.move_index;
    /** True on a 401 if the sign-in is good, but has no seat in the game. */
    this.signed_in = problem.signed_in;
    this.wait = wait;
  }
}

/** No answer came. */
export class Unreachable extends Error {}

/** A request timed out or was aborted. */
export class Silence extends Unreachable {}

/** The server, or a proxy, cannot serve the request just now. */
export class Unavailable extends Unreachable {
  /**
   * @param {string} message
   * @param {number} wait `Retry-After` in milliseconds, or 0.
   */
  constructor(message, wait) {
    super(message);
    this.wait = wait;
  }
}

/** @type {(error: unknown) => error is Refusal & { status: 429 }} */
export const isRateLimit = (error) => error instanceof Refusal && error.status === 429;

/** @param {unknown} error */
export const waitAfter = (error) =>
  error instanceof Refusal || error instanceof Unavailable ? error.wait : 0;
