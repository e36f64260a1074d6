// The screen of a live game. It draws the table's state, and passes gestures to it.

import { addressOf, goTo, linkTo } from "../address.js";
import { Board } from "../board.js";
import { copyOnPress, showButtons } from "../buttons.js";
import { closeDialog, showDialog } from "../dialog.js";
import { find, setText, showIf, showScreen } from "../dom.js";
import { feed } from "../feed.js";
import { allowedPoints } from "../openings.js";
import { showAbsence, showPlayers, showStatus, showTerms, showTimes } from "../panel.js";
import { faithfulFormats, isInPlay } from "../rules.js";
import { anonymous, editNameIn } from "../server.js";
import { actions, confirmation } from "../table/actions.js";
import { dialog } from "../table/dialogs.js";
import { inviteTo, question } from "../table/questions.js";
import { detail, headline, isInTheDark, playerNote } from "../table/status.js";
import { Table } from "../table/table.js";
import { isOutOfUse, tend } from "../tabs.js";
import { holdAt } from "../usher.js";
import { REFUSALS, describeOffline } from "../words/failures.js";
/** @import { Game } from "../client.js" */

const TICK_MS = 200;

/**
 * @param {string} id
 * @param {URLSearchParams} address
 * @param {AbortSignal} signal Aborts when the player leaves.
 */
export function showPlay(id, address, signal) {
  const live = anonymous.follow(id, { presence: true });
  /** @type {Board | undefined} */
  let board;
  function redraw() {
    const game = live.expected;
    if (signal.aborted) return;
    if (!game?.board || live.connection === "gone") return drawAbsence(table);
    const isNew = !board;
    board ??= new Board(game.rules, (point, isRough) => table.pick(point, isRough));
    board.show({ ...game, board: game.board, mover: table.colour, marks: marks(table, game) });
    drawPanel(table, game);
    drawLinks(table, game);
    if (isNew || document.activeElement === document.body) board.focus();
  }
  const table = new Table(live, address, signal, redraw);

  const ticker = setInterval(() => drawTimes(table), TICK_MS);
  signal.addEventListener("abort", () => (clearInterval(ticker), live.leave()));
  feed.addEventListener("change", redraw, { signal });
  tend(live, isOutOfUse, signal);
  holdAt(live, signal);

  const name = find("#question input", HTMLInputElement);
  editNameIn(name);
  name.onkeydown = ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) find("#answers .primary", HTMLElement).click();
  };
  showScreen("table");
  drawAbsence(table);
}

/** @param {Table} table */
function drawAbsence({ live }) {
  const newGame = { label: "New game", isPrimary: true, press: () => goTo({}) };
  if (live.connection === "gone") showAbsence("No game here", REFUSALS.not_found, [newGame]);
  else if (live.game)
    showAbsence("Too large to show", "This page draws boards of up to 1,024 cells.");
  else showAbsence("Loading the game…", live.connection === "offline" ? describeOffline(live) : "");
  for (const part of ["#question input", "#links"]) showIf(part, false);
  closeDialog();
}

/**
 * @param {Table} table
 * @param {Game} game
 */
function marks({ live, moment: { aim, hint, fouls, fifths }, disputed }, game) {
  const { last_move: last, opening } = game;
  return {
    aim: aim ? [aim] : [],
    hint: typeof hint === "object" && hint.best !== "pass" ? [hint.best] : [],
    forbidden: Array.isArray(fouls) ? fouls.map(({ point }) => point) : [],
    sending: last && game.move_count !== live.game?.move_count ? [[last.row, last.col]] : [],
    zone: (opening?.zone && allowedPoints(game)) || [],
    offered: fifths ?? opening?.offers ?? [],
    disputed: disputed.filter((move) => move !== "pass"),
  };
}

/** @type {(table: Table, game: Game) => void} */
function drawPanel(table, game) {
  const { live, me } = table;
  const [asked, row, opened] = [question(table, game), actions(table, game), dialog(table, game)];
  const obstacles = [table.obstacle, ...row.map((button) => button && button.obstacle)];
  if (!obstacles.includes(table.complaint)) table.complaint = "";
  const message = table.notice || table.complaint;
  const dismiss = () => table.update({ notice: "", complaint: "" });
  showStatus(headline(table, game), detail(table, game, message), message ? dismiss : undefined);
  showTerms(game);
  // The server's own game: its clock runs for the mover until their move has arrived.
  showPlayers(live.game ?? game, {
    note: (player) => playerNote(table, game, player),
    connected: live.connected,
    hasLinks: !me || !isInPlay(game),
  });
  drawTimes(table);

  setText("#question p", asked?.text ?? "");
  showIf("#question input", asked?.asksName);
  showButtons("#answers", asked?.buttons ?? []);
  showButtons("#confirm", confirmation(table, game));
  showButtons("#actions", row, (complaint) => table.update({ notice: "", complaint }));
  if (opened) showDialog(opened, () => table.update({ asking: null }));
  else closeDialog();
}

/** @param {Table} table */
function drawTimes(table) {
  const { live } = table;
  /** @param {number | null} left */
  const asKnown = (left) => (left !== null && isInTheDark(table) ? "unknown" : left);
  showTimes((player) => asKnown(live.clockLeft(player)), asKnown(live.turnLeft()));
}

/** @type {(table: Table, game: Game) => void} */
function drawLinks(table, game) {
  const invite = inviteTo(game);
  const links = {
    invite: invite && linkTo({ game: game.id, invite }),
    watch: game.access === "seats" && linkTo({ game: game.id }),
  };
  for (const [kind, link] of Object.entries(links)) {
    showIf(`#${kind}`, link);
    const field = find(`#${kind} input`, HTMLInputElement);
    if (link && field.value !== link) field.value = link;
    copyOnPress(`#${kind} button`, field.value);
  }
  const formats = faithfulFormats(game);
  for (const format of /** @type {const} */ (["sgf", "psq"])) {
    find(`#${format}`, HTMLAnchorElement).href = anonymous.recordUrl(game.id, format);
    showIf(`#${format}`, formats.includes(format));
  }
  showIf("#links", true);

  // Hosts often share the address bar, so while a seat is free it holds the invitation.
  const address = addressOf({ game: game.id, invite, seat: table.namedSeat });
  const isStillHere = location.hash.startsWith(addressOf({ game: game.id }));
  if (table.me && isStillHere && location.hash !== address) history.replaceState(null, "", address);
}
