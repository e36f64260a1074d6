// Helpers that derive facts from a game's rules.

/** @import { Game, Rules } from "./client.js" */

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

/**
 * The game's opening, unless it has none or ordinary play has begun.
 * @param {Game} game
 */
export const openingUnderWay = ({ opening }) => (opening?.step === "done" ? null : opening);

/**
 * Whether the opening waits for a step that the page has no controls for.
 * @param {Game} game
 */
export const isBeyondThePage = ({ opening }) =>
  opening?.step === "declare" || opening?.step === "offer";

/** @param {Rules} rules */
export const isSearchable = ({ players, turns }) => players === 2 && turns !== "free";

/** @param {Rules} rules */
export function look(rules) {
  if (rules.gravity) return "discs";
  return Math.max(rules.rows ?? 0, rules.cols ?? 0) > 8 ? "stones" : "marks";
}
