// The words of the live-game screen, derived from the table's state.

import { myGames, ratingChanges } from "../feed.js";
import { REFUSALS, describeOffline, requestName } from "../words/failures.js";
import { counted, nameOf } from "../words/names.js";
import { describeHint } from "../words/outlook.js";
import { PHRASES, describeResult, describeStart } from "../words/play.js";
import { describeStep, describeTurn } from "../words/play.js";
import { foulWarning } from "./dialogs.js";
import { isChallenged } from "./questions.js";
/** @import { Game } from "../client.js" */
/** @import { Table } from "./table.js" */

/** Whether the game may have changed in ways that this page cannot know. */
export const isInTheDark = (/** @type {Table} */ { live }) =>
  live.connection === "offline" && !live.game?.game_over;

/** @type {(table: Table, game: Game) => string} */
export function headline(table, game) {
  const { live, me } = table;
  if (game.game_over) return describeResult(game, me)[0];
  if (isInTheDark(table) && live.sending.length) return "Not sent yet";
  if (table.isWatching && isChallenged(game))
    return `${nameOf(game, game.players[0]?.player ?? 1)} challenges you`;
  return describeTurn((table.isShared && live.game) || game, me);
}

/**
 * The line under the board. A message to the player comes first, but hides neither a result nor a lost connection.
 * @type {(table: Table, game: Game, message: string) => string}
 */
export function detail(table, game, message) {
  const fact = describeConnection(table) || (game.game_over && describeResult(game, table.me)[1]);
  return [fact, message].filter(Boolean).join(" ") || advice(table, game);
}

/** @param {Table} table */
function describeConnection({ live }) {
  if (live.refusal?.code === "rate_limited") return describeOffline(live);
  if (live.connection !== "offline") return "";
  const [route] = live.sending;
  return `No connection. ${route ? `Still sending the ${requestName(route)}…` : "Reconnecting…"}`;
}

/** @type {(table: Table, game: Game) => string} */
function advice(table, game) {
  const { aim, hint, fifths = [] } = table.moment;
  if ((table.live.sending.length || table.isBusy) && game.next !== game.bot?.player)
    return "Sending…";
  if (game.game_over) return "";
  const warning = aim && foulWarning(table, game, aim);
  if (warning) return warning;
  if (hint) return hint === "thinking" ? "Looking for a hint…" : describeHint(game.rules, hint);
  if (aim) return "Tap it again to play it.";
  if (table.isWatching) return describeWatching(table, game);
  if (game.open_seats)
    return game.source === "match" ? "You will meet whoever asks for this game and clock." : "";
  const lacking = table.colour && game.opening?.step === "offer" && game.opening.count;
  if (lacking && lacking > fifths.length)
    return `Mark ${counted(lacking - fifths.length, "point")}. ${describeStep(game)}`;
  if (game.draw_inevitable) return "Nobody can make a line any more.";
  return describeStep(game) || describeStart(game) || describeRound(game);
}

/** @type {(table: Table, game: Game) => string} */
function describeWatching({ way }, game) {
  if (way || isChallenged(game))
    return game.open_seats ? "You are invited to play." : REFUSALS.game_full;
  const isJoinable = game.open_seats && !game.source;
  return isJoinable ? "To play here, ask for the invite link or code." : REFUSALS.not_your_seat;
}

/**
 * A tournament's next game can replace the last one at once, so its start repeats that result.
 * @param {Game} game
 */
function describeRound({ tournament, move_count }) {
  if (!tournament || move_count > 1) return "";
  const [last] = myGames()
    .filter((game) => game.game_over && game.tournament?.id === tournament.id)
    .sort((a, b) => b.updated_at.localeCompare(a.updated_at));
  const [result, cause] = last ? describeResult(last, last.seat?.player) : [];
  return `Round ${tournament.round}.${result ? ` Your last game: ${result}. ${cause}` : ""}`;
}

/**
 * The small print under a player's name.
 * @type {(table: Table, game: Game, player: number) => string}
 */
export function playerNote({ company, live, me }, game, player) {
  const phrase = company.phrases.get(player);
  if (phrase) return `“${PHRASES[phrase]}”`;
  const rating = game.players.find((seat) => seat.player === player)?.rating;
  const change = player === me ? ratingChanges.get(game.id)?.change : undefined;
  const parts = [
    player === me ? "(you)" : live.connected?.[player - 1] === false && "away",
    rating && Math.round(rating),
    change !== undefined && `${change < 0 ? "−" : "+"}${Math.abs(Math.round(change))}`,
  ];
  return parts.filter(Boolean).join(" ");
}
