// The state and actions of the live-game screen. It draws nothing.

import { Refusal, colourAfter } from "/client.js";
import { botsOpponent, isBeyondThePage, opponentOf } from "./rules.js";
import { enter, enterRematch, findMatch, isLastMatch, join, seatIn } from "./seats.js";
import { anonymous } from "./server.js";
import { NEEDS_AN_APP, REFUSALS, describeChange, describeFailure } from "./words.js";
/** @import { Analysis, Game, LiveGame } from "./client.js" */

/**
 * State that is reset whenever the position changes.
 * @typedef {object} Moment
 * @property {string} position
 * @property {number[]} [aim]
 * @property {Analysis | "thinking"} [hint]
 * @property {number[][]} [forbidden]
 */

export class Table {
  /** @type {number | null} The player that this browser acts for. Null on a shared device or when watching. */
  me = null;
  /** Something to tell the player, until they act or the game moves on. */
  notice = "";
  isResigning = false;
  /** Whether a request outside the game, such as for a seat, is under way. */
  isBusy = false;
  /** @type {Moment} */
  moment = { position: "" };
  /** @type {Game | null} */
  #seen = null;
  /** The last refusal's message. A refusal refreshes the game, which must not clear that notice. */
  #refusal = "";
  #wasOffline = false;
  #redraw;

  /**
   * @param {LiveGame} live
   * @param {URLSearchParams} address
   * @param {AbortSignal} signal Aborts when the player leaves.
   * @param {() => void} redraw
   */
  constructor(live, address, signal, redraw) {
    this.live = live;
    this.invite = address.get("invite");
    this.namedSeat = address.get("seat");
    this.#redraw = redraw;
    live.addEventListener("change", () => this.#catchUp(), { signal });
    signal.addEventListener("abort", () => this.#leaveQueue());
  }

  get isWatching() {
    return this.live.game?.access === "seats" && !this.me;
  }

  /** Whether all players share this device. */
  get isShared() {
    return this.live.game?.access === "open" && !this.me;
  }

  /** Why no stone can be placed now, if none can. */
  get obstacle() {
    const game = this.live.expected;
    if (!game || this.live.connection === "gone") return REFUSALS.not_found;
    if (this.isWatching) return REFUSALS.not_your_seat;
    if (game.game_over) return REFUSALS.game_over;
    if (game.open_seats) return REFUSALS.waiting_for_players;
    if (this.me && game.next !== this.me && game.rules.turns !== "free")
      return REFUSALS.not_your_turn;
    if (isBeyondThePage(game)) return NEEDS_AN_APP;
    return game.opening?.choices ? REFUSALS.wrong_step : "";
  }

  /** The colour of the stone that a tap would place, or 0. */
  get colour() {
    const game = this.live.expected;
    if (!game || this.obstacle) return 0;
    return (game.rules.turns === "free" && this.me) || colourAfter(game.rules, game.move_count);
  }

  /** Whether the last stone was this player's, and the next is too. A quick second tap is then intended. */
  get isMidTurn() {
    const game = this.live.expected;
    if (!game || game.rules.gravity || this.obstacle) return false;
    return (
      game.last_move?.player === game.next ||
      (game.opening !== null && game.opening.step !== "done" && game.move_count > 0)
    );
  }

  /** @param {number[]} point */
  isAimedAt = (point) => String(this.moment.aim) === String(point);

  /** @param {number[]} point */
  aim(point) {
    if (this.#allows(point)) this.update({ notice: "", moment: { ...this.moment, aim: point } });
  }

  /** @param {number[]} point */
  play([row, col]) {
    const player = this.live.game?.rules.turns === "free" ? this.colour : undefined;
    if (this.#allows([row, col])) this.act(() => this.live.move({ row, col, player }));
  }

  /** @param {Partial<Pick<Table, "notice" | "isResigning" | "isBusy" | "moment">>} changes */
  update(changes) {
    Object.assign(this, changes);
    this.#redraw();
  }

  /**
   * Runs a request, and tells the player if it fails.
   * @param {() => Promise<unknown>} action
   */
  async act(action) {
    this.update({ notice: "", isResigning: false });
    await action().catch((error) => {
      const notice = describeFailure(error);
      this.#refusal = error instanceof Refusal ? notice : "";
      this.update({ notice });
    });
  }

  /** @param {Game} game */
  askForHint = (game) =>
    this.act(async () => {
      const { position } = this.moment;
      this.#learn(position, { hint: "thinking" });
      let hint;
      try {
        const { moves, rules } = await anonymous.moves(game.id);
        hint = await anonymous.analyze({ rules, moves });
      } finally {
        this.#learn(position, { hint });
      }
    });

  /** @param {string} id */
  takeSeat = (id) => this.#enter(() => join({ id, invite: this.invite ?? "" }));

  /** A game without seats has no rematch, so a new one is made like it. The computer changes sides. */
  playAgain = (/** @type {Game} */ { rules, clock, bot }) =>
    this.#enter(() =>
      anonymous.create({ rules, clock, bot: bot && { ...bot, player: opponentOf(bot.player) } }),
    );

  /** @param {Game} game */
  matchAgain = ({ rules, clock, move_ms, first_move_ms, opening }) =>
    this.#enter(() =>
      findMatch({
        rules,
        clock,
        move_ms,
        first_move_ms,
        opening: opening?.rule,
      }),
    );

  /** @param {() => Promise<Game>} request */
  async #enter(request) {
    if (this.isBusy) return;
    this.isBusy = true;
    await this.act(() => request().then(enter));
    this.update({ isBusy: false });
  }

  /** @param {number[]} point */
  #allows([row, col]) {
    const game = this.live.expected;
    const taken = game?.rules.gravity ? REFUSALS.column_full : REFUSALS.cell_occupied;
    const notice = this.obstacle || (game?.board?.[row][col] ? taken : "");
    if (notice) this.update({ notice });
    return !notice;
  }

