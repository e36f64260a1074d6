// One game, followed and played.

import { Refusal, Silence, Unreachable, isRateLimit } from "./1-errors.js";
import { BOT_MS, sleep, within } from "./2-timing.js";
import { gamePath, randomKey, withQuery } from "./3-transport.js";
import { Target, makeEvent } from "./4-events.js";
import { backOff, canStream, isFirmRefusal, listen } from "./5-streams.js";
import { colourAfter, withTurn } from "./6-stones.js";

/** @import { Choice, Connected, Game, Offer, Phrase, Stone } from "./0-types.js" */
/** @import { Turn } from "./6-stones.js" */
/** @import { Client } from "./9-client.js" */

/**
 * @typedef {object} Following
 * @property {boolean} [presence] Show that this seat is there, see who else is, and hear phrases.
 * @property {boolean} [redirect] Go on in the game that an aborted quick match's `moved_to` names.
 */

/**
 * @typedef {object} Action
 * @property {string} route
 * @property {Turn} [turn]
 * @property {Promise<Game>} answer
 */

/**
 * A game that keeps itself current, and sends a player's actions in order, each exactly once.
 * It fires `change` whenever `game`, `connection`, `connected` or `sending` may have changed, and
 * with presence `say`, whose `detail` is `{player, phrase}`.
 */
export class LiveGame extends Target {
  /** @type {Game | null} As the server last showed it. */
  game = null;
  /** @type {"connecting" | "online" | "offline" | "gone"} It is `gone` if the server has no such game. */
  connection = "connecting";
  /** @type {Refusal | null} Why it is `offline`, if the server said no, as with a 429. */
  refusal = null;
  /** @type {Connected | null} Who is there. Null without the option `presence`, and while not `online`. */
  connected = null;

  #client;
  #id;
  #options;
  /** @type {Action[]} */
  #actions = [];
  /** How many times `game` has been replaced. */
  #updates = 0;
  #isSetAside = false;
  /** Whether `fetch` can stream a body. Only a response reveals that, so following starts with a plain read. */
  #canStream = false;
  #life = new AbortController();
  #attempt = new AbortController();

  /**
   * @param {Client} client
   * @param {string} id
   * @param {Following} [options]
   */
  constructor(client, id, options = {}) {
    super();
    this.#client = client;
    this.#id = id;
    this.#options = options;
    this.#keepFollowing();
  }

  /** The game that is followed. Only the option `redirect` changes it. */
  get id() {
    return this.#id;
  }

