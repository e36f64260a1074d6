// The screen of one tournament: joining it, its standings, and its rounds.

import { addressOf, goTo, linkTo } from "../address.js";
import { copyOnPress, showButtons } from "../buttons.js";
import { confirmFirst } from "../dialog.js";
import { find, make, setText, showIf, showScreen } from "../dom.js";
import { feed, myGames } from "../feed.js";
import { setTitle } from "../news.js";
import { anonymous, editNameIn, guest, named, signedIn } from "../server.js";
import { showItems, tableRow, userLink } from "../sheet.js";
import { remember } from "../storage.js";
import { isOutOfUse, tend } from "../tabs.js";
import { describeFailure, describeOffline } from "../words/failures.js";
import { describeTime, plainName } from "../words/names.js";
import { describeEvent, describePoints } from "../words/tournaments.js";
import { describeStage, describeWinners } from "../words/tournaments.js";
/** @import { Button } from "../buttons.js" */
/** @import { Client, Pairing, Standing, Tournament } from "../client.js" */

/** @typedef {(request: (client: Client) => Promise<unknown>) => Promise<void>} Act */

const MOST_REMEMBERED = 10;
const TICK_MS = 500;

const rounds = find("#round select", HTMLSelectElement);

/**
 * @param {string} id
 * @param {AbortSignal} signal Aborts when the player leaves.
 */
export function showTournament(id, signal) {
  let live = follow();
  let failure = "";
  /** The version and round whose pairings were last asked for. */
  let asked = "";

  function follow() {
    const following = anonymous.followTournament(id);
    following.addEventListener("change", draw);
    return following;
  }

  /** @type {Act} */
  async function act(request) {
    failure = await signedIn()
      .then(request)
      .then(
        () => "",
        (error) => describeFailure(error),
      );
    draw();
  }

  function draw() {
    const { tournament, connection } = live;
    if (signal.aborted) return;
    const absence = connection === "gone" ? "There is no such tournament." : "";
    setText(
      "#event .failure",
      connection === "offline" ? describeOffline(live) : absence || failure,
    );
    if (!tournament) return;
    remember("tournaments", id, MOST_REMEMBERED);
    drawHead(tournament, act);
    showItems("#standings", tournament.standings.map(standingRow));
    drawRound(tournament);
  }

  /** @param {Tournament} tournament */
  async function drawRound(tournament) {
    const { round: latest, version } = tournament;
    if (rounds.length !== latest) {
      const options = Array.from({ length: latest }, (_, at) => new Option(`Round ${at + 1}`));
      rounds.replaceChildren(...options);
      rounds.selectedIndex = latest - 1;
    }
    const [round, wanted] = [rounds.selectedIndex + 1, `${version} ${rounds.selectedIndex}`];
    if (!round || wanted === asked) return;
    asked = wanted;
    const answer = await anonymous.round(id, round).catch(() => null);
    if (signal.aborted || wanted !== asked) return;
    // A round cannot be read until all its games exist, so the next change asks again.
    if (!answer) asked = "";
    const rows = answer?.pairings.map((pairing) => pairingRow(tournament, pairing));
    if (rows) showItems("#round", rows);
  }

  const follower = {
    reconnect: () => live.reconnect(),
    setAside: (/** @type {boolean} */ isSetAside) =>
      isSetAside ? live.close() : (live = follow()),
  };
  const ticker = setInterval(() => drawCountdown(live.tournament), TICK_MS);
  signal.addEventListener("abort", () => (clearInterval(ticker), live.close()));
  feed.addEventListener("change", draw, { signal });
  tend(follower, isOutOfUse, signal);

  rounds.replaceChildren();
  rounds.onchange = draw;
  setText("#event h1", "Tournament");
  setText("#event .failure", "");
  for (const part of ["#particulars", "#standings", "#round"]) showIf(part, false);
  editNameIn(find("#entry input", HTMLInputElement));
  find("#entry", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    act((client) => client.joinTournament(id, named()));
  };
  find("#event-link input", HTMLInputElement).value = linkTo({ tournament: id });
  copyOnPress("#event-link button", linkTo({ tournament: id }));
  showScreen("tournament");
}

/** @type {(tournament: Tournament, act: Act) => void} */
function drawHead(tournament, act) {
  const { name, status, format, standings } = tournament;
  const isIn = standings.some(({ user, withdrawn }) => user === guest()?.user && !withdrawn);
  const isOn = status === "open" || status === "running";
  setTitle(plainName(name));
  setText("#event h1", plainName(name));
  setText("#event-terms", describeEvent(tournament));
  setText(
    "#stage",
    status === "finished" ? describeWinners(tournament) : describeStage(tournament),
  );
  showIf("#entry", !isIn && (status === "open" || (isOn && format === "swiss")));
  showIf("#entered", isIn && isOn);
  showButtons("#event-actions", isOn ? actions(tournament, isIn, act) : [], (obstacle) =>
    setText("#event .failure", obstacle),
  );
  showIf("#particulars", true);
  drawCountdown(tournament);
}

/** @param {Tournament | null} tournament */
function drawCountdown(tournament) {
  const due = tournament?.next_round_at;
  const left = due && describeTime(Math.max(0, Date.parse(due) - anonymous.serverTime()));
  setText("#countdown", left ? `Round ${tournament.round + 1} begins in ${left}` : "");
}

/** @type {(tournament: Tournament, isIn: boolean, act: Act) => (Button | false)[]} */
function actions({ id, status, organiser, players }, isIn, act) {
  const game = myGames().find((game) => game.tournament?.id === id && !game.game_over);
  const isOrganiser = organiser === guest()?.user;
  /** @type {(text: string, label: string, request: Parameters<Act>[0]) => () => void} */
  const asking = (text, label, request) => () => confirmFirst(text, label, () => act(request));
  return [
    game !== undefined && {
      label: "Go to your game",
      isPrimary: true,
      press: () => goTo({ game: game.id }),
    },
    isOrganiser &&
      status === "open" && {
        label: "Start",
        isPrimary: true,
        obstacle: players < 2 && "A tournament needs two players.",
        press: asking(`Start with ${players} players?`, "Yes, start", (client) =>
          client.startTournament(id),
        ),
      },
    isIn && {
      label: "Leave",
      press: asking("Leave the tournament?", "Yes, leave", (client) => client.leaveTournament(id)),
    },
    isOrganiser && {
      label: "Call off",
      press: asking("Call the tournament off for everyone?", "Yes, call it off", (client) =>
        client.cancelTournament(id),
      ),
    },
  ];
}

/** @param {Standing} standing */
function standingRow(standing) {
  const { rank, points, buchholz, berger, withdrawn } = standing;
  const player = make("span", {}, userLink(standing), withdrawn ? " (left)" : "");
  const row = tableRow(rank, player, describePoints(points), buchholz, berger);
  row.ariaCurrent = String(standing.user === guest()?.user);
  return row;
}

/** @type {(tournament: Tournament, pairing: Pairing) => HTMLElement} */
function pairingRow({ standings }, { first, second, bye, games, points }) {
  /** @param {string | null} user */
  const player = (user) =>
    userLink(standings.find((row) => row.user === user) ?? { user, name: null });
  const links = games.map((game, leg) =>
    make("a", { href: addressOf({ game }) }, games.length > 1 ? `Game ${leg + 1}` : "Game"),
  );
  return tableRow(
    player(first),
    bye ? "Bye" : player(second),
    bye ? "" : (points?.map(describePoints).join("–") ?? "Playing"),
    make("span", { className: "legs" }, ...links),
  );
}
