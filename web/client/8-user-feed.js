// All of a user's games and challenges, followed on one stream.

import { Refusal } from "./1-errors.js";
import { sleep, within } from "./2-timing.js";
import { gamePath } from "./3-transport.js";
import { Target, makeEvent } from "./4-events.js";
import { backOff, canStream, isFirmRefusal, listen } from "./5-streams.js";

/** @import { Game, GameList } from "./0-types.js" */
/** @import { Client } from "./9-client.js" */

/** The lists that the stream opens with. Challenges come first, so one accepted meanwhile is in the second. */
const FEED_LISTS = ["/me/games?status=challenged&limit=20", "/me/games?status=playing&limit=100"];
/** How many finished games a feed remembers. */
const MOST_FINISHED = 100;

/**
 * A user's games and challenges, which keep themselves current. It fires `game`, with the game as its
 * `detail`, when one appears or has a new version, and `change` whenever anything may have changed.
 * While it streams, it also fires `rating` with a `RatingChange`, and `tournament` with `{id, version}`.
 */
export class UserFeed extends Target {
  /** @type {Map<string, Game>} By id: the unfinished games and challenges, and those that it saw end. */
  games = new Map();
  /** @type {"connecting" | "online" | "offline"} */
  connection = "connecting";
  /** @type {Refusal | null} Why it is `offline`, if the server said no, as with a 401. */
  refusal = null;

  #client;
  /** @type {Set<string>} The unfinished games that this connection, or this poll, has not shown yet. */
  #unconfirmed = new Set();
  /** @type {Set<string>} The games that it has shown. */
  #shown = new Set();
  #failures = 0;
  #isSetAside = false;
  /** Whether `fetch` can stream a body. Only a response reveals that, so following starts with a poll. */
  #canStream = false;
  #isClosed = false;
  #attempt = new AbortController();

  /** @param {Client} client */
  constructor(client) {
    super();
    this.#client = client;
    this.#keepFollowing();
  }

  /** The challenges that await this user's answer. */
  get challenges() {
    return Array.from(this.games.values()).filter((game) => !game.seat && !game.game_over);
  }

  /** Call it when the network is back, the device wakes, or the credential is another user's. */
  reconnect = () => this.#attempt.abort();

  /**
   * A feed that is set aside holds no connection, and is only read now and then.
   * @param {boolean} isSetAside
   */
  setAside(isSetAside) {
    this.#isSetAside = isSetAside;
    this.reconnect();
  }

  close() {
    this.#isClosed = true;
    this.reconnect();
  }