  /** Acts with this client's credential from now on. */
  set client(/** @type {Client} */ client) {
    client.sawTime(this.#client.serverTime());
    this.#client = client;
    if (this.#options.presence) this.reconnect();
  }

  /** The routes of the actions that have no answer yet. */
  get sending() {
    return this.#actions.map((action) => action.route);
  }

  /** The game with the unconfirmed moves and passes applied. */
  get expected() {
    const turns = this.#actions.flatMap(({ turn }) => turn ?? []);
    return this.game && turns.reduce(withTurn, this.game);
  }

  /**
   * A player's milliseconds on the clock now, however late the game arrived. They stand still
   * during a delay, and for some seconds after an outage.
   * @param {number} player
   */
  clockLeft(player) {
    const { clock, clock_deadline } = this.game ?? {};
    if (!clock) return null;
    if (clock.running !== player) return clock.remaining_ms[player - 1];
    return Math.min(clock.remaining_ms[player - 1], this.#timeUntil(clock_deadline) ?? Infinity);
  }

  /** The milliseconds until a limit on this turn, or a quick match's wait, ends the game. */
  turnLeft = () => this.#timeUntil(this.game?.deadline);

  /**
   * Plays on the position that `expected` shows, or is refused as `stale_version`.
   * @param {{ row?: number, col: number, player?: number }} point Under gravity it needs no row.
   */
  async move(point) {
    const game = this.#arrived();
    const row = point.row ?? game.board?.findLastIndex((cells) => !cells[point.col]) ?? -1;
    const player = point.player ?? colourAfter(game.rules, game.move_count);
    return this.#play("move", point, game, { row, col: point.col, player });
  }

  /** Passes on the position that `expected` shows, or is refused as `stale_version`. */
  pass = async () => this.#play("pass", {}, this.#arrived(), null);

  /** @param {Choice} choice */
  choose = (choice) => this.#act("choose", () => ({ choice }));

  /** Says how many fifth moves will be offered. */
  declare = (/** @type {number} */ count) => this.#act("choose", () => ({ count }));

  /** Offers the fifth moves, each as `[row, col]`. The other player picks one with `move`. */
  offerFifths = (/** @type {number[][]} */ points) => this.#act("choose", () => ({ points }));

  /** Resigns, even if the game has changed meanwhile. An open game needs `player`. */
  resign = (/** @type {number | undefined} */ player = undefined) =>
    this.#act("resign", () => ({ player }));

  abort = () => this.#act("abort", () => ({}));

  /** Ends a fast game whose other player has gone, or is refused as `cannot_claim`. */
  claim = () => this.#act("claim", () => ({}));

  /**
   * It is sent once and holds up no action, since a phrase that comes late or twice is worse than none.
   * @type {(phrase: Phrase) => Promise<void>}
   */
  say = (phrase) =>
    this.#client.send(`${gamePath(this.#id)}/say`, {
      body: JSON.stringify({ phrase }),
      once: true,
    });

  /**
   * Offers, or accepts. A takeback, and the acceptance of a draw, are refused if the game has changed.
   * @param {Offer} offer
   * @param {number} [player] Who offers a draw in an open game.
   */
  offer(offer, player) {
    const isBound = offer === "undo" || (offer === "draw" && this.game?.offers.draw.length);
    const version = isBound ? this.game?.version : undefined;
    return this.#act(offer, () => ({ player, version }));
  }

  /** Declines an offer, or withdraws one's own. */
  decline = (/** @type {Offer} */ offer) => this.#act(offer, () => ({ accept: false }));

  /** Call it when the network is back, or the device wakes. */
  reconnect = () => this.#attempt.abort();

  /**
   * A game that is set aside holds no connection, and is only read now and then. A browser allows
   * six connections to a host, so set aside the games that are out of sight.
   * @param {boolean} isSetAside
   */
  setAside(isSetAside) {
    this.#isSetAside = isSetAside;
    this.reconnect();
  }

  /** Stops following, once the actions that are on their way have been answered. */
  async leave() {
    this.setAside(true);
    await Promise.allSettled(this.#actions.map((action) => action.answer));
    this.close();
  }

  /** Stops following, and gives up the actions that have no answer yet. */
  close() {
    this.#life.abort();
    this.reconnect();
  }

  #arrived() {
    const game = this.expected;
    if (!game) throw new Unreachable("the game has not arrived yet");
    return game;
  }

  /**
   * @param {"move" | "pass"} route
   * @param {object} fields
   * @param {Game} game As the player saw it.
   * @param {Stone | null} stone
   */
  #play(route, fields, { move_count: ply, position }, stone) {
    const earlier = this.#actions.findLast((action) => action.turn);
    const body = async () => {
      const before = await earlier?.answer;
      // If this move was queued behind another, it is meant for the position that the other produced.
      return { ...fields, position: before?.move_count === ply ? before.position : position };
    };
    return this.#act(route, body, { ply, stone });
  }

