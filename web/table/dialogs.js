// What the table asks before it does something that cannot be undone, and its longer lists of choices.

import { colourOf, nameOf, pointName } from "../words/names.js";
import { PHRASES, foulName } from "../words/play.js";
/** @import { Game, Phrase } from "../client.js" */
/** @import { Dialog } from "../dialog.js" */
/** @import { Asking, Table } from "./table.js" */

/** @typedef {(table: Table, game: Game) => Dialog} Asker */

/**
 * @param {Table} table
 * @param {Game} game
 */
export function dialog(table, game) {
  const { asking } = table;
  /** @type {Record<Asking, Asker>} */
  const askers = { resign, abort, pass, foul, declare, say };
  return asking && (asking === "say" || !game.game_over) ? askers[asking](table, game) : null;
}

/**
 * The warning for a point that loses, or may lose, by Renju's rules.
 * @type {(table: Table, game: Game, point: number[]) => string}
 */
export function foulWarning(table, { rules }, point) {
  const [found, name] = [table.foulAt(point), pointName(rules, point)];
  if (found === "unknown") return `The server has not said whether ${name} is forbidden.`;
  return found ? `${name} is a forbidden ${foulName(found.kind)}, and loses the game.` : "";
}

/** @type {(table: Table, label: string, action: () => Promise<unknown>) => Dialog["buttons"][0]} */
const final = (table, label, action) => ({ label, isFinal: true, press: () => table.send(action) });

/** @type {Asker} */
function resign(table, game) {
  const { live, me } = table;
  const cancel = "Play on";
  if (game.rules.players > 2) {
    const buttons = [final(table, "Yes, leave", live.resign)];
    return { text: "Leave? That calls the game off for everyone.", buttons, cancel };
  }
  if (me)
    return {
      text: "Resign?",
      buttons: [final(table, "Yes, resign", () => live.resign(me))],
      cancel,
    };
  const buttons = [1, 2].map((player) =>
    final(table, `${nameOf(game, player)} resigns`, () => live.resign(player)),
  );
  return { text: "Who resigns?", buttons, cancel };
}

/** @type {Asker} */
const abort = (table, { open_seats }) => ({
  text: open_seats ? "Stop waiting?" : "Call the game off? Nobody wins.",
  buttons: [final(table, "Yes, call it off", table.live.abort)],
  cancel: open_seats ? "Keep waiting" : "Play on",
});

/** @type {Asker} */
const pass = (table, { move_count, last_move }) => ({
  text: move_count && !last_move ? "Pass? A second pass draws the game." : "Pass this turn?",
  buttons: [final(table, "Yes, pass", table.live.pass)],
  cancel: "Play on",
});

/** @type {Asker} */
function foul(table, game) {
  const { aim = [] } = table.moment;
  return {
    text: foulWarning(table, game, aim) || `${pointName(game.rules, aim)} is allowed.`,
    buttons: [{ label: "Play it", isFinal: true, press: () => table.play(aim) }],
    cancel: "Choose another",
  };
}

/** @type {Asker} */
const declare = (table, { opening, rules }) => ({
  text: `How many fifth moves must ${colourOf(rules, 1)} offer?`,
  buttons: Array.from({ length: opening?.max_count ?? 0 }, (_, index) =>
    final(table, String(index + 1), () => table.live.declare(index + 1)),
  ),
});

/** @type {Asker} */
function say(table) {
  const { company, live } = table;
  if (company.isMuted) {
    const unmute = { label: "Turn them on", press: () => (company.isMuted = false) };
    return { text: "Phrases are turned off.", buttons: [unmute] };
  }
  const words = { rate_limited: "Wait a moment before you say more." };
  const buttons = /** @type {Phrase[]} */ (Object.keys(PHRASES)).map((phrase) => ({
    label: PHRASES[phrase],
    press: () => table.act(() => live.say(phrase), words),
  }));
  const mute = { label: "Turn phrases off", press: () => (company.isMuted = true) };
  return { text: "Say", buttons: [...buttons, mute] };
}