  async #keepFollowing() {
    const { timing } = this.#client;
    while (!this.#isClosed) {
      const attempt = (this.#attempt = new AbortController());
      const { signal } = attempt;
      try {
        const patience = timing.attempts[this.#failures % timing.attempts.length];
        if (this.#isSetAside || !this.#canStream) await this.#poll(patience, signal);
        if (!this.#isSetAside && this.#canStream && !signal.aborted)
          await this.#listen(patience, attempt);
        const rest = this.#canStream ? timing.pause : timing.feedPoll;
        await sleep(this.#isSetAside ? timing.poll : rest, signal);
      } catch (error) {
        this.#failures++;
        if (!signal.aborted) this.#report("offline", error instanceof Refusal ? error : null);
        // A JWT that has just expired is refused until the credential function has renewed it.
        const isLasting = isFirmRefusal(error) && this.#failures > timing.attempts.length;
        await sleep(backOff(timing, error, this.#failures, this.#isSetAside || isLasting), signal);
      }
    }
  }

  /**
   * @param {number} patience
   * @param {AbortSignal} until
   */
  async #poll(patience, until) {
    this.#doubtAll();
    for (const path of FEED_LISTS) {
      const { games } = /** @type {GameList} */ (await this.#read(path, patience, until));
      for (const game of games) this.#take(game);
    }
    await this.#readUnconfirmed(patience, until);
    this.#failures = 0;
    this.#report("online");
  }

  /**
   * @param {number} patience
   * @param {AbortController} attempt
   */
  async #listen(patience, attempt) {
    const ended = new AbortController();
    this.#doubtAll();
    await listen(this.#client, {
      patience,
      open: async (onAlive) => {
        const response = await this.#client.openSignedIn("/me/events", attempt.signal);
        // A user with no games may hear nothing until the first ping.
        onAlive();
        this.#report("online");
        this.#catchUp(ended.signal);
        return response;
      },
      onEvent: (event, data) => {
        this.#failures = 0;
        if (event === "game") this.#take(data);
        if (event === "deleted") this.#forget(data.id);
        if (event === "rating" || event === "tournament") this.#fire(event, data);
      },
      onSilence: () => (this.#report("offline"), attempt.abort()),
    }).finally(() => ended.abort());
  }

  /**
   * A stream opens with unfinished games only, so those that it leaves out may have ended unseen.
   * @param {AbortSignal} until
   */
  async #catchUp(until) {
    const { timing } = this.#client;
    let wait = timing.pause;
    for (let failures = 0; this.#unconfirmed.size && !until.aborted; failures++) {
      await sleep(wait, until);
      const patience = timing.attempts[failures % timing.attempts.length];
      await this.#readUnconfirmed(patience, until).catch((error) => {
        wait = backOff(timing, error, failures, isFirmRefusal(error));
      });
    }
  }

  #doubtAll() {
    const unfinished = Array.from(this.games.values()).filter((game) => !game.game_over);
    this.#unconfirmed = new Set(unfinished.map((game) => game.id));
    this.#shown.clear();
  }

  /**
   * @param {number} patience
   * @param {AbortSignal} until
   */
  async #readUnconfirmed(patience, until) {
    for (const id of this.#unconfirmed) {
      if (until.aborted) return;
      /** @type {Game | null} */
      const game = await this.#read(gamePath(id), patience, until).catch((error) => {
        if (error instanceof Refusal && error.code === "not_found") return null;
        throw error;
      });
      if (!this.#unconfirmed.has(id)) continue;
      // An open challenge that the server no longer lists is from someone who is now blocked.
      if (game?.seat || game?.game_over) this.#take(game);
      else this.#forget(id);
    }
  }

  /**
   * @param {string} path
   * @param {number} patience
   * @param {AbortSignal} until
   */
  #read(path, patience, until) {
    /** @param {AbortSignal} signal */
    const read = async (signal) => {
      const response = await this.#client.openSignedIn(path, signal);
      this.#canStream = canStream(response);
      return response.json();
    };
    return within(patience, read, until);
  }

  /**
   * Stores a game. An older version is dropped, unless it is a connection's first word on the game:
   * the server may have been restored from a backup.
   * @param {Game} game
   */
  #take(game) {
    this.#client.sawTime(Date.parse(game.updated_at));
    const held = this.games.get(game.id);
    if (held && game.version < held.version && this.#shown.has(game.id)) return;
    this.#unconfirmed.delete(game.id);
    this.#shown.add(game.id);
    this.games.set(game.id, game);
    if (game.game_over) {
      const finished = Array.from(this.games.values()).filter(
        (each) => each.game_over && each !== game,
      );
      if (finished.length >= MOST_FINISHED) this.#forget(finished[0].id);
    }
    if (game.version !== held?.version) this.#fire("game", game);
    this.#fire("change");
  }

  /** @param {string} id */
  #forget(id) {
    this.#unconfirmed.delete(id);
    this.#shown.delete(id);
    this.games.delete(id);
    this.#fire("change");
  }

  /**
   * @param {UserFeed["connection"]} connection
   * @param {Refusal | null} [refusal]
   */
  #report(connection, refusal = null) {
    this.connection = connection;
    this.refusal = refusal;
    this.#fire("change");
  }

  /** @type {(type: string, detail?: object) => boolean} */
  #fire = (type, detail) => this.#isClosed || this.dispatchEvent(makeEvent(type, detail));
}
