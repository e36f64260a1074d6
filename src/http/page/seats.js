// The seats that this browser holds. The address names the seat, and only its token is stored.

import { gamePath, post, randomToken } from "./api.js";
/** @import { Game } from "./api.js" */

/** @typedef {{ player: number, token: string, invite?: string }} Seat */

/**
 * Keeps the seat that came with an answer, if any, and goes to the game.
 * @param {Game} game
 */
export function enter(game) {
  const address = new URLSearchParams({ game: game.id });
  if (game.seat) {
    const seat = { ...game.seat, invite: game.invite };
    localStorage.setItem(`${game.id}/${seat.player}`, JSON.stringify(seat));
    address.set("seat", String(seat.player));
  }
  location.hash = address.toString();
}

/**
 * @param {string} id
 * @param {string | null} player
 * @returns {Seat | null}
 */
export const heldSeat = (id, player) =>
  JSON.parse(localStorage.getItem(`${id}/${player}`) ?? "null");

/** @param {Game} game */
export function heldSeats(game) {
  const players = Array.from({ length: game.rules.players }, (_, index) => index + 1);
  return players.filter((player) => heldSeat(game.id, String(player)));
}

/** @param {string} id */
export const hasAskedToJoin = (id) => localStorage.getItem(`${id}/join`) !== null;

/**
 * The token is kept before it is sent, so a retry after a lost answer gets the same seat.
 * @param {string} id
 * @param {string} invite
 */
export async function join(id, invite) {
  const token = localStorage.getItem(`${id}/join`) ?? randomToken();
  localStorage.setItem(`${id}/join`, token);
  enter(await post(`${gamePath(id)}/join`, { invite, token }));
}
