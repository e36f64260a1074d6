// The prompts and buttons of the live-game screen, derived from the table's state.

import { colourAfter } from "/client.js";
import { isSearchable, openingUnderWay } from "./rules.js";
import { enterRematch, invitationTo, isLastMatch } from "./seats.js";
import { NEEDS_AN_APP, REFUSALS, colourOf, moveName, nameOf } from "./words.js";
/** @import { Choice, Game, Offer } from "./client.js" */
/** @import { Button } from "./panel.js" */
/** @import { Table } from "./table.js" */

/** @typedef {{ text: string, buttons: Button[], asksName?: boolean }} Question */

const OFFERS = { undo: "a takeback", draw: "a draw", rematch: "a rematch" };

/**
 * The most urgent prompt, since only one is shown at a time.
 * @param {Table} table
 * @param {Game} game
 * @returns {Question | null}
 */
export function question(table, game) {
  if (table.isWatching) return invitation(table, game);
  const offer = /** @type {Offer[]} */ (Object.keys(OFFERS)).find(
    (offer) => game.offers[offer].length,
  );
  const isOwn = offer && table.me && game.offers[offer].includes(table.me);
  if (table.isResigning && !game.game_over) return resignation(table, game);
  // An offer comes before confirming a move, which would decline it before the player saw it.
  if (offer && !isOwn) return answer(table, game, offer);
  if (table.moment.aim) return confirmation(table, game, table.moment.aim);
  if (game.opening?.choices && !game.game_over && game.next === table.me)
    return choice(table, game);
  return offer ? withdrawal(table, offer) : hosting(table, game);
}

/** @type {(table: Table, game: Game) => Question | null} */
function invitation(table, game) {
  if (!table.invite || !game.open_seats || game.game_over) return null;
  return {
    text: "",
    asksName: true,
    buttons: [{ label: "Take a seat", isPrimary: true, press: () => table.takeSeat(game.id) }],
  };
}

/** @type {(table: Table, game: Game) => Question | null} */
function hosting(table, game) {
  const [link, code] = [inviteLink(game), invitationTo(game.id)?.code];
  if (!link || game.game_over) return null;
  const press = () => share(table, link);
  const text = code ? `Code ${code.slice(0, 3)} ${code.slice(3)}` : "Invite a friend";
  return { text, buttons: [{ label: "Copy the invite link", isPrimary: true, press }] };
}

/** @type {(table: Table, game: Game) => Question} */
function resignation(table, game) {
  /** @type {(label: string, player?: number) => Button} */
  const resign = (label, player) => ({
    label,
    press: () => table.act(() => table.live.resign(player)),
  });
  const ways = table.me
    ? [resign("Yes, resign", table.me)]
    : [1, 2].map((player) => resign(`${nameOf(game, player)} resigns`, player));
  return {
    text: table.me ? "Resign?" : "",
    buttons: [...ways, { label: "Play on", press: () => table.update({ isResigning: false }) }],
  };
}

/** @type {(table: Table, game: Game, aim: number[]) => Question} */
function confirmation(table, game, aim) {
  const button = {
    label: `Play ${moveName(game.rules, aim)}`,
    isPrimary: true,
    press: () => table.play(aim),
  };
  return { text: "", buttons: [button] };
}

/** @type {(table: Table, game: Game) => Question} */
function choice(table, game) {
  /** @type {Record<Choice, string>} */
  const labels = {
    black: colourOf(game.rules, 1),
    white: colourOf(game.rules, 2),
    place_two: "Place two more",
    offer_ten: "Offer ten fifth moves",
  };
  const buttons = (game.opening?.choices ?? []).map((choice) => ({
    label: labels[choice],
    // It leads to a step that the page cannot take, with the clock running.
    obstacle: choice === "offer_ten" && NEEDS_AN_APP,
    press: () => table.act(() => table.live.choose(choice)),
  }));
  return { text: "", buttons };
}

/** @type {(table: Table, offer: Offer, label: string) => Button} */
const decline = (table, offer, label) => ({
  label,
  press: () => table.act(() => table.live.decline(offer)),
});

/** @type {(table: Table, offer: Offer) => Question} */
function withdrawal(table, offer) {
  return { text: `You asked for ${OFFERS[offer]}.`, buttons: [decline(table, offer, "Withdraw")] };
}

