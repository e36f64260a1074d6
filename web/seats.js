// The games that this browser is in. It holds seats as a guest, or by seat tokens if guests are off.

import { randomToken } from "/client.js";
import { goTo } from "./address.js";
import { opponentOf } from "./rules.js";
import { anonymous, asGuest, guest, named, signedIn } from "./server.js";
import { load, remember, save } from "./storage.js";
/** @import { Game } from "./client.js" */

/**
 * Saves the token, invite and code, which the server sends only once, and goes to the game.
 * @param {Game} game
 */
export function enter({ id, seat, invite, join_code, access }) {
  if (seat?.token) save(`${id}/${seat.player}`, seat);
  if (invite) save(`${id}/invitation`, { invite, code: join_code });
  if (access === "open" || seat?.token) remember("open-games", id);
  goTo({ game: id });
}

/** @returns {string[]} The ids of this browser's games that are not in its guest's list, newest first. */
export const localGames = () => load("open-games") ?? [];

/** @param {string[]} ids */
export function dropLocalGames(ids) {
  const kept = localGames().filter((id) => !ids.includes(id));
  save("open-games", kept);
}

/**
 * @param {string} id
 * @returns {{ invite?: string, code?: string } | null}
 */
export const invitationTo = (id) => load(`${id}/invitation`) ?? load(`${id}/1`) ?? load(`${id}/2`);

/**
 * @param {Game} game
 * @param {string | null} namedSeat The seat named in the URL, for a browser that holds several.
 * @returns {{ player: number, token: string } | null}
 */
export function seatIn(game, namedSeat) {
  const me = guest();
  const player = me && game.players.find(({ user }) => user === me.user)?.player;
  if (player) return { player, token: me.token };
  const held = tokenSeat(game, namedSeat);
  return (
    held && {
      player: game.opening?.swapped ? opponentOf(held.player) : held.player,
      token: held.token,
    }
  );
}

/**
 * @param {Game} game
 * @param {string | null} namedSeat
 * @returns {{ player: number, token: string } | null} `player` is the seat's number before any swap.
 */
function tokenSeat({ id, rules }, namedSeat) {
  const seats = Array.from({ length: rules.players }, (_, index) => load(`${id}/${index + 1}`));
  return seats[Number(namedSeat) - 1] ?? seats.find(Boolean) ?? null;
}

/**
 * Goes on to the next game, in which every seat has moved on by one.
 * @param {Game} game
 * @param {string} next
 * @param {string | null} namedSeat
 */
export function enterRematch(game, next, namedSeat) {
  const held = tokenSeat(game, namedSeat);
  if (held) {
    const player = (held.player % game.rules.players) + 1;
    save(`${next}/${player}`, { ...held, player });
    remember("open-games", next);
  }
  goTo({ game: next });
}

/**
 * Takes a seat by an invite, or by a code.
 * @param {string} id
 * @param {{ invite: string } | { code: string }} way
 */
export async function join(id, way) {
  const guestClient = await asGuest();
  // The token is kept before it is sent, so that trying again after a lost answer gets the same seat.
  const key = `${id}/joining`;
  if (!guestClient) save(key, load(key) ?? randomToken());
  const seating = { ...named(), token: guestClient ? undefined : load(key) };
  const client = guestClient ?? anonymous;
  return "invite" in way
    ? client.join(id, { ...seating, ...way })
    : client.joinByCode({ ...seating, ...way });
}

/** @param {object} settings */
export const createSeated = async (settings) =>
  (await signedIn()).create({ ...settings, ...named() });

/** @param {object} settings */
export const findMatch = async (settings) => (await signedIn()).match({ ...settings, ...named() });

/** @type {(user: string, settings: object) => Promise<Game>} */
export const challenge = async (user, settings) =>
  (await signedIn()).challenge(user, { ...settings, ...named() });
