// The list of players, with their clocks.

import { find, make, piece } from "./dom.js";
import { nameOf } from "./words.js";
/** @import { Game } from "./api.js" */

/** @type {number | undefined} */
let ticker;

/**
 * @param {Pick<Game, "rules" | "next"> & Partial<Game>} game
 * @param {number} [me]
 */
export function showPlayers(game, me) {
  const players = Array.from({ length: game.rules.players }, (_, index) => index + 1);
  const times = players.map(() => make("time", {}));
  find("#players", HTMLElement).replaceChildren(
    ...players.map((player, index) => {
      const name =
        nameOf(game.rules, player) +
        (player === me ? " (you)" : "") +
        (player === game.bot?.player ? ` (computer, level ${game.bot.level})` : "");
      return make(
        "li",
        { ariaCurrent: String(player === game.next) },
        piece(player),
        name,
        times[index],
      );
    }),
  );

  clearInterval(ticker);
  const { clock } = game;
  if (!clock) return;
  // The times are as of the answer, so this device's own time of day never matters.
  const received = performance.now();
  const tick = () =>
    times.forEach((time, index) => {
      const spent = clock.running === index + 1 ? performance.now() - received : 0;
      const seconds = Math.ceil(Math.max(0, clock.remaining_ms[index] - spent) / 1000);
      time.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      time.classList.toggle("low", seconds <= 10);
    });
  tick();
  if (clock.running) ticker = setInterval(tick, 200);
}
