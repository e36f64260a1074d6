// Helpers that derive facts from a game and its rules.

import { colourAfter } from "/client.js";
import { presetOf } from "./presets.js";
/** @import { Game, Rules, Stone, Verdict } from "./client.js" */

/**
 * The other player in a two-player game.
 * @param {number} player
 */
export const opponentOf = (player) => 3 - player;

/**
 * The player whom the computer plays against, if it plays.
 * @param {Game} game
 */
export const botsOpponent = ({ bot }) => bot && opponentOf(bot.player);

/** @param {Rules} rules */
export const isSearchable = ({ players, turns }) => players === 2 && turns !== "free";

/** @param {Rules} rules */
export function look(rules) {
  if (rules.gravity) return "discs";
  return Math.max(rules.rows ?? 0, rules.cols ?? 0) > 8 ? "stones" : "marks";
}

/** @param {Game} game */
export const isInPlay = ({ game_over, open_seats }) => !game_over && !open_seats;

/**
 * Whether its players are expected to stay at the board, as the server judges it.
 * @param {Game} game
 */
export const isFast = ({ clock, move_ms }) =>
  (clock?.initial_ms ?? Infinity) <= 3_600_000 || (move_ms ?? Infinity) <= 600_000;

/** @param {Pick<Verdict, "end">} game */
export const isEndedByMove = ({ end }) =>
  ["line", "full_board", "dead_position", "forbidden_move", "passes"].includes(end ?? "");

/**
 * The formats from which this game would open again with the same rules and result.
 * @param {Game} game
 * @returns {("sgf" | "psq")[]}
 */
export function faithfulFormats(game) {
  const { rules, end } = game;
  if (rules.players > 2 || Math.max(rules.rows ?? 0, rules.cols ?? 0) > 52) return [];
  const isPlain = presetOf(rules) && !rules.misere && !rules.passes;
  const isToldByMoves = !end || (isEndedByMove(game) && end !== "dead_position");
  return isPlain && isToldByMoves ? ["sgf", "psq"] : ["sgf"];
}

/**
 * @param {Rules} rules
 * @param {(Stone | "pass")[]} moves
 * @returns {number[][]}
 */
export function boardAfter({ rows, cols }, moves) {
  const board = Array.from({ length: rows ?? 0 }, () => new Array(cols ?? 0).fill(0));
  for (const move of moves) if (move !== "pass") board[move.row][move.col] = move.player;
  return board;
}

/**
 * @param {Rules} rules
 * @param {Stone | "pass"} move
 * @param {number} ply How many moves came before it.
 */
export const moverOf = (rules, move, ply) =>
  move === "pass" ? colourAfter(rules, ply) : move.player;

/** @param {Stone | "pass"} move */
export const pointOf = (move) => (move === "pass" ? move : [move.row, move.col]);

/** @type {(points: number[][] | null | undefined, point: number[]) => boolean} */
export const isAmong = (points, [row, col]) =>
  Boolean(points?.some(([r, c]) => r === row && c === col));
