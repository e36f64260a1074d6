// The games that this browser is in. It holds seats as a guest, or by seat tokens if guests are off.

import { randomToken } from "/client.js";
import { opponentOf } from "./rules.js";
import { anonymous, asGuest, guest, myName } from "./server.js";
import { load, save } from "./storage.js";
/** @import { Client, Game } from "./client.js" */

const MAX_LOCAL_GAMES = 20;

/** @param {string} id */
const goToGame = (id) => (location.hash = new URLSearchParams({ game: id }).toString());

/**
 * Saves the token, invite and code, which the server sends only once, and goes to the game.
 * @param {Game} game
 */
export function enter({ id, seat, invite, join_code, access }) {
  if (seat?.token) save(`${id}/${seat.player}`, seat);
  if (invite) save(`${id}/invitation`, { invite, code: join_code });
  if (access === "open" || seat?.token) remember(id);
  goToGame(id);
}

/** @returns {string[]} The ids of this browser's games that are not in its guest's list, newest first. */
export const localGames = () => load("open-games") ?? [];

/** @param {string} id */
const remember = (id) =>
  save("open-games", [...new Set([id, ...localGames()])].slice(0, MAX_LOCAL_GAMES));

/**
 * @param {string} id
 * @returns {{ invite?: string, code?: string } | null}
 */
export const invitationTo = (id) => load(`${id}/invitation`) ?? load(`${id}/1`) ?? load(`${id}/2`);

/**
 * @param {Game} game
 * @param {string | null} named The seat named in the URL, for a browser that holds several.
 * @returns {{ player: number, client: Client } | null}
 */
export function seatIn(game, named) {
  const me = guest();
  const player = me && game.players.find(({ user }) => user === me.user)?.player;
  if (player) return { player, client: anonymous.as(me.token) };
  const held = tokenSeat(game, named);
  return (
    held && {
      player: game.opening?.swapped ? opponentOf(held.player) : held.player,
      client: anonymous.as(held.token),
    }
  );
}

/**
 * @param {Game} game
 * @param {string | null} named
 * @returns {{ player: number, token: string } | null} `player` is the seat's number before any swap.
 */
function tokenSeat({ id, rules }, named) {
  const seats = Array.from({ length: rules.players }, (_, index) => load(`${id}/${index + 1}`));
  return seats[Number(named) - 1] ?? seats.find(Boolean) ?? null;
}

/**
 * Goes on to the next game, in which every seat has moved on by one.
 * @param {Game} game
 * @param {string} next
 * @param {string | null} named
 */
export function enterRematch(game, next, named) {
  const held = tokenSeat(game, named);
  if (held) {
    const player = (held.player % game.rules.players) + 1;
    save(`${next}/${player}`, { ...held, player });
    remember(next);
  }
  goToGame(next);
}

/**
 * Takes a seat by an invite, or by a code.
 * @param {{ id: string, invite: string } | { code: string }} way
 */
export async function join(way) {
  const hosted = "code" in way && localGames().find((id) => hasCode(id, way.code));
  if (hosted) return anonymous.game(hosted);
  const guestClient = await asGuest();
  // The token is kept before it is sent, so that trying again after a lost answer gets the same seat.
  const key = `${"id" in way ? way.id : way.code}/joining`;
  if (!guestClient) save(key, load(key) ?? randomToken());
  const seating = { name: myName() || undefined, token: guestClient ? undefined : load(key) };
  const client = guestClient ?? anonymous;
  return "id" in way
    ? client.join(way.id, { ...seating, invite: way.invite })
    : client.joinByCode({ ...seating, ...way });
}

/**
 * Whether a game's code is this one, read as the server reads it.
 * @type {(id: string, typed: string) => boolean}
 */
const hasCode = (id, typed) =>
  invitationTo(id)?.code ===
  typed.toUpperCase().replace(/[\s-]/g, "").replace(/[IL]/g, "1").replaceAll("O", "0");

/** @param {object} settings */
export async function createSeated(settings) {
  return ((await asGuest()) ?? anonymous).create({ ...settings, name: myName() || undefined });
}

/** @param {object} settings */
export async function findMatch(settings) {
  const client = (await asGuest()) ?? anonymous;
  const game = await client.match({ ...settings, name: myName() || undefined });
  save("last-match", game.id);
  return game;
}

/** @param {string} id */
export const isLastMatch = (id) => load("last-match") === id;
