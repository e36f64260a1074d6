// The screen that lists tournaments, and makes one.

import { addressOf, goTo } from "../address.js";
import { find, setText, showIf, showScreen } from "../dom.js";
import { setTitle } from "../news.js";
import { PRESETS, presetOptions } from "../presets.js";
import { anonymous, asGuest, noneIfGone, signedIn } from "../server.js";
import { card, fill, showItems } from "../sheet.js";
import { load } from "../storage.js";
import { clockOf, loadWishes, showOpenings } from "../wishes.js";
import { describeFailure } from "../words/failures.js";
import { describeEvent, describeStage } from "../words/tournaments.js";
/** @import { TournamentSummary } from "../client.js" */

const FAILURES = {
  rate_limited: "You organise five tournaments already. Finish or cancel one first.",
  other: "Those settings do not make a tournament. Check its name and its start.",
};

const form = find("#organise", HTMLFormElement);
/** @param {string} name */
const select = (name) => find(`#organise [name=${name}]`, HTMLSelectElement);
select("preset").append(...presetOptions());

/** @param {AbortSignal} signal Aborts when the player leaves. */
export function showTournaments(signal) {
  const button = find("#organise button", HTMLButtonElement);
  form.onchange = drawForm;
  form.onsubmit = async (event) => {
    event.preventDefault();
    const settings = settingsOf(new FormData(form));
    if (settings.starts_at && Date.parse(settings.starts_at) < anonymous.serverTime())
      return setText("#organise .failure", "That start is in the past.");
    button.disabled = true;
    try {
      const { id } = await (await signedIn()).createTournament(settings);
      if (!signal.aborted) goTo({ tournament: id });
    } catch (error) {
      setText("#organise .failure", describeFailure(error, FAILURES));
      // If only the answer was lost, the tournament is in the list.
      if (!signal.aborted) fill(readList, drawList, signal);
    }
    button.disabled = false;
  };

  form.reset();
  select("preset").value = loadWishes().preset || "gomoku";
  drawForm();
  drawList([]);
  setTitle("Tournaments");
  showScreen("tournaments");
  fill(readList, drawList, signal);
}

/** One's own, then those that this browser has looked at, and then the server's public ones. */
async function readList() {
  /** @type {string[]} */
  const visited = load("tournaments") ?? [];
  const lists = await Promise.all([
    asGuest().then(async (client) => (await client?.myTournaments())?.tournaments ?? []),
    ...visited.map((id) => anonymous.tournament(id).catch(noneIfGone)),
    anonymous.tournaments().then(({ tournaments }) => tournaments),
  ]);
  return [...new Map(lists.flat().map((tournament) => [tournament.id, tournament])).values()];
}

/** @param {TournamentSummary[]} tournaments */
function drawList(tournaments) {
  const cards = tournaments.map((tournament) =>
    card({
      href: addressOf({ tournament: tournament.id }),
      title: tournament.name,
      note: describeEvent(tournament),
      state: describeStage(tournament),
    }),
  );
  showItems("#events", cards);
}

function drawForm() {
  showOpenings(select("opening"), PRESETS[select("preset").value].rules, select("opening").value);
  showIf("#organise label:has([name=rounds])", select("format").value === "swiss");
  find("#organise [name=rounds]", HTMLInputElement).disabled = select("format").value !== "swiss";
  setText("#organise .failure", "");
}

/** @param {FormData} data */
function settingsOf(data) {
  /** @param {string} name */
  const field = (name) => String(data.get(name) ?? "").trim();
  return {
    name: field("title"),
    format: field("format"),
    rounds: Number(field("rounds")) || undefined,
    legs: Number(field("legs")),
    starts_at: field("starts") ? new Date(field("starts")).toISOString() : undefined,
    game: {
      rules: field("preset"),
      clock: clockOf(field("clock")),
      opening: field("opening") || undefined,
    },
  };
}
