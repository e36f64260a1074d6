// What players, points and times are called.

import { hasColours } from "../openings.js";
import { look } from "../rules.js";
/** @import { Game, PointOrPass, Rules } from "../client.js" */

const COLOURS = { marks: ["X", "O"], discs: ["Red", "Yellow"], stones: ["Black", "White"] };

/**
 * @param {Rules} rules
 * @param {number} player
 */
export const colourOf = (rules, player) =>
  rules.players > 2 ? `Player ${player}` : COLOURS[look(rules)][player - 1];

/**
 * A name without the characters that would reorder the text around it.
 * @param {string | null | undefined} name
 */
export const plainName = (name) => name?.replace(/\p{Bidi_Control}/gu, "") ?? "";

/** @param {string | null | undefined} name */
export const userName = (name) => plainName(name) || "Anonymous";

/**
 * A name for use in a sentence. Unicode isolates keep a right-to-left one from reordering it.
 * @param {string} name
 */
export const isolated = (name) => `\u2068${name}\u2069`;

/**
 * @param {Partial<Game>} game
 * @param {number} player
 */
export const givenName = ({ players }, player) =>
  plainName(players?.find((seat) => seat.player === player)?.name);

/**
 * What to call a player who has given no name.
 * @param {{ rules: Rules } & Partial<Game>} game
 * @param {number} player
 */
export function roleOf(game, player) {
  if (hasColours(game)) return colourOf(game.rules, player);
  return (player === 1) === game.opening?.swapped ? "Responder" : "Opener";
}

/**
 * What to call a player in a sentence.
 * @param {{ rules: Rules } & Partial<Game>} game
 * @param {number} player
 */
export function nameOf(game, player) {
  if (player === game.bot?.player) return "The computer";
  const name = givenName(game, player);
  return name ? isolated(name) : roleOf(game, player);
}

/**
 * @param {number} col
 * @returns {string}
 */
export const columnName = (col) =>
  (col < 26 ? "" : columnName(Math.floor(col / 26) - 1)) + String.fromCharCode(65 + (col % 26));

/**
 * As Gomoku players write it: the column's letter, and the row counted from the bottom.
 * @param {Rules} rules
 * @param {number[]} point
 */
export const pointName = (rules, [row, col]) => `${columnName(col)}${(rules.rows ?? 0) - row}`;

/**
 * @param {Rules} rules
 * @param {PointOrPass} point
 */
export const moveName = (rules, point) =>
  point === "pass" ? "a pass" : rules.gravity ? `column ${point[1] + 1}` : pointName(rules, point);

/** @param {string[]} items */
export const listOf = (items) => new Intl.ListFormat("en-GB").format(items);

/**
 * @param {Rules} rules
 * @param {PointOrPass[]} points
 */
export const moveNames = (rules, points) =>
  points.length > 3
    ? `${points.length} moves`
    : listOf(points.map((point) => moveName(rules, point)));

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * A time that is counting down.
 * @param {number} milliseconds
 */
export function describeTime(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds > 2 * 3600) return `${Math.round(seconds / 3600)} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * A time that is set.
 * @param {number} milliseconds
 */
export function describeDuration(milliseconds) {
  const seconds = milliseconds / 1000;
  if (seconds % 60) return `${seconds} s`;
  return seconds % 3600 ? `${seconds / 60} min` : `${seconds / 3600} h`;
}

/** @param {string} time */
export const describeDate = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
