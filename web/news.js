// Tells of a challenge, a rematch or one's turn, in the header and the tab's title.

import { addressOf, shownGame } from "./address.js";
import { find, setText } from "./dom.js";
import { feed, myGames } from "./feed.js";
import { opponentOf } from "./rules.js";
import { markSeen, seenKeys } from "./seen.js";
import { isolated, nameOf, userName } from "./words/names.js";
import { describeGame } from "./words/terms.js";
/** @import { Game } from "./client.js" */

/** @typedef {{ game: Game, key: string, text: string }} Item `key` tells it from later news of its game. */

let title = "";

/**
 * What a game awaits from this browser's player.
 * @param {Game} game
 * @returns {Item[]}
 */
function itemsOf(game) {
  const { id, seat, offers, rules } = game;
  /** @type {(kind: string, text: string) => Item[]} */
  const item = (kind, text) => [{ game, key: `${id} ${kind}`, text }];
  if (!seat) {
    const sender = isolated(userName(game.players[0]?.name));
    return game.game_over ? [] : item("challenge", `${sender} challenges you`);
  }
  if (game.game_over) {
    const isAsked = offers.rematch.length && !offers.rematch.includes(seat.player) && !game.rematch;
    const asker = isAsked && nameOf(game, offers.rematch[0]);
    return asker ? item(`rematch ${game.version}`, `${asker} wants a rematch`) : [];
  }
  if (game.open_seats) return [];
  const isTurn = game.next === seat.player;
  const what = game.tournament ? "Your tournament game" : describeGame(rules);
  if (!isTurn) return game.move_count ? [] : item("start", `${what} has begun`);
  const against = rules.players === 2 && !game.bot && nameOf(game, opponentOf(seat.player));
  const casual = against ? `against ${against}` : `in ${describeGame(rules)}`;
  const where = game.tournament ? "in the tournament" : casual;
  return item(`turn ${game.position} ${game.opening?.step}`, `Your move ${where}`);
}

/** @param {string} text What the screen shows. */
export function setTitle(text) {
  title = text;
  showNews();
}

function showNews() {
  const items = myGames().flatMap(itemsOf);
  const isShown = (/** @type {Item} */ { game }) => game.id === shownGame();
  if (!document.hidden) for (const { key } of items.filter(isShown)) markSeen(key);
  const seen = seenKeys();
  const unseen = items
    .filter(({ key }) => !seen.has(key))
    .sort((a, b) => b.game.updated_at.localeCompare(a.game.updated_at));
  document.title = [unseen[0] ? `● ${unseen[0].text}` : title, "inarow"]
    .filter(Boolean)
    .join(" · ");

  const item = unseen.find((item) => !isShown(item));
  find("#bulletin", HTMLElement).hidden = !item;
  setText("#bulletin a", item?.text ?? "");
  find("#bulletin a", HTMLAnchorElement).href = addressOf({ game: item?.game.id });
  find("#bulletin button", HTMLElement).onclick = () => (item && markSeen(item.key), showNews());
  const due = items.filter(({ game }) => !game.seat || game.next === game.seat.player);
  setText("#due", String(due.length || ""));
}

feed.addEventListener("change", showNews);
document.addEventListener("visibilitychange", showNews);
