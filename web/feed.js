// This browser's games and challenges, followed on every screen.

import { asGuest } from "./server.js";
import { isFrontTab, tend } from "./tabs.js";
/** @import { Game, RatingChange, UserFeed } from "./client.js" */

/** Fires `change` when a game or a rating may have changed. */
export const feed = new EventTarget();
/** @type {Map<string, RatingChange>} By game. */
export const ratingChanges = new Map();
/** @type {UserFeed | undefined} */
let following;

/** @returns {Game[]} The unfinished ones, and those that ended while this page was open. */
export const myGames = () => [...(following?.games.values() ?? [])];

/** Starts following, unless it has begun already or the server allows no guests. */
export async function follow() {
  // A failure is ignored here: whatever the player does next will report it.
  const client = following ? null : await asGuest().catch(() => null);
  if (!client || following) return;
  following = client.feed();
  const announce = () => feed.dispatchEvent(new Event("change"));
  following.addEventListener("change", announce);
  following.addEventListener("rating", (event) => {
    const { detail } = /** @type {CustomEvent<RatingChange>} */ (event);
    ratingChanges.set(detail.game, detail);
    announce();
  });
  tend(following, () => !isFrontTab());
}

/** Call it after a block, which changes the challenges that are shown. */
export const refresh = () => following?.reconnect();
