// The screen that lists one's games, challenges and past opponents.

import { make, showScreen } from "../dom.js";
import { feed, myGames } from "../feed.js";
import { setTitle } from "../news.js";
import { dropLocalGames, localGames } from "../seats.js";
import { anonymous, asGuest, guest, noneIfGone } from "../server.js";
import { fill, gameCard, showFooting, showItems, userLink } from "../sheet.js";
/** @import { Client, Game, GameList } from "../client.js" */

/** How many finished games without a seat this browser remembers. */
const MOST_FINISHED = 20;
const MOST_OPPONENTS = 12;

/** @type {(a: Game, b: Game) => number} */
const newestFirst = (a, b) => b.updated_at.localeCompare(a.updated_at);

/** @param {AbortSignal} signal Aborts when the player leaves. */
export function showGames(signal) {
  /** @type {Map<string, Game>} */
  const games = new Map();

  /** @param {Game[]} found */
  function take(found) {
    for (const game of found)
      if (game.version >= (games.get(game.id)?.version ?? 0)) games.set(game.id, game);
    draw([...games.values()].filter(({ moved_to }) => !moved_to).sort(newestFirst));
  }

  /** @param {GameList} page */
  function takePage({ games: found, cursor }) {
    take(found);
    const press = () => fill(() => finishedGames(cursor ?? undefined), takePage, signal);
    showFooting(games.size ? "" : "You have no games yet.", [
      cursor !== null && { label: "Older games", press },
    ]);
  }

  setTitle("My games");
  showScreen("games");
  take(myGames());
  feed.addEventListener("change", () => take(myGames()), { signal });
  fill(firstPage, takePage, signal);
}

/** Every unfinished game, however old, and the newest finished ones. */
async function firstPage() {
  const [page, unfinished, local] = await Promise.all([
    finishedGames(),
    asGuest().then((client) => (client ? unfinishedGames(client) : [])),
    readLocalGames(),
  ]);
  return { ...page, games: [...page.games, ...unfinished, ...local] };
}

/** @param {string} [cursor] */
const finishedGames = async (cursor) =>
  (await asGuest())?.myGames({ status: "over", cursor }) ?? { games: [], cursor: null };

/** @type {(client: Client, cursor?: string) => Promise<Game[]>} */
async function unfinishedGames(client, cursor) {
  const page = await client.myGames({ status: "playing", limit: 100, cursor });
  return page.cursor
    ? [...page.games, ...(await unfinishedGames(client, page.cursor))]
    : page.games;
}

/** It also forgets those that have expired, and the oldest finished ones. */
async function readLocalGames() {
  const ids = localGames();
  const found = await Promise.all(ids.map((id) => anonymous.game(id).catch(noneIfGone)));
  const games = found.flat().sort(newestFirst);
  const oldest = games.filter((game) => game.game_over).slice(MOST_FINISHED);
  const kept = games.filter((game) => !oldest.includes(game));
  dropLocalGames(ids.filter((id) => !kept.some((game) => game.id === id)));
  return kept;
}

/** @param {Game[]} games The newest first. */
function draw(games) {
  const others = games
    .filter((game) => !game.open_seats)
    .flatMap((game) => game.players)
    .filter(({ user }) => user && user !== guest()?.user);
  const opponents = others.filter((seat) => seat === others.find(({ user }) => user === seat.user));
  showItems("#unfinished", games.filter((game) => !game.game_over).map(gameCard));
  showItems(
    "#opponents",
    opponents.slice(0, MOST_OPPONENTS).map((seat) => make("li", {}, userLink(seat))),
  );
  showItems("#finished", games.filter((game) => game.game_over).map(gameCard));
}
