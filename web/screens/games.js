// The screen that lists one's games.

import { piece } from "../board.js";
import { Refusal } from "/client.js";
import { find, make, setText, showScreen } from "../dom.js";
import { showButtons } from "../panel.js";
import { botsOpponent, look } from "../rules.js";
import { localGames, seatIn } from "../seats.js";
import { anonymous, asGuest } from "../server.js";
import { describeFailure, describeGame, describeResult, describeTurn, nameOf } from "../words.js";
/** @import { Game } from "../client.js" */

/** @param {AbortSignal} signal Aborts when the player leaves. */
export function showGames(signal) {
  /** @type {Game[]} */
  const games = [];

  /** @param {string} [cursor] */
  async function fetchPage(cursor) {
    draw(games, "Loading…", []);
    try {
      const [page, local] = await Promise.all([
        guestsGames(cursor),
        cursor ? [] : Promise.all(localGames().map(unlessGone)),
      ]);
      if (signal.aborted) return;
      games.push(...page.games, ...local.flat());
      const { cursor: next } = page;
      draw(
        games,
        games.length ? "" : "You have no games yet.",
        next ? [{ label: "Older games", press: () => fetchPage(next) }] : [],
      );
    } catch (error) {
      if (!signal.aborted)
        draw(games, describeFailure(error), [
          { label: "Try again", press: () => fetchPage(cursor) },
        ]);
    }
  }

  showScreen("games");
  fetchPage();
}

/** @param {string} [cursor] */
const guestsGames = async (cursor) =>
  (await asGuest())?.myGames({ cursor }) ?? { games: [], cursor: null };

/** @param {string} id */
const unlessGone = (id) =>
  anonymous.game(id).then(
    (game) => [game],
    (error) =>
      error instanceof Refusal && error.code === "not_found" ? [] : Promise.reject(error),
  );

/**
 * @param {Game[]} games
 * @param {string} message
 * @param {import("../panel.js").Button[]} buttons
 */
function draw(games, message, buttons) {
  const sorted = games.toSorted(
    (a, b) => Number(a.game_over) - Number(b.game_over) || b.updated_at.localeCompare(a.updated_at),
  );
  find("#games ul", HTMLElement).replaceChildren(...sorted.map(item));
  setText("#games p", message);
  showButtons("#games .buttons", buttons);
}

/** @param {Game} game */
function item(game) {
  const me = seatIn(game, null)?.player ?? botsOpponent(game);
  const others = game.bot
    ? ["the computer"]
    : game.players.filter(({ player }) => player !== me).map(({ player }) => nameOf(game, player));
  const company = me ? others.length > 0 && `against ${others.join(", ")}` : "on this device";
  const state = game.game_over ? describeResult(game, me)[0] : describeTurn(game, me);
  const title = make("span", {}, make("b", {}, describeGame(game.rules)), " ", company || "");
  const link = make(
    "a",
    { href: `#game=${game.id}` },
    piece(game.rules, me ?? 1),
    title,
    make("span", { className: "state" }, state),
  );
  link.dataset.look = look(game.rules);
  link.classList.toggle("due", !game.game_over && !game.open_seats && game.next === me);
  return make("li", {}, link);
}
