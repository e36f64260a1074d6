// The buttons under the board.

import { colourAfter } from "/client.js";
import { goTo } from "../address.js";
import { openingUnderWay } from "../openings.js";
import { isEndedByMove, isSearchable, opponentOf } from "../rules.js";
import { enterRematch, findMatch } from "../seats.js";
import { anonymous } from "../server.js";
import { REFUSALS } from "../words/failures.js";
import { moveName, nameOf } from "../words/names.js";
/** @import { Button } from "../buttons.js" */
/** @import { Game } from "../client.js" */
/** @import { Asking, Table } from "./table.js" */

/** @typedef {(table: Table, game: Game) => (Button | false)[]} Row */

/** @type {(table: Table, label: string, asking: Asking) => Button} */
const opener = (table, label, asking) => ({
  label,
  press: () => table.update({ asking, notice: "" }),
});

/**
 * The button that sends what the player has marked on the board.
 * @type {Row}
 */
export function confirmation(table, { rules, opening }) {
  const { aim, fifths = [] } = table.moment;
  const offer = {
    label: fifths.length === 1 ? "Offer it" : "Offer them",
    isPrimary: true,
    press: () => table.send(() => table.live.offerFifths(fifths)),
  };
  if (aim) {
    const press = () => table.pick(aim, false);
    return [{ label: `Play ${moveName(rules, aim)}`, isPrimary: true, press }];
  }
  return [fifths.length === opening?.count && !table.live.sending.length && offer];
}

/** @type {Row} */
export function actions(table, game) {
  if (game.game_over) return afterwards(table, game);
  if (table.isWatching) return [toTournament(game)];
  return game.open_seats ? [opener(table, "Call off", "abort")] : inPlay(table, game);
}

/** @type {Row} */
function inPlay(table, game) {
  const { live, me, isShared } = table;
  const offerer = me ?? live.game?.next ?? 1;
  const draw = {
    label: isShared ? `Draw for ${nameOf(game, offerer)}` : "Offer a draw",
    isFinal: !isShared,
    obstacle: game.offers.draw.length > 0 && "A draw is already on offer.",
    press: () => table.send(() => live.offer("draw", isShared ? offerer : undefined)),
  };
  const hint = {
    label: "Hint",
    obstacle: table.obstacle || (table.moment.hint === "thinking" && "Looking for a hint…"),
    press: () => table.askForHint(game),
  };
  const opening = openingUnderWay(game);
  // A hint knows nothing of an opening's zones and offers.
  const isHintable = isSearchable(game.rules) && (!opening || opening.rule === "swap2");
  const quit =
    game.rules.players === 2
      ? opener(table, "Resign", "resign")
      : game.access === "seats" && opener(table, "Leave", "resign");
  return [
    // Hints are for practice, so a game against another seat has none.
    (game.access === "open" || game.bot !== null) && isHintable && hint,
    say(table, game),
    game.rules.passes === true &&
      !opening && { ...opener(table, "Pass", "pass"), obstacle: table.obstacle },
    !game.official && takeBack(table, game),
    !game.bot && draw,
    game.abortable ? opener(table, "Call off", "abort") : quit,
  ];
}

/** @type {Row} */
function afterwards(table, game) {
  const { id, rules, clock, bot, rematch: next } = game;
  const isSeated = game.access === "seats" && table.me !== null;
  const mayAskAgain =
    isSeated && !game.official && !game.open_seats && !next && !game.offers.rematch.length;
  // A game without seats has no rematch, so a new one is made like it. The computer changes sides.
  const playAgain = () =>
    anonymous.create({ rules, clock, bot: bot && { ...bot, player: opponentOf(bot.player) } });
  const playComputer = () => anonymous.create({ rules, clock, bot: {} });
  return [
    game.access === "open" && isEndedByMove(game) && takeBack(table, game),
    say(table, game),
    game.move_count > 0 && { label: "Review", press: () => goTo({ review: id }) },
    isSeated && game.source === "match" && matchAgain(table, game),
    isSeated &&
      game.source === "match" &&
      game.open_seats > 0 &&
      isSearchable(rules) && { label: "Play the computer", press: () => table.enter(playComputer) },
    game.access === "open" && {
      label: "Play again",
      isPrimary: true,
      press: () => table.enter(playAgain),
    },
    mayAskAgain && {
      label: "Rematch",
      isPrimary: true,
      isFinal: true,
      press: () => table.send(() => table.live.offer("rematch")),
    },
    next !== null && {
      label: "Go to the rematch",
      isPrimary: true,
      press: () => enterRematch(game, next, table.namedSeat),
    },
    toTournament(game),
  ];
}

/** @type {(table: Table, game: Game) => Button | false} */
const say = (table, { access, bot, open_seats }) =>
  access === "seats" && table.me !== null && !bot && !open_seats && opener(table, "Say", "say");

/** @type {(game: Game) => Button | false} */
const toTournament = ({ tournament }) =>
  tournament !== undefined && {
    label: "Standings",
    isPrimary: true,
    press: () => goTo({ tournament: tournament.id }),
  };

/** @type {(table: Table, game: Game) => Button} */
function matchAgain(table, { rules, clock, move_ms, first_move_ms, opening, rated, open_seats }) {
  const settings = { rules, clock, move_ms, first_move_ms, opening: opening?.rule, rated };
  return {
    label: open_seats ? "Look again" : "New opponent",
    isPrimary: open_seats > 0,
    isFinal: true,
    press: () => table.enter(() => findMatch(settings)),
  };
}

/** @type {(table: Table, game: Game) => Button} */
function takeBack(table, game) {
  const recent = Array.from(
    { length: 2 * game.rules.players },
    (_, back) => game.move_count - 1 - back,
  );
  const isOwn = (/** @type {number} */ ply) =>
    !table.me || game.rules.turns === "free" || colourAfter(game.rules, ply) === table.me;
  const obstacle =
    (table.live.sending.length > 0 && "Your last action is still on its way.") ||
    (!recent.some((ply) => ply >= game.fixed_stones && isOwn(ply)) && REFUSALS.nothing_to_undo) ||
    (game.offers.undo.length > 0 && "A takeback has already been asked for.");
  return { label: "Take back", obstacle, press: () => table.send(() => table.live.offer("undo")) };
}
