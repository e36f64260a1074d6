// Takes a tournament's player to each of their games.

import { goTo, shownGame } from "./address.js";
import { feed, myGames } from "./feed.js";
import { allowForSurprise } from "./gestures.js";
import { isInPlay } from "./rules.js";
import { markSeen, seenKeys } from "./seen.js";
import { guest } from "./server.js";
import { isFrontTab } from "./tabs.js";
/** @import { LiveGame } from "./client.js" */

/** @type {LiveGame | null} */
let onScreen = null;

/**
 * Keeps the player at this game while they are playing it.
 * @param {LiveGame} live
 * @param {AbortSignal} signal Aborts when the player leaves.
 */
export function holdAt(live, signal) {
  onScreen = live;
  live.addEventListener("change", usher, { signal });
  signal.addEventListener("abort", () => (onScreen = null));
}

/** A first move that is missed loses, so only a seat in a game in play holds the player back. */
function isHeld() {
  if (!onScreen || onScreen.connection === "gone") return false;
  const { game } = onScreen;
  // A game that is still loading may turn out to be such a one.
  if (!game) return true;
  return isInPlay(game) && game.players.some(({ user }) => user && user === guest()?.user);
}

/** Goes to a tournament game that has begun, once for each game. */
export function usher() {
  const seen = seenKeys();
  const next = myGames().find(
    (game) => game.tournament && isInPlay(game) && !seen.has(`${game.id} round`),
  );
  if (!next || !isFrontTab()) return;
  const isThere = next.id === shownGame();
  if (!isThere && isHeld()) return;
  markSeen(`${next.id} round`);
  if (isThere) return;
  allowForSurprise();
  goTo({ game: next.id });
}

feed.addEventListener("change", usher);
