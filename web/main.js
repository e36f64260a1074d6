// Shows the screen that the URL's fragment names, so that a reload resumes it.

import { showGames } from "./screens/games.js";
import { showPlay } from "./screens/play.js";
import { playedGame, playedRecord, showReview } from "./screens/review.js";
import { showSetup } from "./screens/setup.js";
/** @import { Imported } from "./client.js" */

let visit = new AbortController();

function route() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  document.title = "inarow";
  delete document.body.dataset.look;
  scrollTo(0, 0);

  const address = new URLSearchParams(location.hash.slice(1));
  const [game, reviewed] = [address.get("game"), address.get("review")];
  if (game) showPlay(game, address, signal);
  else if (reviewed) showReview(() => playedGame(reviewed), signal);
  else if (address.has("record") && history.state)
    showReview(async () => playedRecord(history.state), signal);
  else if (address.has("games")) showGames(signal);
  else showSetup(showRecord, signal);
}

/**
 * The history entry holds the record, so it survives a reload.
 * @param {Imported} record
 */
function showRecord(record) {
  history.pushState(record, "", "#record");
  route();
}

addEventListener("hashchange", route);
route();
