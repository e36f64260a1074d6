// The new-game form's values, their validation, and the request that is built from them.

import { opponentOf } from "./rules.js";

export const DEFAULTS = {
  preset: "connect-four",
  rows: 6,
  cols: 6,
  k: 4,
  players: 2,
  gravity: false,
  opponent: "here",
  misere: false,
  swap2: false,
  clock: "",
  pace: "",
  level: "3",
  seat: "1",
};
/** @typedef {typeof DEFAULTS} Wishes */

/** @type {Record<string, Partial<Wishes>>} */
const PRESETS = {
  "tic-tac-toe": { rows: 3, cols: 3, k: 3 },
  "connect-four": { rows: 6, cols: 7, k: 4, gravity: true },
  connect6: { rows: 19, cols: 19, k: 6 },
};

/** @param {Wishes} wishes */
const withPreset = (wishes) =>
  wishes.preset
    ? { ...wishes, rows: 15, cols: 15, k: 5, players: 2, gravity: false, ...PRESETS[wishes.preset] }
    : wishes;

/**
 * For each option, why the other choices rule it out, or false.
 * @param {Wishes} wishes
 * @param {boolean} [allowsGuests]
 * @returns {Record<"misere" | "swap2" | "clock" | "bot" | "match", string | false>}
 */
export function obstacles(wishes, allowsGuests = true) {
  const { preset, players, gravity, k, opponent } = withPreset(wishes);
  const crowd = players > 2 && "Only for two players";
  return {
    bot: crowd,
    match: !allowsGuests && "Not on this server",
    clock: crowd,
    misere: crowd || (preset === "renju" && "Not in Renju"),
    swap2:
      crowd ||
      ((gravity || k < 4 || preset === "connect6") && "Only for games like Gomoku") ||
      (opponent === "here" && "Not on one device"),
  };
}

/**
 * The error that keeps the form from starting a game, if there is one.
 * @param {Wishes} wishes
 * @param {boolean} allowsGuests
 */
export function flaw(wishes, allowsGuests) {
  const { rows, cols, k, players, opponent } = withPreset(wishes);
  /** @type {(number: number, least: number, most: number) => boolean} */
  const isWithin = (number, least, most) =>
    Number.isInteger(number) && least <= number && number <= most;
  if (![rows, cols].every((side) => isWithin(side, 1, 32)))
    return "A board has 1 to 32 rows and columns.";
  if (!isWithin(players, 2, 16)) return "A game has 2 to 16 players.";
  if (!isWithin(k, 2, Infinity)) return "A line needs at least 2 in a row.";
  if (k > Math.max(rows, cols)) return `${k} in a row does not fit on ${rows}×${cols}.`;
  if ((k - 1) * players >= rows * cols)
    return `With ${players} players, ${rows}×${cols} fills up before anyone has ${k} pieces.`;
  const barred = obstacles(wishes, allowsGuests);
  if (opponent === "match" && barred.match) return "This server has no quick match for guests.";
  return opponent === "bot" && barred.bot ? "The computer plays only games of two." : "";
}

/**
 * The body of the request that starts the game, apart from the player's name.
 * @param {Wishes} wishes
 */
export function settings(wishes) {
  const { preset, rows, cols, k, players, gravity, opponent, pace } = wishes;
  const barred = obstacles(wishes);
  const [minutes, seconds] = wishes.clock.split("+").map(Number);
  const opening = wishes.swap2 && !barred.swap2 ? "swap2" : undefined;
  const common = {
    rules: {
      ...(preset ? { preset } : { rows, cols, k, players, gravity }),
      misere: wishes.misere && !barred.misere,
    },
    clock:
      minutes && !barred.clock
        ? { initial_ms: minutes * 60_000, increment_ms: seconds * 1000 }
        : undefined,
    opening,
  };
  const bot = { player: opponentOf(Number(wishes.seat)), level: Number(wishes.level) };
  /** @type {Record<string, object>} */
  const byOpponent = {
    here: common,
    // An open game unless Swap2 needs seats, so that even a game-ending move can be taken back.
    bot: { ...common, bot, access: opening && "seats" },
    friend: {
      ...common,
      move_ms: pace ? 1000 * Number(pace) : undefined,
      access: "seats",
      code: true,
      play_as: Number(wishes.seat),
    },
    match: common,
  };
  return byOpponent[opponent];
}
