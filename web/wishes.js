// The new-game form's values, their validation, and the request that is built from them.

import { OPENINGS, openingsFor } from "./openings.js";
import { PRESETS } from "./presets.js";
import { look, opponentOf } from "./rules.js";
import { load, save } from "./storage.js";
/** @import { Rules } from "./client.js" */
/** @import { Terms } from "./words/terms.js" */

export const DEFAULTS = {
  preset: "connect-four",
  rows: 6,
  cols: 6,
  k: 4,
  players: 2,
  gravity: false,
  opponent: "here",
  misere: false,
  passes: false,
  opening: "",
  clock: "",
  // Strangers meet only if their clocks are the same, so a quick match has fewer to choose from.
  speed: "3+2",
  rated: false,
  pace: "",
  level: "3",
  seat: "1",
};
/** @typedef {typeof DEFAULTS} Wishes */

/** How long someone waits for a first move, in a game with a clock. */
const FIRST_MOVE_MS = 120_000;

/**
 * The last choices, but not misère: a player who has forgotten it would lose by making a line.
 * @returns {Wishes}
 */
export const loadWishes = () => ({ ...DEFAULTS, ...load("wishes"), misere: false });

/** @param {Wishes} wishes */
export const saveWishes = (wishes) => save("wishes", wishes);

/** @param {string} text Minutes and seconds, such as `5+3`, or nothing. */
export function clockOf(text) {
  const [minutes, seconds] = text.split("+").map(Number);
  return minutes ? { initial_ms: minutes * 60_000, increment_ms: seconds * 1000 } : undefined;
}

/**
 * Fills a list with the openings that suit the rules, and hides it if none does.
 * @param {HTMLSelectElement} select
 * @param {Rules | null} rules Null for a game that can have none.
 * @param {string} wanted
 */
export function showOpenings(select, rules, wanted) {
  const options = (rules ? openingsFor(rules) : []).map(
    (rule) => new Option(OPENINGS[rule].title, rule, false, rule === wanted),
  );
  select.replaceChildren(new Option("None", ""), ...options);
  select.closest("label")?.toggleAttribute("hidden", options.length === 0);
}

/**
 * The rules, apart from misère and passes.
 * @param {Wishes} wishes
 * @returns {Rules}
 */
const baseRules = ({ preset, rows, cols, k, players, gravity }) =>
  PRESETS[preset]?.rules ?? { ...PRESETS.gomoku.rules, rows, cols, k, players, gravity };

/**
 * The rules for which an opening may be chosen, if one may. It needs seats, and strangers share few choices.
 * @param {Wishes} wishes
 */
export const openingRules = (wishes) =>
  wishes.opponent === "here" || wishes.opponent === "match" ? null : baseRules(wishes);

/**
 * Passes are offered only in Gomoku and its kin, where players expect them.
 * @param {Wishes} wishes
 */
export function mayPass(wishes) {
  const rules = baseRules(wishes);
  const isKin = look(rules) === "stones" && rules.turns === "alternate" && rules.players === 2;
  return isKin && wishes.opponent !== "match";
}

/**
 * For each option, why the other choices rule it out, or false.
 * @param {Wishes} wishes
 * @param {boolean} [allowsGuests]
 * @returns {Record<"misere" | "clock" | "bot" | "match", string | false>}
 */
export function obstacles(wishes, allowsGuests = true) {
  const crowd = baseRules(wishes).players > 2 && "Only for two players";
  return {
    bot: crowd,
    match: (!allowsGuests && "Not on this server") || (!wishes.preset && "Not with your own rules"),
    clock: crowd,
    misere: crowd || (wishes.preset === "renju" && "Not in Renju"),
  };
}

/**
 * The error that keeps the form from starting a game, if there is one.
 * @param {Wishes} wishes
 * @param {boolean} allowsGuests
 */
export function flaw(wishes, allowsGuests) {
  const { opponent } = wishes;
  const { rows, cols, k, players } = wishes.preset ? baseRules(wishes) : wishes;
  /** @type {(number: number | null, least: number, most: number) => number is number} */
  const isWithin = (number, least, most) =>
    number !== null && Number.isInteger(number) && least <= number && number <= most;
  if (!isWithin(rows, 1, 32) || !isWithin(cols, 1, 32))
    return "A board has 1 to 32 rows and columns.";
  if (!isWithin(players, 2, 16)) return "A game has 2 to 16 players.";
  if (!isWithin(k, 2, Infinity)) return "A line needs at least 2 in a row.";
  if (k > Math.max(rows, cols)) return `${k} in a row does not fit on ${rows}×${cols}.`;
  if ((k - 1) * players >= rows * cols)
    return `With ${players} players, ${rows}×${cols} fills up before anyone has ${k} pieces.`;
  if (opponent === "match" && !allowsGuests) return "This server has no quick match for guests.";
  if (opponent === "match" && !wishes.preset) return "A quick match needs one of the named games.";
  if (opponent === "challenge" && players > 2) return "A challenge is for two players.";
  return opponent === "bot" && players > 2 ? "The computer plays only games of two." : "";
}

/**
 * The terms of the game that would start. Options that are hidden or ruled out have no effect.
 * @param {Wishes} wishes
 * @returns {Terms}
 */
export function termsOf(wishes) {
  const { opponent, pace } = wishes;
  const [rules, barred, forOpening] = [baseRules(wishes), obstacles(wishes), openingRules(wishes)];
  if (opponent === "match") return { rules, clock: clockOf(wishes.speed), rated: wishes.rated };
  const isRemote = opponent === "friend" || opponent === "challenge";
  return {
    rules: {
      ...rules,
      misere: wishes.misere && !barred.misere,
      passes: wishes.passes && mayPass(wishes),
    },
    clock: barred.clock ? undefined : clockOf(wishes.clock),
    move_ms: isRemote && pace ? 1000 * Number(pace) : undefined,
    opening: forOpening
      ? openingsFor(forOpening).find((rule) => rule === wishes.opening)
      : undefined,
  };
}

/**
 * The body of the request that starts the game, apart from the player's name.
 * @param {Wishes} wishes
 */
export function settings(wishes) {
  const terms = termsOf(wishes);
  const seat = Number(wishes.seat);
  const remote = {
    ...terms,
    access: "seats",
    play_as: seat,
    // A clock starts with the first move, so without this limit a player could wait for ever.
    first_move_ms: terms.clock && Math.min(terms.clock.initial_ms, FIRST_MOVE_MS),
  };
  const bot = { player: opponentOf(seat), level: Number(wishes.level) };
  /** @type {Record<string, object>} */
  const byOpponent = {
    here: terms,
    // An open game unless an opening needs seats, so that even a game-ending move can be taken back.
    bot: { ...terms, bot, access: terms.opening && "seats" },
    friend: { ...remote, code: true },
    challenge: remote,
    match: terms,
  };
  return byOpponent[wishes.opponent];
}