/** @type {(table: Table, game: Game, offer: Offer) => Question} */
function answer(table, game, offer) {
  const askers = game.offers[offer];
  // On a shared device, each player who has not asked answers in turn.
  let player = 1;
  while (askers.includes(player)) player++;
  const accept = () =>
    table.act(() => table.live.offer(offer, table.isShared ? player : undefined));
  return {
    text:
      askers.length > 1
        ? `${askers.length} players want ${OFFERS[offer]}.`
        : `${nameOf(game, askers[0])} wants ${OFFERS[offer]}.`,
    buttons: [
      {
        label: table.isShared ? `${nameOf(game, player)} accepts` : "Accept",
        isPrimary: true,
        press: accept,
      },
      decline(table, offer, "Decline"),
    ],
  };
}

/**
 * The row of actions under the board.
 * @param {Table} table
 * @param {Game} game
 * @returns {Button[]}
 */
export function actions(table, game) {
  const offered = game.game_over
    ? afterwards(table, game)
    : table.isWatching
      ? []
      : inPlay(table, game);
  return offered.filter((button) => button !== false);
}

/** @type {(table: Table, game: Game) => (Button | false)[]} */
function inPlay(table, game) {
  const { live, me } = table;
  const abort = { label: "Call off", press: () => table.act(live.abort) };
  if (game.open_seats) return [abort];
  const offerer = me ?? game.next ?? 1;
  const draw = {
    label: table.isShared ? `Draw for ${nameOf(game, offerer)}` : "Offer a draw",
    obstacle: game.offers.draw.includes(offerer) && "That draw is already on offer.",
    press: () => table.act(() => live.offer("draw", table.isShared ? offerer : undefined)),
  };
  const hint = {
    label: "Hint",
    obstacle: table.obstacle || (table.moment.hint === "thinking" && "A hint is on its way."),
    press: () => table.askForHint(game),
  };
  const resign = { label: "Resign", press: () => table.update({ isResigning: true, notice: "" }) };
  const pass = { label: "Pass", obstacle: table.obstacle, press: () => table.act(live.pass) };
  const opening = openingUnderWay(game);
  // A hint knows nothing of an opening's zones and offers.
  const isHintable = isSearchable(game.rules) && (!opening || opening.rule === "swap2");
  return [
    // Hints are for practice, so a game against another seat has none.
    (game.access === "open" || game.bot !== null) && isHintable && hint,
    game.rules.passes === true && !opening && pass,
    !game.official && takeBack(table, game),
    !game.bot && draw,
    game.abortable ? abort : game.rules.players === 2 && resign,
  ];
}

/** @type {(table: Table, game: Game) => (Button | false)[]} */
function afterwards(table, game) {
  const { rematch: next } = game;
  const review = { label: "Review", press: () => (location.hash = `review=${game.id}`) };
  const isEndedByMove = [
    "line",
    "full_board",
    "dead_position",
    "forbidden_move",
    "passes",
  ].includes(game.end ?? "");
  const wasUnmatched = game.end === "aborted" && isLastMatch(game.id);
  const mayAskAgain =
    game.access === "seats" &&
    !game.official &&
    table.me !== null &&
    !game.open_seats &&
    !wasUnmatched &&
    !next &&
    !game.offers.rematch.length;
  return [
    game.access === "open" && isEndedByMove && takeBack(table, game),
    game.move_count > 0 && review,
    game.access === "open" && {
      label: "Play again",
      isPrimary: true,
      press: () => table.playAgain(game),
    },
    mayAskAgain && {
      label: "Rematch",
      isPrimary: true,
      press: () => table.act(() => table.live.offer("rematch")),
    },
    next !== null && {
      label: "Go to the rematch",
      isPrimary: true,
      press: () => enterRematch(game, next, table.namedSeat),
    },
    wasUnmatched && { label: "Look again", isPrimary: true, press: () => table.matchAgain(game) },
  ];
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
    (!recent.some((ply) => ply >= game.fixed_stones && isOwn(ply)) && REFUSALS.nothing_to_undo) ||
    (table.live.sending.length > 0 && "Your last action is still on its way.") ||
    (game.offers.undo.length > 0 && "A takeback has already been asked for.");
  return { label: "Take back", obstacle, press: () => table.act(() => table.live.offer("undo")) };
}

/** Secrets go in the fragment, which a browser sends to no server. */
export const watchLink = (/** @type {Game} */ game) => `${location.origin}/#game=${game.id}`;

/** The link for a friend, if this browser is the host's and a seat is free. */
export function inviteLink(/** @type {Game} */ game) {
  const invite = game.open_seats > 0 && invitationTo(game.id)?.invite;
  return invite && `${watchLink(game)}&invite=${invite}`;
}

/**
 * @param {Table} table
 * @param {string} link
 */
async function share(table, link) {
  try {
    await navigator.clipboard.writeText(link);
    table.update({ notice: "The link is copied. Send it to your friend." });
  } catch {
    // The clipboard exists only on https and localhost, and can be forbidden.
    prompt("Copy this link", link);
  }
}
