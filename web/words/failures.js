// Why something did not work.

import { Refusal } from "/client.js";
/** @import { LiveGame } from "../client.js" */

/** @type {Record<string, string>} */
export const REFUSALS = {
  cell_occupied: "That point is taken.",
  column_full: "That column is full.",
  not_your_turn: "It is not your turn.",
  not_your_seat: "You are watching this game.",
  game_over: "The game is over.",
  waiting_for_players: "The game has not started yet.",
  stale_version: "The game had moved on. Have another look.",
  wrong_step: "The opening needs a choice first.",
  outside_zone: "The opening does not allow a stone there.",
  invalid_offer: "Two of those are mirror images. Tap one to remove it, and offer another.",
  official_game: "That is not allowed in an official game.",
  nothing_to_undo: "You have no move that can be taken back.",
  game_in_play: "It is too late to call the game off.",
  game_full: "This game is full, so you are watching.",
  invalid_invite: "This invitation is not valid. Ask for it again.",
  cannot_claim: "The game cannot be claimed yet.",
  tournament_full: "The tournament is full.",
  tournament_closed: "It is too late for that in this tournament.",
  not_found: "There is no such game. It may have expired.",
  move_limit: "That is more than this game allows.",
  search_limit: "That is too tangled to judge. Try another move.",
  unsupported: "That is not possible in this kind of game.",
};

/** @type {Record<string, string>} Refusals that any route can give, and that mean the same on each. */
const BARS = {
  unauthorized: "This server does not let you do that.",
  banned: "You are banned from playing on this server.",
  guests_unrated: "This server has no rated games for guests.",
  too_large: "That is too large.",
};

/** @type {Record<string, string>} What a request to each of a game's routes is called. */
const REQUESTS = {
  move: "move",
  pass: "pass",
  undo: "takeback",
  resign: "resignation",
  choose: "choice",
  claim: "claim",
};

/** @param {string} route */
export const requestName = (route) => REQUESTS[route] ?? "request";

/** @param {number} wait */
function describeRateLimit(wait) {
  const minutes = Math.ceil(wait / 60_000);
  return `That was too many tries. Wait ${minutes > 1 ? `${minutes} minutes` : "a minute"}.`;
}

/** @param {Pick<LiveGame, "refusal">} live */
export const describeOffline = ({ refusal }) =>
  `The server ${refusal?.code === "rate_limited" ? "asks us to wait" : "cannot be reached"}. Still trying.`;

/**
 * @param {unknown} error
 * @param {Record<string, string>} [words] The caller's own messages, by problem code. `other` is the fallback.
 */
export function describeFailure(error, words = {}) {
  if (!(error instanceof Refusal)) return "The server cannot be reached. Try again in a moment.";
  const { code, wait } = error;
  if (code === "rate_limited") return words[code] ?? describeRateLimit(wait);
  return words[code] ?? BARS[code] ?? words.other ?? REFUSALS[code] ?? "That did not work.";
}
