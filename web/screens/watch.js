// The screen that lists the rated games in play.

import { showScreen } from "../dom.js";
import { setTitle } from "../news.js";
import { anonymous } from "../server.js";
import { fill, gameCard, showFooting, showItems } from "../sheet.js";
/** @import { Game } from "../client.js" */

const REFRESH_MS = 5000;

/** @param {AbortSignal} signal Aborts when the player leaves. */
export function showWatch(signal) {
  /** @param {{ games: Game[] }} live */
  function draw({ games }) {
    if (signal.aborted) return;
    showItems("#live", games.map(gameCard));
    showFooting(games.length ? "" : "No rated game is being played just now.");
  }

  // A refresh that fails leaves the list as it was.
  const refresh = () => document.hidden || anonymous.liveGames().then(draw, () => {});
  const timer = setInterval(refresh, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  setTitle("Live games");
  showScreen("watch");
  showItems("#live", []);
  fill(anonymous.liveGames, draw, signal);
}
