// What the screens without a board share: loading with a retry, tables, and lists of games.

import { addressOf } from "./address.js";
import { piece } from "./board.js";
import { showButtons } from "./buttons.js";
import { find, make, setText, showIf } from "./dom.js";
import { hasColours } from "./openings.js";
import { botsOpponent, isInPlay, look } from "./rules.js";
import { seatIn } from "./seats.js";
import { isChallenged } from "./table/questions.js";
import { describeFailure } from "./words/failures.js";
import { counted, describeDate, listOf, nameOf, plainName, userName } from "./words/names.js";
import { describeResult, describeTurn } from "./words/play.js";
import { describeTerms } from "./words/terms.js";
/** @import { Button } from "./buttons.js" */
/** @import { Game } from "./client.js" */

/**
 * The message and buttons under a screen's content.
 * @param {string} message
 * @param {(Button | false)[]} [buttons]
 */
export function showFooting(message, buttons = []) {
  setText("#footing p", message);
  showButtons("#footing .buttons", buttons);
}

/**
 * Draws a request's answer, or offers to try again.
 * @template T
 * @param {() => Promise<T>} request
 * @param {(answer: T) => void} draw
 * @param {AbortSignal} signal Aborts when the player leaves.
 * @returns {Promise<void>}
 */
export async function fill(request, draw, signal) {
  showFooting("Loading…");
  const retry = { label: "Try again", press: () => fill(request, draw, signal) };
  await request().then(
    (answer) => void (signal.aborted || (showFooting(""), draw(answer))),
    (error) => void (signal.aborted || showFooting(describeFailure(error), [retry])),
  );
}

/**
 * Fills a list, and shows its section only if it has items. An unchanged list is left alone, so
 * that neither the focus nor a press under way is lost.
 * @param {string} section A selector. The section holds one list or table.
 * @param {HTMLElement[]} items
 */
export function showItems(section, items) {
  const list = find(`${section} :is(ul, tbody)`, HTMLElement);
  const isSame =
    items.length === list.children.length &&
    items.every((item, index) => item.isEqualNode(list.children[index]));
  if (!isSame) list.replaceChildren(...items);
  showIf(section, items.length);
}

/** @param {(Node | string | number)[]} cells */
export const tableRow = (...cells) =>
  make(
    "tr",
    {},
    ...cells.map((cell) => make("td", {}, typeof cell === "number" ? String(cell) : cell)),
  );

/**
 * A user's name, which leads to their profile.
 * @param {{ user: string | null, name: string | null }} someone
 */
export const userLink = ({ user, name }) =>
  user
    ? make(
        "a",
        { href: addressOf({ user, name: plainName(name) }) },
        make("bdi", {}, userName(name)),
      )
    : make("i", {}, "Deleted");

/**
 * A link that fills its row in a list.
 * @param {{ href: string, title: string, note: string, state: string, icon?: Node }} card
 */
export function card({ href, title, note, state, icon }) {
  const [heading, side] = [make("b", {}), make("span", { className: "state" })];
  setText(heading, title);
  setText(side, state);
  const text = make("span", {}, heading, " ", make("small", {}, note));
  return make("li", {}, make("a", { href }, icon ?? "", text, " ", side));
}

/** @param {Game} game */
export function gameCard(game) {
  const me = seatIn(game, null)?.player ?? botsOpponent(game);
  const isAsked = !me && isChallenged(game) && !game.game_over;
  const turn = isAsked ? "Challenges you" : describeTurn(game, me);
  const item = card({
    href: addressOf({ game: game.id }),
    icon: me && hasColours(game) ? piece(game.rules, me) : undefined,
    title: describeCompany(game, me),
    note: [
      describeTerms(game),
      counted(game.move_count, "move"),
      describeDate(game.updated_at),
    ].join(" · "),
    state: game.game_over ? describeResult(game, me)[0] : turn,
  });
  item.dataset.look = look(game.rules);
  item.classList.toggle("due", isAsked || (isInPlay(game) && game.next === me));
  return item;
}

/** @type {(game: Game, me: number | null) => string} */
function describeCompany(game, me) {
  if (game.bot) return `Against the computer, level ${game.bot.level}`;
  if (game.access === "open") return "On this device";
  const others = game.players
    .filter(({ player }) => player !== me)
    .map(({ player, rating }) => nameOf(game, player) + (rating ? ` (${Math.round(rating)})` : ""));
  if (others.length === 0) return "No opponent yet";
  return (me ? "Against " : "") + listOf(others);
}
