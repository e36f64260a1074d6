// The state and actions of the live-game screen. It draws nothing.

import { Refusal, colourAfter } from "/client.js";
import { addressOf } from "../address.js";
import { allowedPoints } from "../openings.js";
import { botsOpponent, isAmong } from "../rules.js";
import { enter, enterRematch, seatIn } from "../seats.js";
import { anonymous } from "../server.js";
import { REFUSALS, describeFailure, requestName } from "../words/failures.js";
import { moveName } from "../words/names.js";
import { describeChange } from "../words/play.js";
import { Company } from "./company.js";
import { findDisputed, findFouls, findHint, mayHaveFouls } from "./lookups.js";
import { awaitedAnswer, keepUntilAnswered, situationOf, takeUnanswered } from "./unsent.js";
/** @import { Analysis, Game, LiveGame, PointOrPass } from "../client.js" */
/** @import { Foul } from "./lookups.js" */

/**
 * State that is reset whenever the position changes.
 * @typedef {object} Moment
 * @property {string} position
 * @property {number[]} [aim]
 * @property {Analysis | "thinking"} [hint]
 * @property {Foul[] | "unknown"} [fouls]
 * @property {number[][]} [fifths] The fifth moves that the player has marked, and not yet offered.
 */

/** @typedef {"resign" | "abort" | "pass" | "foul" | "declare" | "say"} Asking */

/** How long a tap waits for an answer that it depends on. */
const PATIENCE_MS = 1000;
const UNANSWERED = "The last action has not reached the server yet.";

export class Table {
  /** @type {number | null} The player that this browser acts for. Null on a shared device or when watching. */
  me = null;
  /** Something to tell the player, until they act or the game moves on. */
  notice = "";
  /** The obstacle that the player last ran into. It is shown only for as long as it stands. */
  complaint = "";
  /** @type {Asking | null} The dialog that is open. */
  asking = null;
  /** Whether a request that the live game knows nothing of, such as for a seat, is under way. */
  isBusy = false;
  /** @type {Moment} */
  moment = { position: "" };
  /** @type {PointOrPass[]} What the takeback on offer would remove. */
  disputed = [];
  /** @type {Game | null} */
  #seen = null;
  #token = "";
  /** The last refusal's message. A refusal refreshes the game, which must not clear that notice. */
  #refusal = "";
  #wasOffline = false;
  /** @type {Promise<unknown>} Settles when the last tap has been dealt with. */
  #tapped = Promise.resolve();
  /** @type {Promise<unknown>} Settles when the last request has been answered. */
  #answered = Promise.resolve();
  /** @type {Promise<unknown>} Settles when the last search for fouls has ended. */
  #checked = Promise.resolve();
  #signal;
  #redraw;

  /**
   * @param {LiveGame} live
   * @param {URLSearchParams} address
   * @param {AbortSignal} signal Aborts when the player leaves.
   * @param {() => void} redraw
   */
  constructor(live, address, signal, redraw) {
    const [invite, code] = [address.get("invite"), address.get("code")];
    this.live = live;
    /** How the address lets one take a seat. */
    this.way = invite ? { invite } : code ? { code } : null;
    this.namedSeat = address.get("seat");
    this.company = new Company(live, signal, redraw);
    this.#signal = signal;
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
    // Only the server knows whether that action has ended the game, and whose turn comes next.
    if (this.isBusy || (this.isShared && this.live.sending.length)) return UNANSWERED;
    if (this.me && game.next !== this.me && game.rules.turns !== "free")
      return REFUSALS.not_your_turn;
    return game.opening?.choices || game.opening?.max_count ? REFUSALS.wrong_step : "";
  }

  /** The colour of the stone that a tap would place, or 0. */
  get colour() {
    const game = this.live.expected;
    if (!game || this.obstacle) return 0;
    return (game.rules.turns === "free" && this.me) || colourAfter(game.rules, game.move_count);
  }

  /** @param {number[]} point */
  foulAt(point) {
    const { fouls } = this.moment;
    return fouls === "unknown" ? fouls : fouls?.find((foul) => isAmong([foul.point], point));
  }

