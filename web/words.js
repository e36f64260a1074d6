// The text that players read about a game.

import { Refusal } from "/client.js";
import { look, openingUnderWay, opponentOf } from "./rules.js";
/** @import { Analysis, End, Game, LiveGame, PointOrPass, Rules, Verdict } from "./client.js" */

const COLOURS = { marks: ["X", "O"], discs: ["Red", "Yellow"], stones: ["Black", "White"] };

/**
 * @param {Rules} rules
 * @param {number} player
 */
export const colourOf = (rules, player) =>
  rules.players > 2 ? `Player ${player}` : COLOURS[look(rules)][player - 1];

/**
 * What to call a player in a sentence. Unicode isolates keep a right-to-left name from reordering it.
 * @param {{ rules: Rules } & Partial<Game>} game
 * @param {number} player
 */
export function nameOf(game, player) {
  if (player === game.bot?.player) return "The computer";
  const name = givenName(game, player);
  return name ? `\u2068${name}\u2069` : colourOf(game.rules, player);
}

/**
 * @param {Partial<Game>} game
 * @param {number} player
 */
export const givenName = ({ players }, player) =>
  players?.find((seat) => seat.player === player)?.name?.replace(/\p{Bidi_Control}/gu, "") ?? "";

/**
 * @param {number} col
 * @returns {string}
 */
export const columnName = (col) =>
  (col < 26 ? "" : columnName(Math.floor(col / 26) - 1)) + String.fromCharCode(65 + (col % 26));

/**
 * As Gomoku players write it: the column's letter, and the row counted from the bottom.
 * @param {Rules} rules
 * @param {number[]} point
 */
export const pointName = (rules, [row, col]) => `${columnName(col)}${(rules.rows ?? 0) - row}`;

/**
 * @param {Rules} rules
 * @param {PointOrPass} point
 */
export const moveName = (rules, point) =>
  point === "pass" ? "a pass" : rules.gravity ? `column ${point[1] + 1}` : pointName(rules, point);