  /** Aborts a waiting quick match, so that nobody is paired with an absent player. If this fails, it expires. */
  #leaveQueue() {
    const { game } = this.live;
    if (game?.open_seats && !game.game_over && isLastMatch(game.id)) this.act(this.live.abort);
  }

  get #standingRefusal() {
    return this.notice === this.#refusal ? this.notice : "";
  }

  #catchUp() {
    const { game, expected, connection } = this.live;
    if (this.#wasOffline && connection === "online") this.notice = this.#standingRefusal;
    this.#wasOffline = connection === "offline";
    if (game && game !== this.#seen) this.#takeIn(game, this.#seen);
    const position = `${game?.position} ${expected?.move_count} ${game?.game_over}`;
    if (game && position !== this.moment.position) {
      this.moment = { position };
      if (game.rules.win === "renju" && this.colour === 1) this.#markForbidden(game, position);
    }
    this.#redraw();
  }

  /**
   * @param {Game} game
   * @param {Game | null} before
   */
  #takeIn(game, before) {
    const seat = seatIn(game, this.namedSeat);
    if (seat) this.live.client = seat.client;
    this.me = seat?.player ?? (game.access === "open" ? botsOpponent(game) : null);
    this.#seen = game;
    if (!before || before.version === game.version) return;
    this.notice = this.#standingRefusal || describeChange(before, game, this.me);
    this.#refusal = "";
    if (game.rematch && !before.rematch) enterRematch(game, game.rematch, this.namedSeat);
  }

  /**
   * @param {Game} game
   * @param {string} position
   */
  async #markForbidden(game, position) {
    // A failure is ignored: the marks are optional, and a lost connection is shown elsewhere.
    const legal = await anonymous.legalMoves(game.id).catch(() => null);
    this.#learn(position, { forbidden: legal?.forbidden });
  }

  /**
   * Stores a hint or forbidden points, unless the position has changed meanwhile.
   * @param {string} position
   * @param {Partial<Moment>} found
   */
  #learn(position, found) {
    if (position === this.moment.position) this.update({ moment: { ...this.moment, ...found } });
  }
}
