// The bar above the board, where others' offers and the opening's choices appear. It has a place of its
// own, so that nothing there is ever under a finger that was about to play.

import { linkTo } from "../address.js";
import { copy } from "../buttons.js";
import { invitationTo, join } from "../seats.js";
import { guest, named, signedIn } from "../server.js";
import { colourOf, moveNames, nameOf } from "../words/names.js";
/** @import { Button } from "../buttons.js" */
/** @import { Choice, Game, Offer } from "../client.js" */
/** @import { Table } from "./table.js" */

/** @typedef {{ text: string, buttons: Button[], asksName?: boolean }} Question */

/** @type {Offer[]} */
const OFFERS = ["undo", "draw", "rematch"];

/**
 * The most urgent question, since only one is shown at a time.
 * @param {Table} table
 * @param {Game} game
 * @returns {Question | null}
 */
export function question(table, game) {
  if (table.isWatching) return invitation(table, game);
  const offer = OFFERS.find((offer) => game.offers[offer].length);
  const isOwn = offer && table.me && game.offers[offer].includes(table.me);
  if (offer && !isOwn) return answer(table, game, offer);
  return (
    openingStep(table, game) ??
    absence(table, game) ??
    (offer ? withdrawal(table, game, offer) : hosting(table, game))
  );
}

/** Whether the game is a challenge to this browser's player. */
export const isChallenged = (/** @type {Game} */ game) =>
  game.open_seats > 0 && Boolean(game.challenge) && game.challenge === guest()?.user;

/** The secret for a friend, if this browser is the host's and a seat is free. */
export const inviteTo = (/** @type {Game} */ game) =>
  game.open_seats && !game.game_over ? invitationTo(game.id)?.invite : undefined;

/** @type {(table: Table, game: Game) => Question | null} */
function invitation(table, game) {
  const { id, open_seats, game_over } = game;
  const { way } = table;
  if (!open_seats || game_over) return null;
  const accept = async () => (await signedIn()).accept(id, named());
  const decline = async () => (await signedIn()).decline(id);
  const buttons = isChallenged(game)
    ? [
        { label: "Accept", isPrimary: true, press: () => table.enter(accept) },
        { label: "Decline", isFinal: true, press: () => table.act(decline) },
      ]
    : way && [
        { label: "Take a seat", isPrimary: true, press: () => table.enter(() => join(id, way)) },
      ];
  return buttons && { text: "", asksName: true, buttons };
}

/** @type {(table: Table, game: Game) => Question | null} */
function hosting(table, game) {
  const [invite, code] = [inviteTo(game), invitationTo(game.id)?.code];
  if (!invite) return null;
  const press = async () =>
    (await copy(linkTo({ game: game.id, invite }))) &&
    table.update({ notice: "The link is copied. Send it to your friend." });
  const text = code ? `Code ${code.slice(0, 3)} ${code.slice(3)}` : "Invite a friend";
  return { text, buttons: [{ label: "Copy the invite link", isPrimary: true, press }] };
}

/** @type {(table: Table, game: Game) => Question | null} */
function openingStep(table, { game_over, open_seats, next, opening, rules }) {
  if (game_over || open_seats || next !== table.me || table.live.sending.length) return null;
  const declare = () => table.update({ asking: "declare" });
  if (opening?.step === "declare")
    return { text: "", buttons: [{ label: "Declare a number", isPrimary: true, press: declare }] };
  /** @type {Record<Choice, string>} */
  const labels = {
    black: colourOf(rules, 1),
    white: colourOf(rules, 2),
    place_two: "Place two more",
    offer_ten: "Offer ten fifth moves",
  };
  const buttons = opening?.choices?.map((choice) => ({
    label: labels[choice],
    isFinal: true,
    press: () => table.send(() => table.live.choose(choice)),
  }));
  return buttons ? { text: "", buttons } : null;
}

/** @type {(table: Table, game: Game) => Question | null} */
function absence(table, game) {
  const { company, live, me } = table;
  const player = company.absentee(game, me);
  if (!player) return null;
  const text = `${nameOf(game, player)} is away.`;
  if (!company.isAtStake(game, player))
    return game.offers.draw.length ? null : { text, buttons: [] };
  if (!company.isLongGone(player))
    return { text: `${text} After 30 seconds you can claim the game.`, buttons: [] };
  const press = () => table.send(live.claim);
  return { text, buttons: [{ label: "Claim the game", isPrimary: true, isFinal: true, press }] };
}

/** @type {(table: Table, game: Game, offer: Offer) => string} */
function wish({ disputed }, { rules }, offer) {
  if (offer !== "undo") return `a ${offer}`;
  return disputed.length ? `to take back ${moveNames(rules, disputed)}` : "a takeback";
}

/** @type {(table: Table, offer: Offer, label: string) => Button} */
const decline = (table, offer, label) => ({
  label,
  press: () => table.send(() => table.live.decline(offer)),
});

/** @type {(table: Table, game: Game, offer: Offer) => Question} */
const withdrawal = (table, game, offer) => ({
  text: `You want ${wish(table, game, offer)}.`,
  buttons: [decline(table, offer, "Withdraw")],
});

/** @type {(table: Table, game: Game, offer: Offer) => Question} */
function answer(table, game, offer) {
  const askers = game.offers[offer];
  // On a shared device, each player who has not asked answers in turn.
  let player = 1;
  while (askers.includes(player)) player++;
  const who =
    askers.length > 1 ? `${askers.length} players want` : `${nameOf(game, askers[0])} wants`;
  // Labels differ, so that a draw never takes over the button of a takeback.
  const label = offer === "undo" ? "Allow" : "Accept";
  return {
    text: `${who} ${wish(table, game, offer)}.`,
    buttons: [
      {
        label: table.isShared ? `${nameOf(game, player)} accepts` : label,
        isPrimary: true,
        isFinal: true,
        press: () => table.send(() => table.live.offer(offer, table.isShared ? player : undefined)),
      },
      decline(table, offer, "Decline"),
    ],
  };
}
