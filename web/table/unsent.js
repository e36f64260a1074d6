// Keeps a game's requests until they are answered, so that a reload cannot lose one unnoticed.

import { forget, load, save } from "../storage.js";
/** @import { Game } from "../client.js" */

/**
 * @typedef {object} Unsent
 * @property {string} route
 * @property {string} situation The board on which it was asked.
 * @property {number} version
 * @property {number[]} [point] Of a move.
 */

/** @type {Map<string, Unsent[]>} By game: those that this page is still sending. */
const underWay = new Map();
/** @type {Map<string, Promise<unknown>>} By game: the answer to the last of those. */
const lastAnswers = new Map();

/** @param {Game} game */
export const situationOf = ({ move_count, board }) => `${move_count} ${board}`;

/** @type {(id: string, requests: Unsent[]) => void} */
function store(id, requests) {
  underWay.set(id, requests);
  if (requests.length) save(`${id}/unsent`, requests);
  else forget(`${id}/unsent`);
}

/** @type {(id: string, request: Unsent, answer: Promise<unknown>) => Promise<unknown>} */
export function keepUntilAnswered(id, request, answer) {
  const others = () => underWay.get(id)?.filter((each) => each !== request) ?? [];
  store(id, [...others(), request]);
  lastAnswers.set(id, answer);
  return answer.finally(() => store(id, others()));
}

/**
 * The answer that an earlier visit to this game's screen still waits for, if there is one.
 * @param {string} id
 */
export const awaitedAnswer = (id) => (underWay.get(id)?.length ? lastAnswers.get(id) : undefined);

/**
 * What an earlier load of the page left without an answer.
 * @param {string} id
 * @returns {Unsent[]}
 */
export function takeUnanswered(id) {
  if (underWay.has(id)) return [];
  const left = load(`${id}/unsent`) ?? [];
  store(id, []);
  return left;
}
