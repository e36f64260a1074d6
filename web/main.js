// Shows the screen that the URL's fragment names, so that a reload resumes it.

import { readAddress } from "./address.js";
import { closeDialog } from "./dialog.js";
import { find } from "./dom.js";
import { follow } from "./feed.js";
import { ignoreTapsUnderWay, isNewGesture } from "./gestures.js";
import { setTitle } from "./news.js";
import { playedGame, playedRecord } from "./played.js";
import { showGames } from "./screens/games.js";
import { showLeaders } from "./screens/leaders.js";
import { showPlay } from "./screens/play.js";
import { showProfile } from "./screens/profile.js";
import { showReview } from "./screens/review.js";
import { showSetup } from "./screens/setup.js";
import { showStudy } from "./screens/study.js";
import { showTournament } from "./screens/tournament.js";
import { showTournaments } from "./screens/tournaments.js";
import { showWatch } from "./screens/watch.js";
import { usher } from "./usher.js";

const menu = find("#menu", HTMLDialogElement);
let visit = new AbortController();

function route() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  closeDialog();
  menu.close();
  setTitle("");
  delete document.body.dataset.look;
  scrollTo(0, 0);
  follow();

  const address = readAddress();
  const [game, review, tournament] = ["game", "review", "tournament"].map((name) =>
    address.get(name),
  );
  if (game) showPlay(game, address, signal);
  else if (review) showReview(() => playedGame(review), signal);
  else if (tournament) showTournament(tournament, signal);
  else if (address.has("record") && history.state?.bytes)
    showReview(() => playedRecord(history.state), signal);
  else if (address.has("study") && history.state) showStudy(history.state, signal);
  else if (address.has("games")) showGames(signal);
  else if (address.has("user")) showProfile(address, signal);
  else if (address.has("leaders")) showLeaders(address.get("leaders"), signal);
  else if (address.has("watch")) showWatch(signal);
  else if (address.has("tournaments")) showTournaments(signal);
  else showSetup(address, signal);
  usher();
}

find("#more", HTMLElement).onclick = () => isNewGesture() && menu.showModal();
// A tap on a link closes the menu, and so does one beside it.
menu.onclick = () => menu.close();
addEventListener("hashchange", () => (ignoreTapsUnderWay(), route()));
addEventListener("online", follow);
// Another tab has deleted the account.
addEventListener("storage", ({ key }) => key === null && location.reload());
route();