  /**
   * A tap on a cell. A rough one aims, unless the cell is aimed at already.
   * @param {number[]} point
   * @param {boolean} isRough
   */
  pick(point, isRough) {
    this.#tapped = this.#tapped.then(async () => {
      if (this.isShared) await patiently(this.#answered);
      await patiently(this.#checked);
      if (this.#signal.aborted || !this.#allows(point)) return;
      const { aim } = this.moment;
      if (this.live.expected?.opening?.step === "offer") this.#toggleFifth(point);
      else if (isRough && !(aim && isAmong([aim], point))) this.#aim(point, null);
      else if (this.foulAt(point)) this.#aim(point, "foul");
      else this.play(point);
    });
  }

  /** @param {number[]} point */
  play([row, col]) {
    const player = this.live.game?.rules.turns === "free" ? this.colour : undefined;
    this.send(() => this.live.move({ row, col, player }), [row, col]);
  }

  /** @param {Partial<Pick<Table, "notice" | "complaint" | "asking" | "isBusy" | "moment" | "disputed">>} changes */
  update(changes) {
    Object.assign(this, changes);
    this.#redraw();
  }

  /**
   * Runs a request, and tells the player if it fails.
   * @param {() => Promise<unknown>} request
   * @param {Record<string, string>} [words] Messages for its refusals, by code.
   */
  async act(request, words) {
    this.update({ notice: "", complaint: "" });
    await request().catch((error) => {
      const notice = describeFailure(error, words);
      this.#refusal = error instanceof Refusal ? notice : "";
      // The result says that better, with its cause.
      this.update({ notice: notice === REFUSALS.game_over ? "" : notice });
    });
  }

  /**
   * Runs one of the live game's actions.
   * @param {() => Promise<unknown>} action
   * @param {number[]} [point] Of a move.
   */
  send(action, point) {
    const game = this.live.expected;
    if (!game) return;
    this.#answered = this.act(() => {
      const [answer, route] = [action(), this.live.sending.at(-1) ?? ""];
      const request = { route, point, situation: situationOf(game), version: game.version };
      return keepUntilAnswered(game.id, request, answer);
    });
  }

  /** @param {Game} game */
  askForHint = (game) =>
    this.act(async () => {
      const { position } = this.moment;
      this.#learn(position, { hint: "thinking" });
      let hint;
      try {
        hint = await findHint(game);
      } finally {
        this.#learn(position, { hint });
      }
    });

  /**
   * Asks for a seat, in this game or another, and goes there.
   * @param {() => Promise<Game>} request
   */
  enter = (request) => this.#occupy(() => request().then(enter));

  /** @param {() => Promise<unknown>} request */
  async #occupy(request) {
    if (this.isBusy) return;
    this.isBusy = true;
    await this.act(request);
    this.live.reconnect();
    this.update({ isBusy: false });
  }

  /** @type {(point: number[], asking: Asking | null) => void} */
  #aim = (aim, asking) => this.update({ notice: "", asking, moment: { ...this.moment, aim } });

  /** @param {number[]} point */
  #toggleFifth(point) {
    const { fifths = [] } = this.moment;
    const others = fifths.filter((fifth) => !isAmong([fifth], point));
    if (others.length === this.live.game?.opening?.count)
      return this.update({ notice: "That is enough. Tap one to remove it." });
    const toggled = others.length < fifths.length ? others : [...fifths, point];
    this.update({ notice: "", moment: { ...this.moment, fifths: toggled } });
  }

  /** @param {number[]} point */
  #allows(point) {
    const game = this.live.expected;
    if (!game || game.game_over) return false;
    if (this.obstacle) return (this.update({ notice: "", complaint: this.obstacle }), false);
    const taken = game.rules.gravity ? REFUSALS.column_full : REFUSALS.cell_occupied;
    const isOutside = !isAmong(allowedPoints(game) ?? [point], point);
    const notice = game.board?.[point[0]][point[1]] ? taken : isOutside && REFUSALS.outside_zone;
    if (notice) this.update({ notice });
    return !notice;
  }

  /** Aborts a waiting quick match, so that nobody is paired with an absent player. If this fails, it expires. */
  #leaveQueue() {
    const { game } = this.live;
    if (this.me && game?.source === "match" && game.open_seats && !game.game_over)
      this.act(this.live.abort);
  }

  get #standingRefusal() {
    return this.notice === this.#refusal ? this.notice : "";
  }

  #catchUp() {
    const { game, expected, connection } = this.live;
    const [before, isBack] = [this.#seen, this.#wasOffline && connection === "online"];
    if (isBack) this.notice = this.#standingRefusal;
    this.#wasOffline = connection === "offline";
    if (!game) return this.#redraw();
    if (game !== before) this.#takeIn(game, before);
    const position = [game.position, expected?.move_count, game.opening?.step, game.end].join();
    const isNew = position !== this.moment.position;
    if (isNew) this.moment = { position };
    if (isNew && this.asking !== "resign" && this.asking !== "say") this.asking = null;
    if (isNew || (isBack && this.moment.fouls === "unknown"))
      this.#checked = this.#checkFouls(game);
    this.#redraw();
    if (!before) this.#resume(game);
  }

  /**
   * @param {Game} game
   * @param {Game | null} before
   */
  #takeIn(game, before) {
    const seat = seatIn(game, this.namedSeat);
    this.me = seat?.player ?? (game.access === "open" ? botsOpponent(game) : null);
    this.#seen = game;
    if (seat && seat.token !== this.#token)
      this.live.client = anonymous.as((this.#token = seat.token));
    if (game.moved_to) location.replace(addressOf({ game: game.moved_to }));
    if (before?.version === game.version) return;
    this.#checkTakeback(game, before);
    if (!before) return;
    this.notice = this.#standingRefusal || describeChange(before, game, this.me);
    this.#refusal = "";
    if (game.rematch && !before.rematch) enterRematch(game, game.rematch, this.namedSeat);
  }

  /**
   * Sends again the moves that a reload cut off, or tells the player what was lost.
   * @param {Game} game
   */
  #resume(game) {
    const awaited = awaitedAnswer(game.id);
    if (awaited) this.#occupy(() => awaited);
    for (const { route, point, situation, version } of takeUnanswered(game.id)) {
      const isDue = situationOf(this.live.expected ?? game) === situation && !this.obstacle;
      const what = requestName(route) + (point ? ` at ${moveName(game.rules, point)}` : "");
      const isLost = point ? !game.board?.[point[0]][point[1]] : game.version === version;
      if (point && isDue) this.play(point);
      else if (isLost) this.update({ notice: `Your ${what} was not sent.` });
      else if (!point && !game.game_over)
        this.update({ notice: `Your ${what} may not have been sent.` });
    }
  }

  /** @param {Game} game */
  async #checkFouls(game) {
    if (!mayHaveFouls(game) || this.live.expected !== game || this.isWatching) return;
    const { position } = this.moment;
    this.moment = { ...this.moment, fouls: "unknown" };
    // After a failure they stay unknown, and the player is warned of that.
    await findFouls(game).then(
      (fouls) => this.#learn(position, { fouls }),
      () => {},
    );
  }

  /** @type {(game: Game, before: Game | null) => Promise<void>} */
  async #checkTakeback(game, before) {
    if (game.offers.undo.length && before?.offers.undo.length && game.position === before.position)
      return;
    this.disputed = [];
    // After a failure the offer is shown without its moves.
    const disputed = game.offers.undo.length ? await findDisputed(game).catch(() => []) : [];
    const isCurrent = this.live.game?.position === game.position;
    if (isCurrent && this.live.game?.offers.undo.length) this.update({ disputed });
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

/** @param {Promise<unknown>} answer */
const patiently = (answer) =>
  Promise.race([answer, new Promise((resume) => setTimeout(resume, PATIENCE_MS))]);
