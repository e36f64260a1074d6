// The panel around the board: the players, their times, the terms and the status.

import { addressOf } from "./address.js";
import { piece } from "./board.js";
import { showButtons } from "./buttons.js";
import { find, make, setText } from "./dom.js";
import { setTitle } from "./news.js";
import { hasColours } from "./openings.js";
import { describeTime, givenName, roleOf } from "./words/names.js";
import { describeRules, describeTerms } from "./words/terms.js";
/** @import { Button } from "./buttons.js" */
/** @import { Game, Rules } from "./client.js" */
/** @import { Terms } from "./words/terms.js" */

/** @typedef {{ rules: Rules, next: number | null } & Partial<Game>} Seating */
/** @typedef {number | "unknown" | null} Time Milliseconds, or null where there is no such time. */

const LOW_MS = 10_000;
/** A headline of more characters may not fit one line, and is set in two smaller ones. */
const SHORT_HEADLINE = 20;

const list = find("#players", HTMLElement);
/** What the list was last built from. It is built again only when that changes, so a press on a name is not lost. */
let builtFrom = "";

/**
 * @param {string} headline
 * @param {string} detail
 * @param {() => void} [dismiss] Closes the detail, if it can be closed.
 */
export function showStatus(headline, detail, dismiss) {
  setText("#status", headline);
  find("#status", HTMLElement).classList.toggle("long", headline.length > SHORT_HEADLINE);
  setText("#detail", detail);
  Object.assign(find("#dismiss", HTMLButtonElement), { hidden: !dismiss, onclick: dismiss });
  setTitle(headline);
}

/** @param {Terms} terms */
export function showTerms(terms) {
  setText("#terms", describeTerms(terms));
  find("#terms", HTMLElement).classList.toggle("misere", terms.rules.misere);
  setText("#rules", describeRules(terms));
}

/**
 * Empties the table, for want of a game to show.
 * @param {string} headline
 * @param {string} detail
 * @param {(Button | false)[]} [actions]
 */
export function showAbsence(headline, detail, actions = []) {
  showStatus(headline, detail);
  builtFrom = "";
  for (const part of ["#players", "#board", "#terms", "#rules", "#turn-left", "#question p"])
    find(part, HTMLElement).replaceChildren();
  for (const row of ["#answers", "#confirm", "#variations"]) showButtons(row, []);
  showButtons("#actions", actions);
}

/**
 * @param {Seating} game
 * @param {object} [options]
 * @param {(player: number) => string} [options.note] The small print under a name.
 * @param {(boolean | null)[] | null} [options.connected]
 * @param {boolean} [options.hasLinks] Whether a user's name leads to their profile.
 */
export function showPlayers(game, { note = () => "", connected, hasLinks = true } = {}) {
  const { rules, players, bot } = game;
  const source = JSON.stringify([rules, players, bot, hasLinks, roleOf(game, 1)]);
  if (source !== builtFrom)
    list.replaceChildren(
      ...Array.from({ length: rules.players }, (_, index) => item(game, index + 1, hasLinks)),
    );
  builtFrom = source;
  list.classList.toggle("many", rules.players > 2);
  list.querySelectorAll("li").forEach((item, index) => {
    item.ariaCurrent = String(index + 1 === game.next);
    item.dataset.connected = String(connected?.[index]);
  });
  list
    .querySelectorAll("small")
    .forEach((small, index) =>
      setText(small, index + 1 === bot?.player ? `level ${bot.level}` : note(index + 1)),
    );
}

/** @type {(game: Seating, player: number, hasLink: boolean) => HTMLElement} */
function item(game, player, hasLink) {
  const given = givenName(game, player);
  // Among many players there is little room, and the piece has the number.
  const role = game.rules.players > 2 ? "" : roleOf(game, player);
  const name = make("bdi", {}, player === game.bot?.player ? "Computer" : given || role);
  const user = game.players?.find((seat) => seat.player === player)?.user;
  const label =
    hasLink && user && name.textContent
      ? make("a", { href: addressOf({ user, name: given }) }, name)
      : make("span", {}, name);
  return make(
    "li",
    {},
    hasColours(game) ? piece(game.rules, player) : make("span", { className: "no-piece" }, "?"),
    make("div", {}, label, " ", make("small", { ariaLive: "polite" })),
    make("time", {}),
  );
}

/**
 * @param {(player: number) => Time} clockLeft
 * @param {Time} turnLeft
 */
export function showTimes(clockLeft, turnLeft) {
  /** @type {(element: Element, left: Time, suffix?: string) => void} */
  const show = (element, left, suffix = "") => {
    const isKnown = typeof left === "number";
    element.textContent = left === null ? "" : (isKnown ? describeTime(left) : "–:––") + suffix;
    element.classList.toggle("low", isKnown && left <= LOW_MS);
  };
  list.querySelectorAll("time").forEach((time, index) => show(time, clockLeft(index + 1)));
  show(find("#turn-left", HTMLElement), turnLeft, " left");
}
