// The screen with each game's leaderboard.

import { addressOf } from "../address.js";
import { find, showScreen } from "../dom.js";
import { setTitle } from "../news.js";
import { PRESETS, presetOptions } from "../presets.js";
import { anonymous, guest } from "../server.js";
import { fill, showFooting, showItems, tableRow, userLink } from "../sheet.js";
import { loadWishes } from "../wishes.js";
/** @import { Leaderboard } from "../client.js" */

const select = find("#leaders-game", HTMLSelectElement);
select.append(...presetOptions());
select.onchange = () => location.replace(addressOf({ leaders: select.value }));

/**
 * @param {string | null} named The preset in the address.
 * @param {AbortSignal} signal Aborts when the player leaves.
 */
export function showLeaders(named, signal) {
  const preset = named && Object.hasOwn(PRESETS, named) ? named : loadWishes().preset || "gomoku";
  /** @type {Leaderboard["players"]} */
  const players = [];

  /** @param {string} [cursor] */
  const fetchPage = (cursor) => fill(() => anonymous.leaderboard(preset, { cursor }), draw, signal);

  /** @param {Leaderboard} page */
  function draw({ players: more, cursor }) {
    players.push(...more);
    showItems("#leaders", players.map(row));
    showFooting(players.length ? "" : "Nobody is ranked yet. That takes about 14 rated games.", [
      cursor !== null && { label: "More players", press: () => fetchPage(cursor) },
    ]);
  }

  select.value = preset;
  setTitle("Leaderboard");
  showScreen("leaders");
  showItems("#leaders", []);
  fetchPage();
}

/** @param {Leaderboard["players"][0]} player */
function row(player) {
  const { rank, rating, wins, draws, losses } = player;
  const element = tableRow(rank, userLink(player), Math.round(rating), wins, draws, losses);
  element.ariaCurrent = String(player.user === guest()?.user);
  return element;
}
