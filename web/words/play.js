// What is due in a game, what has just happened, and how it ended.

import { colourAfter } from "/client.js";
import { hasColours, openingUnderWay } from "../openings.js";
import { opponentOf } from "../rules.js";
import { colourOf, counted, listOf, moveNames, nameOf, pointName } from "./names.js";
/** @import { End, Game, Phrase, Rules, Verdict } from "../client.js" */

/** @type {Record<Phrase, string>} */
export const PHRASES = {
  hello: "Hello!",
  good_luck: "Good luck!",
  nice_move: "Nice move!",
  oops: "Oops!",
  good_game: "Good game!",
  thanks: "Thanks!",
};

/** @param {string | null | undefined} kind */
export const foulName = (kind) => kind?.replace("_", " ") ?? "move";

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
  /** @type {Record<End, string>} */
  const causes = {
    line: rules.misere ? `${loser} made a line, which loses in this game.` : `${rules.k} in a row.`,
    full_board: "The board is full.",
    dead_position: "Nobody can make a line any more.",
    forbidden_move: `${loser} played a forbidden ${foulName(game.forbidden)}.`,
    resignation: `${loser} resigned.`,
    timeout: winner ? `${loser} ${lapse(game)}.` : "Time ran out when nobody could win.",
    agreement: "It was agreed.",
    passes: "Both players passed.",
    adjudication: "The organiser decided it.",
    aborted: game.open_seats ? whyUnseated(game) : ended_by ? `${loser} did not play on.` : "",
  };
  const outcome = winner ? `${subject(winner)} ${winner === me ? "win" : "wins"}` : "Draw";
  return [end === "aborted" ? "Called off" : outcome, end ? causes[end] : ""];
}

/**
 * A claim ends a game as a timeout does, but may leave time on the clock.
 * @param {Partial<Game>} game
 */
const lapse = ({ clock, ended_by }) =>
  ended_by && clock?.remaining_ms[ended_by - 1] ? "did not move in time" : "ran out of time";

/** @param {Partial<Game>} game */
function whyUnseated({ source, ended_by }) {
  if (source === "challenge") return "The challenge was not taken up.";
  if (source === "match" && !ended_by) return "Nobody else asked for this game and clock.";
  return "It ended before every seat was taken.";
}

/**
 * Whose turn it is, and what they are to do.
 * @param {Game} game
 * @param {number | null} me
 */
export function describeTurn(game, me) {
  if (game.open_seats) return describeWait(game);
  if (!game.next && !game.opening) return "Anyone may move";
  if (!game.next) return "Waiting for the next step";
  if (game.next === game.bot?.player) return "The computer is thinking…";
  const [isMine, name] = [game.next === me, nameOf(game, game.next)];
  const { step = "done", count = 0, stones_left = 0 } = game.opening ?? {};
  if (step.startsWith("choose"))
    return isMine ? "Choose your colour" : `${name} is choosing a colour`;
  if (step === "done") return (isMine ? "Your move" : `${name} to move`) + whichStone(game);
  if (step === "declare") return `${isMine ? "Declare" : `${name} declares`} how many fifth moves`;
  if (step === "offer")
    return `${isMine ? "Offer" : `${name} offers`} ${counted(count, "fifth move")}`;
  if (step === "pick") return `${isMine ? "Pick" : `${name} picks`} the fifth move`;
  return `${isMine ? "Place" : `${name} places`} ${counted(stones_left, "opening stone")}`;
}

/** @param {Game} game */
function describeWait({ source, open_seats }) {
  if (source === "match") return "Looking for an opponent";
  if (source === "challenge") return "Waiting for an answer";
  return `Waiting for ${open_seats === 1 ? "a player" : `${open_seats} players`}`;
}

/** @param {Pick<Game, "rules" | "move_count">} game */
export function whichStone({ rules, move_count }) {
  if (rules.turns !== "connect6") return "";
  return move_count ? `: stone ${2 - (move_count % 2)} of 2` : ": one stone";
}

/**
 * What the opening asks for now, unless the headline says it all.
 * @param {Game} game
 */
export function describeStep(game) {
  const { step, zone, offers, count } = openingUnderWay(game) ?? {};
  const [black, white] = [1, 2].map((player) => colourOf(game.rules, player));
  if (offers) return `On offer: ${listOf(offers.map((point) => pointName(game.rules, point)))}.`;
  if (step === "offer") return `${white} will pick one. No two may be mirror images.`;
  if (step === "declare") return `${black} will have to offer that many.`;
  if (count) return `${black} will have to offer ${counted(count, "fifth move")}.`;
  if (!zone) return "";
  const stone = `A stone for ${colourOf(game.rules, colourAfter(game.rules, game.move_count))}`;
  const square = (/** @type {number} */ side) => `the central ${side}×${side} square`;
  if (zone.max === 0) return `${stone} goes at the centre.`;
  if (zone.max) return `${stone} goes in ${square(2 * zone.max + 1)}.`;
  return `${stone} goes ${zone.min ? `outside ${square(2 * zone.min - 1)}` : "anywhere"}.`;
}

/**
 * What time does before everyone has moved.
 * @param {Game} game
 */
export function describeStart({ abortable, deadline, clock }) {
  if (abortable && deadline) return "Without a first move in time, the game is called off.";
  return clock && !clock.running ? "The clocks start with the first move." : "";
}

/**
 * What has happened between two states of a game, if the board does not show it.
 * @param {Game} before
 * @param {Game} after
 * @param {number | null} me
 */
export function describeChange(before, after, me) {
  if (after.version < before.version) return "The server has gone back to an earlier position.";
  if (after.move_count < before.move_count) return describeTakeback(before, after);
  if (me && !hasColours(before) && hasColours(after))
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

/** @type {(before: Game, after: Game) => string} */
function describeTakeback(before, after) {
  const gone = (before.board ?? []).flatMap((cells, row) =>
    cells.flatMap((mark, col) => (mark && !after.board?.[row][col] ? [[row, col]] : [])),
  );
  return `Taken back: ${moveNames(after.rules, gone.length ? gone : ["pass"])}.`;
}
