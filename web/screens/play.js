// The screen of a live game. It draws the table's state, and passes gestures to it.

import { Board } from "../board.js";
import { actions, inviteLink, question, watchLink } from "../controls.js";
import { find, setText, showScreen } from "../dom.js";
import { isNewGesture } from "../gestures.js";
import { showButtons, showPlayers, showStatus, showTimes } from "../panel.js";
import { isBeyondThePage } from "../rules.js";
import { anonymous, myName, rename } from "../server.js";
import { Table } from "../table.js";
import {
  NEEDS_AN_APP,
  REFUSALS,
  describeOffline,
  describeHint,
  describeResult,
  describeRules,
  describeTurn,
  describeZone,
} from "../words.js";
/** @import { Game } from "../client.js" */

const TICK_MS = 200;

/**
 * @param {string} id
 * @param {URLSearchParams} address
 * @param {AbortSignal} signal Aborts when the player leaves.
 */
export function showPlay(id, address, signal) {
  const live = anonymous.follow(id);
  /** @type {Board | undefined} */
  let board;
  const table = new Table(live, address, signal, () => {
    const game = live.expected;
    if (signal.aborted) return;
    if (!game?.board || live.connection === "gone") return drawAbsence(table);
    const isNew = !board;
    board ??= new Board(game.rules, (point, isRough) => pick(table, point, isRough));
    draw(table, { ...game, board: game.board }, board);
    if (isNew || document.activeElement === document.body) board.focus();
  });

  const ticker = setInterval(
    () => showTimes((player) => live.clockLeft(player), live.turnLeft()),
    TICK_MS,
  );
  signal.addEventListener("abort", () => (clearInterval(ticker), live.leave()));
  addEventListener("online", live.reconnect, { signal });
  document.addEventListener("visibilitychange", () => live.setAside(document.hidden), { signal });
  if (document.hidden) live.setAside(true);

  const name = find("#question input", HTMLInputElement);
  name.value = myName();
  name.oninput = () => rename(name.value);
  showScreen("table");
  drawAbsence(table);
}

/**
 * @param {Table} table
 * @param {number[]} point
 * @param {boolean} isRough
 */
function pick(table, point, isRough) {
  if (isRough && !table.isAimedAt(point)) table.aim(point);
  else if (isNewGesture() || table.isMidTurn) table.play(point);
}

/** @param {Table} table */
function drawAbsence({ live }) {
  if (live.connection === "gone") showStatus("No game here", REFUSALS.not_found);
  else if (live.game)
    showStatus("Too large to show", "This page draws boards of up to 1,024 cells.");
  else showStatus("Loading the game…", live.connection === "offline" ? describeOffline(live) : "");
  for (const part of ["#board", "#question p", "#rules"]) find(part, HTMLElement).replaceChildren();
  for (const part of ["#question input", "#links"]) find(part, HTMLElement).hidden = true;
  showPlayers(null);
  showButtons("#answers", []);
  showButtons(
    "#actions",
    live.connection === "gone"
      ? [{ label: "New game", isPrimary: true, press: () => (location.hash = "") }]
      : [],
  );
}

/**
 * @param {Table} table
 * @param {Game & { board: number[][] }} game
 * @param {Board} board
 */
function draw(table, game, board) {
  const { live, me, notice, moment } = table;
  const { last_move: last } = game;
  const marks = {
    aim: moment.aim ? [moment.aim] : [],
    hint: typeof moment.hint === "object" && moment.hint.best !== "pass" ? [moment.hint.best] : [],
    forbidden: moment.forbidden ?? [],
    sending: last && game.move_count !== live.game?.move_count ? [[last.row, last.col]] : [],
  };
  board.show({ ...game, mover: table.colour, marks });

  const headline = game.game_over ? describeResult(game, me)[0] : describeTurn(game, me);
  const isOffline = live.connection === "offline";
  const dismiss = notice && !isOffline ? () => table.update({ notice: "" }) : undefined;
  showStatus(headline, dismiss ? notice : detail(table, game), dismiss);
  showPlayers(game, me);
  showTimes((player) => live.clockLeft(player), live.turnLeft());

  const asked = question(table, game);
  setText("#question p", asked?.text ?? "");
  find("#question input", HTMLElement).hidden = !asked?.asksName;
  showButtons("#answers", asked?.buttons ?? [], (notice) => table.update({ notice }));
  showButtons("#actions", actions(table, game), (notice) => table.update({ notice }));
  drawLinks(game);
}

/**
 * The line under the status, when there is no notice.
 * @param {Table} table
 * @param {Game} game
 */
function detail(table, game) {
  const { live, moment, me } = table;
  const isSending = live.sending.length > 0 || table.isBusy;
  if (live.refusal?.code === "rate_limited") return describeOffline(live);
  if (live.connection === "offline")
    return isSending ? "No connection. Still sending…" : "No connection. Reconnecting…";
  if (isSending && game.next !== game.bot?.player) return "Sending…";
  if (game.game_over) return describeResult(game, me)[1];
  if (moment.aim) return "Tap it again to play it.";
  if (moment.hint)
    return moment.hint === "thinking"
      ? "Looking for a hint…"
      : describeHint(game.rules, moment.hint);
  if (table.isWatching && table.invite)
    return game.open_seats ? "You are invited to play." : REFUSALS.game_full;
  if (table.isWatching) return REFUSALS.not_your_seat;
  if (game.next === me && isBeyondThePage(game)) return NEEDS_AN_APP;
  if (game.draw_inevitable) return "Nobody can make a line any more.";
  return game.open_seats ? "" : describeZone(game);
}

/** @param {Game} game */
function drawLinks(game) {
  const links = {
    invite: inviteLink(game),
    watch: game.access === "seats" && watchLink(game),
  };
  for (const [kind, link] of Object.entries(links)) {
    find(`#${kind}`, HTMLElement).hidden = !link;
    const field = find(`#${kind} input`, HTMLInputElement);
    if (link && field.value !== link) field.value = link;
  }
  find("#sgf", HTMLAnchorElement).href = anonymous.recordUrl(game.id, "sgf");
  find("#psq", HTMLAnchorElement).href = anonymous.recordUrl(game.id, "psq");
  find("#downloads", HTMLElement).hidden = game.rules.players > 2;
  find("#links", HTMLElement).hidden = false;
  setText("#rules", describeRules(game.rules));
}