  /**
   * @param {string} route
   * @param {() => object | Promise<object>} body
   * @param {Turn} [turn]
   */
  #act(route, body, turn) {
    const id = this.#id;
    const queue = Promise.allSettled(this.#actions.map((action) => action.answer));
    const answer = queue.then(body).then((body) => this.#deliver(id, route, body));
    const action = { route, turn, answer };
    this.#actions.push(action);
    this.#changed();
    return answer.finally(() => {
      this.#actions.splice(this.#actions.indexOf(action), 1);
      this.#changed();
    });
  }

  /**
   * @param {string} id
   * @param {string} route
   * @param {object} json
   * @returns {Promise<Game>}
   */
  async #deliver(id, route, json) {
    const asked = this.#updates;
    try {
      const game = await this.#client.send(`${gamePath(id)}/${route}`, {
        body: JSON.stringify(json),
        key: randomKey(),
        thinking: this.game?.bot ? BOT_MS : 0,
        until: this.#life.signal,
        onFailure: () => this.connection === "online" && this.reconnect(),
      });
      this.#take(id, game, asked);
      return game;
    } catch (error) {
      // A refusal may mean that our copy of the game is stale, so reconnect to refresh it.
      if (!isRateLimit(error)) this.reconnect();
      throw error;
    }
  }

  async #keepFollowing() {
    const { attempts, pause, poll } = this.#client.timing;
    for (let failures = 0; !this.#life.signal.aborted;) {
      const { signal } = (this.#attempt = new AbortController());
      const asked = this.#updates;
      try {
        const patience = attempts[failures % attempts.length];
        if (this.#isSetAside || !this.#canStream) await this.#read(patience, signal);
        if (!this.#isSetAside && !signal.aborted)
          await (this.#canStream ? this.#listen(patience) : this.#longPoll(signal));
        failures = 0;
        await sleep(this.#isSetAside ? poll : pause, signal);
      } catch (error) {
        const refusal = error instanceof Refusal ? error : null;
        if (refusal?.code === "not_found") return this.#report("gone");
        failures = this.#updates === asked ? failures + 1 : 0;
        if (!signal.aborted) this.#report("offline", refusal);
        const isInNoHurry = this.#isSetAside || isFirmRefusal(error);
        await sleep(backOff(this.#client.timing, error, failures, isInNoHurry), signal);
      }
    }
  }

  /**
   * @param {number} patience
   * @param {AbortSignal} until
   * @param {number} [after] A version. The server holds its answer until there is a later one.
   */
  async #read(patience, until, after) {
    const [id, asked] = [this.#id, this.#updates];
    const presence = (after !== undefined && this.#options.presence) || undefined;
    /** @type {(signal: AbortSignal) => Promise<Game>} */
    const read = async (signal) => {
      const response = await this.#open(withQuery(gamePath(id), { after, presence }), signal);
      this.#canStream = canStream(response);
      return response.json();
    };
    const game = await within(patience, read, until);
    this.#report("online");
    this.#take(id, game, asked);
    if (this.#options.presence && (this.#isSetAside || !this.#canStream))
      await this.#readPresence(patience, until);
  }

  /**
   * @param {number} patience
   * @param {AbortSignal} until
   */
  async #readPresence(patience, until) {
    if (until.aborted) return;
    /** @param {AbortSignal} signal */
    const read = async (signal) =>
      (await this.#open(`${gamePath(this.#id)}/presence`, signal)).json();
    // Between two long polls the seat is not connected, so this may not take as long as one.
    const { connected } = await within(
      Math.min(patience, this.#client.timing.attempts[0]),
      read,
      until,
    );
    this.connected = connected;
    this.#changed();
  }

  /**
   * The server knows whose presence it is only by the credential.
   * @param {string} path
   * @param {AbortSignal} signal
   */
  #open = (path, signal) =>
    this.#options.presence
      ? this.#client.openSignedIn(path, signal)
      : this.#client.open(path, { signal });

  /**
   * Polls until a poll brings no news. A poll has no pings, so the caller's next read is what
   * tells a quiet game from a dead connection.
   * @param {AbortSignal} until
   */
  async #longPoll(until) {
    for (let after = -1; this.game && this.game.version > after && !until.aborted;) {
      after = this.game.version;
      await this.#read(this.#client.timing.silence, until, after).catch((error) => {
        if (!(error instanceof Silence)) throw error;
      });
    }
  }

  /**
   * Follows one stream until it ends or falls silent.
   * @param {number} patience The timeout for its first message.
   */
  #listen(patience) {
    const [id, attempt] = [this.#id, this.#attempt];
    const query = { ping: true, past_end: true, presence: this.#options.presence || undefined };
    let asked = this.#updates;
    return listen(this.#client, {
      patience,
      open: () => this.#open(withQuery(`${gamePath(id)}/events`, query), attempt.signal),
      onEvent: (event, data) => {
        if (id !== this.#id) return;
        if (event === "presence") this.connected = data.connected;
        this.#report("online");
        if (event === "say") this.#fire("say", data);
        if (event) return;
        this.#take(id, data, asked);
        asked = NaN;
      },
      onSilence: () => (this.#report("offline"), attempt.abort()),
    });
  }

  /**
   * Stores a game from the server. Updates can arrive out of order, so an older version is dropped,
   * unless nothing has arrived since it was requested: the server may have been restored from a backup.
   * @param {string} id
   * @param {Game} game
   * @param {number} asked The count of updates when it was asked for.
   */
  #take(id, game, asked) {
    if (id !== this.#id) return;
    if (game.moved_to && this.#options.redirect) return this.#goOnIn(game.moved_to);
    // Not `clock_deadline` minus `remaining_ms`, which lies in the future while the clock stands still.
    this.#client.sawTime(Date.parse(game.updated_at));
    if (this.game && game.version <= this.game.version && asked !== this.#updates) return;
    this.game = game;
    this.#updates++;
    this.#changed();
  }

  /** @param {string} id */
  #goOnIn(id) {
    this.#id = id;
    this.game = null;
    this.reconnect();
    this.#report("connecting");
  }

  /**
   * @param {LiveGame["connection"]} connection
   * @param {Refusal | null} [refusal]
   */
  #report(connection, refusal = null) {
    this.connection = connection;
    this.refusal = refusal;
    if (connection !== "online") this.connected = null;
    this.#changed();
  }

  #changed = () => this.#fire("change");

  /** @type {(type: string, detail?: object) => boolean} */
  #fire = (type, detail) =>
    this.#life.signal.aborted || this.dispatchEvent(makeEvent(type, detail));

  /** @param {string | null | undefined} time */
  #timeUntil = (time) => (time ? Math.max(0, Date.parse(time) - this.#client.serverTime()) : null);
}
