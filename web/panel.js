// The panel around the board: the players, the status, and rows of buttons.

import { piece } from "./board.js";
import { find, make, setText } from "./dom.js";
import { isNewGesture } from "./gestures.js";
import { colourOf, describeTime, givenName } from "./words.js";
/** @import { Game, Rules } from "./client.js" */

/**
 * @typedef {object} Button
 * @property {string} label
 * @property {() => unknown} press
 * @property {boolean} [isPrimary]
 * @property {string | false} [obstacle] Why it cannot be used now.
 */

const LOW_MS = 10_000;
/** A headline of more characters may not fit one line, and is set in two smaller ones. */
const SHORT_HEADLINE = 20;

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
  document.title = `${headline} · inarow`;
}

/**
 * @param {({ rules: Rules, next: number | null } & Partial<Game>) | null} game
 * @param {number | null} [me]
 */
export function showPlayers(game, me) {
  const list = find("#players", HTMLElement);
  list.classList.toggle("many", (game?.rules.players ?? 0) > 2);
  if (!game) return list.replaceChildren();
  const item = (/** @type {number} */ player) => {
    // Among many players there is little room, and the piece has the number.
    const colour = game.rules.players > 2 ? "" : colourOf(game.rules, player);
    const [name, note] =
      player === game.bot?.player
        ? ["Computer", `level ${game.bot.level}`]
        : [givenName(game, player) || colour, player === me ? "(you)" : ""];
    const label = make("div", {}, make("bdi", {}, name), " ", make("small", {}, note));
    return make(
      "li",
      { ariaCurrent: String(player === game.next) },
      piece(game.rules, player),
      label,
      make("time", {}),
    );
  };
  list.replaceChildren(
    ...Array.from({ length: game.rules.players }, (_, index) => item(index + 1)),
  );
}

/**
 * @param {(player: number) => number | null} clockLeft
 * @param {number | null} turnLeft
 */
export function showTimes(clockLeft, turnLeft) {
  /** @type {(element: Element, left: number | null, suffix?: string) => void} */
  const show = (element, left, suffix = "") => {
    element.textContent = left === null ? "" : describeTime(left) + suffix;
    element.classList.toggle("low", left !== null && left <= LOW_MS);
  };
  document
    .querySelectorAll("#players time")
    .forEach((time, index) => show(time, clockLeft(index + 1)));
  show(find("#turn-left", HTMLElement), turnLeft, " left");
}

/**
 * Reuses unchanged buttons, so that neither the focus nor a press under way is lost.
 * @param {string} selector
 * @param {Button[]} buttons
 * @param {(obstacle: string) => void} [explain]
 */
export function showButtons(selector, buttons, explain) {
  const row = find(selector, HTMLElement);
  const old = new Map(
    [...row.querySelectorAll("button")].map((element) => [element.textContent, element]),
  );
  old.forEach(
    (element, label) => buttons.some((button) => button.label === label) || element.remove(),
  );
  buttons.forEach(({ label, press, isPrimary, obstacle }, place) => {
    const element = Object.assign(old.get(label) ?? make("button", {}, label), {
      className: isPrimary ? "primary" : "",
      ariaDisabled: String(Boolean(obstacle)),
      title: obstacle || "",
      onclick: () => isNewGesture() && (obstacle ? explain?.(obstacle) : press()),
    });
    if (row.children[place] !== element) row.insertBefore(element, row.children[place] ?? null);
  });
}