/** @param {number} milliseconds */
export function describeTime(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {Rules} rules */
export function describeGame({ rows, cols, k, gravity, win, turns }) {
  /** @type {Record<string, string>} */
  const names = {
    "3 3 3 false at_least alternate": "Tic-tac-toe",
    "6 7 4 true at_least alternate": "Connect Four",
    "15 15 5 false at_least alternate": "Gomoku",
    "15 15 5 false exact alternate": "Standard Gomoku",
    "15 15 5 false renju alternate": "Renju",
    "15 15 5 false caro alternate": "Caro",
    "19 19 6 false at_least connect6": "Connect6",
  };
  return names[[rows, cols, k, gravity, win, turns].join(" ")] ?? `${k} in a row`;
}

/** @param {Rules} rules */
export function describeRules(rules) {
  const length = rules.win === "exact" || rules.win === "caro" ? `Exactly ${rules.k}` : rules.k;
  const notes = [
    `${length} in a row on ${rules.rows}×${rules.cols}${rules.gravity ? ", with gravity" : ""}.`,
    rules.win === "renju" && "Renju: Black needs exactly five, and loses on a point marked ×.",
    rules.win.startsWith("caro") && "A line blocked at both ends does not count.",
    rules.turns === "connect6" && "Two stones a turn, after the first.",
    rules.passes && "A player may pass, and two passes in a row draw.",
    rules.misere && "Whoever makes a line loses.",
  ];
  return notes.filter(Boolean).join(" ");
}

/**
 * The result of a game that is over, and its cause.
 * @param {Pick<Verdict, "winner" | "end"> & { rules: Rules } & Partial<Game>} game
 * @param {number | null} [me]
 * @returns {[string, string]}
 */
export function describeResult(game, me) {
  const { winner, end, rules, ended_by } = game;
  /** @param {number} player */
  const subject = (player) => (player === me ? "You" : nameOf(game, player));
  const loser = subject(ended_by ?? opponentOf(winner ?? 1));
  const foul = game.forbidden?.replace("_", " ") ?? "move";
  /** @type {Record<End, string>} */
  const causes = {
    line: rules.misere ? `${loser} made a line, which loses in this game.` : `${rules.k} in a row.`,
    full_board: "The board is full.",
    dead_position: "Nobody can make a line any more.",
    forbidden_move: `${loser} played a forbidden ${foul}.`,
    resignation: `${loser} resigned.`,
    timeout: winner ? `${loser} ran out of time.` : "Time ran out when nobody could win.",
    agreement: "It was agreed.",
    passes: "Both players passed.",
    adjudication: "The organiser decided it.",
    aborted: game.open_seats
      ? "It ended before every seat was taken."
      : ended_by
        ? `${loser} did not play on.`
        : "",
  };
  const outcome = winner ? `${subject(winner)} ${winner === me ? "win" : "wins"}` : "Draw";
  return [end === "aborted" ? "Called off" : outcome, end ? causes[end] : ""];
}

/**
 * Whose turn it is, and what they are to do.
 * @param {Game} game
 * @param {number | null} me
 */
export function describeTurn(game, me) {
  if (game.open_seats)
    return `Waiting for ${game.open_seats === 1 ? "a player" : `${game.open_seats} players`}`;
  if (!game.next && !game.opening) return "Anyone may move";
  if (!game.next)
    return `Waiting for the ${game.opening?.rule === "swap2" ? "choice of colour" : "next step"}`;
  if (game.next === game.bot?.player) return "The computer is thinking…";
  const [isMine, name] = [game.next === me, nameOf(game, game.next)];
  const step = game.opening?.step ?? "done";
  if (step.startsWith("choose"))
    return isMine ? "Choose your colour" : `${name} is choosing a colour`;
  if (step === "done") return isMine ? "Your move" : `${name} to move`;
  const { count, stones_left: left } = game.opening ?? {};
  if (step === "declare") return `${isMine ? "Declare" : `${name} declares`} how many fifth moves`;
  if (step === "offer")
    return `${isMine ? "Offer" : `${name} offers`} ${count} fifth ${count === 1 ? "move" : "moves"}`;
  if (step === "pick") return `${isMine ? "Pick" : `${name} picks`} the fifth move`;
  return `${isMine ? "Place" : `${name} places`} ${left} opening ${left === 1 ? "stone" : "stones"}`;
}

/**
 * Where the opening allows the next stone, unless that is anywhere.
 * @param {Game} game
 */
export function describeZone(game) {
  const { zone, offers } = openingUnderWay(game) ?? {};
  if (offers) return `On offer: ${offers.map((point) => pointName(game.rules, point)).join(", ")}.`;
  if (!zone) return "";
  if (zone.max === 0) return "The stone goes at the centre.";
  if (zone.max)
    return `The stone goes in the central ${2 * zone.max + 1}×${2 * zone.max + 1} square.`;
  return zone.min
    ? `The stone goes outside the central ${2 * zone.min - 1}×${2 * zone.min - 1} square.`
    : "";
}

/**
 * What has happened between two states of a game, if the board does not show it.
 * @param {Game} before
 * @param {Game} after
 * @param {number | null} me
 */
export function describeChange(before, after, me) {
  if (after.version < before.version) return "The server has gone back to an earlier position.";
  if (after.move_count < before.move_count) return "The move was taken back.";
  if (me && before.opening?.step !== "done" && after.opening?.step === "done")
    return `You play ${colourOf(after.rules, me)}.`;
  const isOff = (/** @type {keyof Game["offers"]} */ offer) =>
    before.offers[offer].length > 0 && after.offers[offer].length === 0;
  if (isOff("rematch") && !after.rematch) return "The offer of a rematch is off.";
  if (after.game_over) return "";
  const hasPassed = after.move_count > before.move_count && !after.last_move;
  const passer = hasPassed && after.next && opponentOf(after.next);
  if (passer) return `${passer === me ? "You" : nameOf(after, passer)} passed.`;
  if (isOff("draw")) return "No draw: the game goes on.";
  return isOff("undo") ? "No takeback: the move stands." : "";
}

/**
 * @param {Rules} rules
 * @param {Analysis} analysis
 */
export function describeHint(rules, { value, plies, best, score }) {
  const moves = Math.ceil((plies ?? 0) / 2);
  const when =
    plies && rules.turns === "alternate" ? ` in ${moves} ${moves === 1 ? "move" : "moves"}` : "";
  const outlook = {
    win: `It wins${when}.`,
    draw: "With best play it is a draw.",
    loss: `Against best play, the game is lost${when}.`,
    unknown: `Your chances are about ${Math.round(100 * score)}%.`,
  };
  return `Try ${moveName(rules, best)}. ${outlook[value]}`;
}

export const NEEDS_AN_APP = "This page cannot declare or offer fifth moves. Use another client.";

/** @type {Record<string, string>} */
export const REFUSALS = {
  cell_occupied: "That point is taken.",
  column_full: "That column is full.",
  not_your_turn: "It is not your turn.",
  not_your_seat: "You are watching this game.",
  game_over: "The game is over.",
  waiting_for_players: "The game has not started yet.",
  stale_version: "The game had moved on. Have another look.",
  wrong_step: "A colour must be chosen first.",
  outside_zone: "The opening does not allow a stone there.",
  invalid_offer: "The fifth moves must be free points, and no two may be symmetrical.",
  official_game: "That is not allowed in an official game.",
  nothing_to_undo: "You have no move that can be taken back.",
  game_in_play: "It is too late to call the game off.",
  game_full: "This game is full, so you are watching.",
  invalid_invite: "This invitation is not valid. Ask for it again.",
  not_found: "There is no such game. It may have expired.",
  move_limit: "That is more than this game allows.",
  search_limit: "That is too tangled to judge. Try another move.",
  unsupported: "That is not possible in this kind of game.",
};

/** @type {Record<string, string>} Refusals that any route can give, and that mean the same on each. */
const BARS = {
  unauthorized: "This server does not let you do that.",
  too_large: "That is too large.",
};

/** @param {number} wait */
function describeRateLimit(wait) {
  const minutes = Math.ceil(wait / 60_000);
  return `That was too many tries. Wait ${minutes > 1 ? `${minutes} minutes` : "a minute"}.`;
}

/** @param {LiveGame} live */
export const describeOffline = ({ refusal }) =>
  `The server ${refusal?.code === "rate_limited" ? "asks us to wait" : "cannot be reached"}. Still trying.`;

/**
 * @param {unknown} error
 * @param {Record<string, string>} [words] The caller's own messages, by problem code. `other` is the fallback.
 */
export function describeFailure(error, words = {}) {
  if (!(error instanceof Refusal)) return "The server cannot be reached. Try again in a moment.";
  const { code, wait } = error;
  if (code === "rate_limited") return words[code] ?? describeRateLimit(wait);
  return words[code] ?? BARS[code] ?? words.other ?? REFUSALS[code] ?? "That did not work.";
}
