// The inarow client: every route that a player uses, safe retries, and a game that stays current on a
// bad network. It runs in a browser on any origin, in Node, and in React Native.

/** @typedef {{ row: number, col: number, player: number }} Stone */
/** @typedef {{ from: number[], to: number[] }} Line */
/** @typedef {"win" | "draw" | "loss" | "unknown"} Value */
/** @typedef {"black" | "white" | "place_two"} Choice */
/** @typedef {"draw" | "undo" | "rematch"} Offer */
/**
 * @typedef {"line" | "full_board" | "dead_position" | "forbidden_move" | "resignation" | "timeout"
 *   | "agreement" | "adjudication" | "aborted"} End
 */

/**
 * @typedef {object} Rules
 * @property {number | null} rows
 * @property {number | null} cols
 * @property {number} k
 * @property {number} players
 * @property {boolean} gravity
 * @property {boolean} misere
 * @property {string} win
 * @property {"alternate" | "connect6" | "free"} turns
 */

/**
 * @typedef {object} Verdict
 * @property {boolean} game_over
 * @property {number | null} winner
 * @property {End | null} end
 * @property {Line[]} lines
 * @property {number | null} next
 * @property {boolean} draw_inevitable
 */

/**
 * @typedef {object} Clock
 * @property {number} initial_ms
 * @property {number} increment_ms
 * @property {number} [delay_ms] The time in each turn before the clock starts to run.
 * @property {number[]} remaining_ms As of the answer. It does not fall during a delay or just after an outage.
 * @property {number | null} running
 */

/**
 * @typedef {object} GameFields
 * @property {string} id
 * @property {Rules} rules
 * @property {number} version
 * @property {number} position
 * @property {number} move_count
 * @property {number} setup
 * @property {number} fixed_stones
 * @property {boolean} abortable
 * @property {Stone | null} last_move
 * @property {number[][] | null} board
 * @property {string | null} forbidden
 * @property {number | null} ended_by
 * @property {"open" | "seats"} access
 * @property {{ player: number, user: string | null, name: string | null }[]} players
 * @property {number} open_seats
 * @property {Record<Offer, number[]>} offers
 * @property {string | null} rematch
 * @property {{ step: "place_three" | "choose" | "place_two" | "choose_again" | "done", swapped: boolean } | null} opening
 * @property {Clock | null} clock
 * @property {string | null} clock_deadline When the running clock reaches zero, including any delay.
 * @property {{ player: number, level: number } | null} bot
 * @property {number | null} move_ms
 * @property {number | null} first_move_ms
 * @property {string | null} deadline
 * @property {string} updated_at
 * @property {{ player: number, token: string | null } | null} [seat]
 * @property {string | null} [invite]
 * @property {string | null} [join_code]
 */

/** @typedef {Verdict & GameFields} Game */
/** @typedef {{ value: Value, plies: number | null, score: number, best: number[], continuation: number[][] }} Analysis */
/** @typedef {Stone & { value: Value, score: number, best: number[], best_value: Value, best_score: number }} ReviewedMove */
/** @typedef {{ moves: ReviewedMove[], turning_point: number | null }} Review */
/** @typedef {Verdict & { rules: Rules, moves: number[][], recorded: Pick<Verdict, "winner" | "end"> | null, games: number }} Imported */

/**
 * @typedef {object} Problem
 * @property {string} code
 * @property {string} detail
 * @property {number} [status]
 * @property {string} [pointer]
 * @property {boolean} [signed_in]
 */

/** @typedef {string | null | undefined} Token */

/**
 * @typedef {object} Options
 * @property {string} baseUrl Such as `https://games.example.com`.
 * @property {string | (() => Token | Promise<Token>)} [credential] A seat's token, a guest's or a JWT. A function is asked before each attempt.
 * @property {string} [apiKey]
 * @property {(request: { url: string, headers: Record<string, string>, body?: BodyInit }) => void} [onPost] Called once for each request with a body.
 * @property {Partial<typeof TIMING>} [timing]
 */

/**
 * @typedef {object} Sending
 * @property {string} [method] The default is GET, or with a body POST.
 * @property {BodyInit} [body]
 * @property {string} [key] An idempotency key.
 * @property {boolean} [isPublic] The request needs no credential, so it may be sent while the user is signed out.
 * @property {number} [thinking] Milliseconds added to each attempt's timeout, for a search or a bot.
 * @property {AbortSignal} [until] Keep trying until this aborts, and not just a few times.
 * @property {() => void} [onFailure] Called after each attempt that fails without a refusal.
 */

const TIMING = {
  /** Each attempt's timeout. Most are short: no answer usually means a dead connection, which a retry replaces. */
  attempts: [2500, 2500, 2500, 8000],
  /** Between attempts. */
  pause: 400,
  /** A stream that says nothing for this long is dead, and a long poll may be. The server pings every 10 seconds. */
  silence: 12_000,
  /** How often a game that is set aside is read. */
  poll: 15_000,
};
/** The longest back-off before reconnecting a stream, as a multiple of `pause`. */
const MOST_PAUSES = 5;
/** The extra time allowed for a bot's reply. */
const BOT_MS = 2000;
/** A request waits no longer than this between attempts. A 429 that asks for more is thrown. */
const LONGEST_WAIT = 5000;

/** The server said no, and nothing changed. */
export class Refusal extends Error {
  /**
   * @param {Problem} problem
   * @param {number} wait The milliseconds after which it is worth asking again, or 0.
   */
  constructor(problem, wait) {
    super(problem.detail);
    this.code = problem.code;
    this.status = problem.status;
    /** The faulty field, as a JSON pointer. */
    this.pointer = problem.pointer;
    /** True on a 401 if the sign-in is good, but has no seat in the game. */
    this.signed_in = problem.signed_in;
    this.wait = wait;
  }
}

/** No answer came. */
export class Unreachable extends Error {}

/** A request timed out or was aborted. */
class Silence extends Unreachable {}

/** The server, or a proxy, cannot serve the request just now. */
class Unavailable extends Unreachable {
  /**
   * @param {string} message
   * @param {number} wait `Retry-After` in milliseconds, or 0.
   */
  constructor(message, wait) {
    super(message);
    this.wait = wait;
  }
}

/** @type {(error: unknown) => error is Refusal & { status: 429 }} */
const isRateLimit = (error) => error instanceof Refusal && error.status === 429;

/** @param {unknown} error */
const waitAfter = (error) =>
  error instanceof Refusal || error instanceof Unavailable ? error.wait : 0;

const hasCrypto = () => typeof globalThis.crypto?.getRandomValues === "function";

/** A secret for a seat. It needs `crypto.getRandomValues`, which React Native lacks. */
export function randomToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** An idempotency key must be unique, but need not be secret. */
const randomKey = () =>
  hasCrypto()
    ? randomToken()
    : Array.from({ length: 32 }, () => Math.floor(16 * Math.random()).toString(16)).join("");

/**
 * The colour of the next stone, when `stones` are on the board.
 * @param {Rules} rules
 * @param {number} stones
 */
export const colourAfter = (rules, stones) =>
  ((rules.turns === "connect6" ? Math.ceil(stones / 2) : stones) % rules.players) + 1;

export class Client {
  #options;
  /** The server's time minus `performance.now()`. Each sample is a lower bound, so the highest is kept. */
  #offset = -Infinity;

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
    this.timing = { ...TIMING, ...options.timing };
  }

  /**
   * The same server, with another credential.
   * @param {Options["credential"]} credential
   */
  as = (credential) => new Client({ ...this.#options, credential });

  /** @returns {Promise<{ user: string, token: string }>} */
  guest = () => this.#ask("/guests", {});

  /** @type {(settings: object) => Promise<Game>} */
  create = (settings) => this.#post("/games", settings, BOT_MS);

  /** @type {(settings: object) => Promise<Game>} */
  match = (settings) => this.#post("/match", settings);

  /**
   * Without a credential, store a {@link randomToken} and pass it, so that a retry gets the same seat.
   * @type {(id: string, seating: { invite: string, name?: string, token?: string }) => Promise<Game>}
   */
  join = (id, seating) => this.#post(`${gamePath(id)}/join`, this.#withToken(seating));

  /** @type {(seating: { code: string, name?: string, token?: string }) => Promise<Game>} */
  joinByCode = (seating) => this.#post("/join", this.#withToken(seating));

  /** @type {(query?: { status?: "playing" | "over", limit?: number, cursor?: string }) => Promise<{ games: Game[], cursor: string | null }>} */
  myGames = (query) => this.send(withQuery("/me/games", query));

  /** @type {(id: string) => Promise<Game>} */
  game = (id) => this.#look(gamePath(id));

  /** @type {(id: string) => Promise<void>} */
  delete = (id) => this.send(gamePath(id), { method: "DELETE" });

  /** @type {(id: string) => Promise<{ moves: number[][], forbidden: number[][] }>} */
  legalMoves = (id) => this.#look(`${gamePath(id)}/legal-moves`);

  /** @type {(id: string, query?: { from?: number, limit?: number }) => Promise<{ moves: Stone[], total: number, version: number, rules: Rules }>} */
  moves = (id, query) =>
    this.#look(withQuery(`${gamePath(id)}/moves`, { limit: 10_000, ...query }));

  /** @type {(id: string, format: "sgf" | "psq" | "text") => string} */
  recordUrl = (id, format) => this.#url(withQuery(`${gamePath(id)}/record`, { format }));

  /** @type {(file: Blob | string, query?: { rules?: string, format?: string, game?: number }) => Promise<Imported>} */
  import = (body, query) =>
    this.send(withQuery("/import", query), { body, thinking: 5000, isPublic: true });

  /** @type {(question: { time_ms?: number } & Record<string, unknown>) => Promise<Analysis>} */
  analyze = (question) => this.#ask("/analyze", question, 2 * (question.time_ms ?? 1000));

  /** @type {(question: { time_ms?: number } & Record<string, unknown>) => Promise<Review>} */
  review = (question) => this.#ask("/review", question, 2 * (question.time_ms ?? 3000));

  /** @param {string} id */
  follow = (id) => new LiveGame(this, id);

  /** The time at the server, as `Date.now()` gives it. This device's own time of day does not matter. */
  serverTime = () =>
    Number.isFinite(this.#offset) ? performance.now() + this.#offset : Date.now();

  /**
   * Updates the estimate of the server's time from a timestamp that it sent.
   * @param {number} time
   */
  sawTime(time) {
    if (time - performance.now() > this.#offset) this.#offset = time - performance.now();
  }

  /**
   * Sends a request until it gets an answer that is not worth retrying.
   * @param {string} path
   * @param {Sending} [sending]
   * @returns {Promise<any>}
   */
  async send(path, { method, body, key, isPublic, thinking = 0, until, onFailure } = {}) {
    const { attempts, pause } = this.timing;
    /** @type {unknown} */
    let failure;
    let isAnnounced = false;
    for (let attempt = 0; until || attempt < attempts.length; attempt++) {
      if (attempt > 0) await sleep(pause + Math.min(waitAfter(failure), LONGEST_WAIT), until);
      if (until?.aborted) break;
      const headers = await this.#headers(key, isPublic).catch((error) => void (failure = error));
      if (!headers) continue;
      if (body && !isAnnounced) this.#options.onPost?.({ url: this.#url(path), headers, body });
      isAnnounced = true;
      const request = { method: method ?? (body ? "POST" : "GET"), headers, body };
      try {
        return await within(attempts[attempt % attempts.length] + thinking, async (signal) => {
          const response = await this.open(path, { ...request, signal });
          return response.status === 204 ? undefined : response.json();
        });
      } catch (error) {
        failure = error;
        if (!(error instanceof Refusal)) onFailure?.();
        else if (!isRateLimit(error) || error.wait > LONGEST_WAIT) throw error;
      }
    }
    if (isRateLimit(failure)) throw failure;
    throw new Unreachable("the server cannot be reached", { cause: failure });
  }

  /**
   * One attempt. It throws a {@link Refusal} if the server says no, or anything else if another is worth making.
   * @param {string} path
   * @param {RequestInit & { signal: AbortSignal }} request
   */
  async open(path, request) {
    // "no-store" would also work, but React Native's fetch then adds a parameter to the URL.
    const response = await fetch(this.#url(path), { ...request, cache: "reload" });
    const { ok, status, headers } = response;
    this.sawTime(Date.parse(headers.get("date") ?? ""));
    if (ok) return response;
    const problem = await response.json().catch(() => null);
    const wait = this.#waitFor(headers.get("retry-after") ?? "");
    if (status === 429)
      throw new Refusal(
        { code: "rate_limited", detail: "too many requests", ...problem, status },
        wait,
      );
    // An error with no problem code comes from a proxy, so it is retried, as a 408 or 5xx is.
    if (problem?.code && status < 500 && status !== 408)
      throw new Refusal({ ...problem, status }, wait);
    throw new Unavailable(problem?.detail ?? `the answer has status ${status}`, wait);
  }

  /** @param {string} retryAfter Seconds, or a date. */
  #waitFor = (retryAfter) =>
    /^[\d.]+$/.test(retryAfter)
      ? 1000 * parseFloat(retryAfter)
      : Math.max(0, Date.parse(retryAfter) - this.serverTime()) || 0;

  /** @param {string} path */
  #look = (path) => this.send(path, { isPublic: true });

  /** @type {(path: string, json: object, thinking?: number) => Promise<any>} */
  #ask = (path, json, thinking) =>
    this.send(path, { body: JSON.stringify(json), thinking, isPublic: true });

  /** @type {(path: string, json: object, thinking?: number) => Promise<any>} */
  #post = (path, json, thinking) => this.send(path, { body: JSON.stringify(json), thinking });

  /** @param {string} path */
  #url = (path) => this.#options.baseUrl.replace(/\/$/, "") + path;

  /**
   * Adds a seat token to an anonymous join. Without `crypto`, the server makes the token.
   * @param {object} seating
   */
  #withToken = (seating) =>
    this.#options.credential || !hasCrypto() ? seating : { token: randomToken(), ...seating };

  /**
   * @param {Sending["key"]} key
   * @param {Sending["isPublic"]} isPublic
   * @returns {Promise<Record<string, string>>}
   */
  async #headers(key, isPublic) {
    const { credential, apiKey } = this.#options;
    const bearer = typeof credential === "function" ? await credential() : credential;
    // Without its credential, the request might take a seat anonymously.
    if (credential && !bearer && !isPublic) throw new Error("the credential function gave nothing");
    return {
      ...(bearer && { Authorization: `Bearer ${bearer}` }),
      ...(apiKey && { "X-Api-Key": apiKey }),
      ...(key && { "Idempotency-Key": key }),
    };
  }
}

/** As much of `EventTarget` as a game needs, for React Native. */
class PlainTarget {
  /** @type {Map<EventListener, AddEventListenerOptions | undefined>} */
  #listeners = new Map();

  /** @type {(type: string, listener: EventListener, options?: AddEventListenerOptions) => void} */
  addEventListener(type, listener, options) {
    if (type !== "change" || options?.signal?.aborted) return;
    this.#listeners.set(listener, options);
    options?.signal?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /** @type {(type: string, listener: EventListener) => void} */
  removeEventListener(type, listener) {
    if (type === "change") this.#listeners.delete(listener);
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    for (const [listener, options] of Array.from(this.#listeners)) {
      if (!this.#listeners.has(listener)) continue;
      if (options?.once) this.#listeners.delete(listener);
      try {
        listener.call(this, Object.assign(event, { target: this }));
      } catch (error) {
        // Rethrown later, so that a listener's bug is not mistaken for a network failure.
        setTimeout(() => {
          throw error;
        });
      }
    }
    return true;
  }
}

const hasEvents = typeof EventTarget === "function" && typeof Event === "function";
const Target = /** @type {typeof EventTarget} */ (hasEvents ? EventTarget : PlainTarget);
const changeEvent = () =>
  hasEvents ? new Event("change") : /** @type {Event} */ ({ type: "change" });

/**
 * @typedef {object} Action
 * @property {string} route
 * @property {Stone & { ply: number }} [stone] `ply` is the number of stones before it.
 * @property {Promise<Game>} answer
 */

/**
 * A game that keeps itself current, and sends a player's actions in order, each exactly once.
 * It fires `change` whenever `game`, `connection` or `sending` may have changed.
 */
export class LiveGame extends Target {
  /** @type {Game | null} As the server last showed it. */
  game = null;
  /** @type {"connecting" | "online" | "offline" | "gone"} It is `gone` if the server has no such game. */
  connection = "connecting";
  /** @type {Refusal | null} Why it is `offline`, if the server said no, as with a 429. */
  refusal = null;

  #client;
  #path;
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
   */
  constructor(client, id) {
    super();
    this.#client = client;
    this.#path = gamePath(id);
    this.#keepFollowing();
  }

  /** Acts with this client's credential from now on. */
  set client(/** @type {Client} */ client) {
    client.sawTime(this.#client.serverTime());
    this.#client = client;
  }

  /** The routes of the actions that have no answer yet. */
  get sending() {
    return this.#actions.map((action) => action.route);
  }

  /** The game with the unconfirmed moves applied. */
  get expected() {
    const stones = this.#actions.flatMap(({ stone }) => stone ?? []);
    return this.game && stones.reduce(withStone, this.game);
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
    const game = this.expected;
    if (!game) throw new Unreachable("the game has not arrived yet");
    const row = point.row ?? game.board?.findLastIndex((cells) => !cells[point.col]) ?? -1;
    const stone = {
      row,
      col: point.col,
      player: point.player ?? colourAfter(game.rules, game.move_count),
      ply: game.move_count,
    };
    const earlier = this.#actions.findLast((action) => action.stone);
    const body = async () => {
      const before = await earlier?.answer;
      // If this move was queued behind another, it is meant for the position that the other produced.
      return {
        ...point,
        position: before?.move_count === stone.ply ? before.position : game.position,
      };
    };
    return this.#act("move", body, stone);
  }

  /** @param {Choice} choice */
  choose = (choice) => this.#act("choose", () => ({ choice }));

  /** Resigns, even if the game has changed meanwhile. An open game needs `player`. */
  resign = (/** @type {number | undefined} */ player = undefined) =>
    this.#act("resign", () => ({ player }));

  abort = () => this.#act("abort", () => ({}));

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

  /**
   * @param {string} route
   * @param {() => object | Promise<object>} body
   * @param {Action["stone"]} [stone]
   */
  #act(route, body, stone) {
    const turn = Promise.allSettled(this.#actions.map((action) => action.answer));
    const answer = turn.then(body).then((body) => this.#deliver(route, body));
    const action = { route, stone, answer };
    this.#actions.push(action);
    this.#changed();
    return answer.finally(() => {
      this.#actions.splice(this.#actions.indexOf(action), 1);
      this.#changed();
    });
  }

  /**
   * @param {string} route
   * @param {object} json
   * @returns {Promise<Game>}
   */
  async #deliver(route, json) {
    const asked = this.#updates;
    try {
      const game = await this.#client.send(`${this.#path}/${route}`, {
        body: JSON.stringify(json),
        key: randomKey(),
        thinking: this.game?.bot ? BOT_MS : 0,
        until: this.#life.signal,
        onFailure: () => this.connection === "online" && this.reconnect(),
      });
      this.#take(game, asked);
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
        const isInNoHurry = this.#isSetAside || (refusal && !isRateLimit(refusal));
        const backOff = isInNoHurry ? poll : pause * Math.min(failures + 1, MOST_PAUSES);
        await sleep(Math.max(backOff, waitAfter(error)), signal);
      }
    }
  }

  /**
   * @param {number} patience
   * @param {AbortSignal} until
   * @param {number} [after] A version. The server holds its answer until there is a later one.
   */
  async #read(patience, until, after) {
    const asked = this.#updates;
    /** @type {(signal: AbortSignal) => Promise<Game>} */
    const read = async (signal) => {
      const response = await this.#client.open(withQuery(this.#path, { after }), { signal });
      this.#canStream = Boolean(response.body?.getReader) && typeof TextDecoder === "function";
      return response.json();
    };
    const game = await within(patience, read, until);
    this.#report("online");
    this.#take(game, asked);
  }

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
  async #listen(patience) {
    const attempt = this.#attempt;
    // `Date.now()`, unlike a timer, keeps running while a device sleeps.
    let due = Date.now() + patience;
    const watchdog = setInterval(() => {
      if (Date.now() <= due) return;
      this.#report("offline");
      attempt.abort();
    }, this.#client.timing.pause);
    try {
      let asked = this.#updates;
      const response = await this.#client.open(`${this.#path}/events?ping=true&past_end=true`, {
        signal: attempt.signal,
      });
      await readEvents(response, (event, data) => {
        due = Date.now() + this.#client.timing.silence;
        this.#report("online");
        if (event === "ping") this.#client.sawTime(Date.parse(data.time));
        else this.#take(data, asked);
        asked = NaN;
      });
    } finally {
      clearInterval(watchdog);
    }
  }

  /**
   * Stores a game from the server. Updates can arrive out of order, so an older version is dropped,
   * unless nothing has arrived since it was requested: the server may have been restored from a backup.
   * @param {Game} game
   * @param {number} asked The count of updates when it was asked for.
   */
  #take(game, asked) {
    // Not `clock_deadline` minus `remaining_ms`, which lies in the future while the clock stands still.
    this.#client.sawTime(Date.parse(game.updated_at));
    if (this.game && game.version <= this.game.version && asked !== this.#updates) return;
    this.game = game;
    this.#updates++;
    this.#changed();
  }

  /**
   * @param {LiveGame["connection"]} connection
   * @param {Refusal | null} [refusal]
   */
  #report(connection, refusal = null) {
    this.connection = connection;
    this.refusal = refusal;
    this.#changed();
  }

  #changed = () => this.#life.signal.aborted || this.dispatchEvent(changeEvent());

  /** @param {string | null | undefined} time */
  #timeUntil = (time) => (time ? Math.max(0, Date.parse(time) - this.#client.serverTime()) : null);
}

/**
 * The game with a stone that the server has not shown yet. Whether it wins is left to the server.
 * @param {Game} game
 * @param {Stone & { ply: number }} stone
 * @returns {Game}
 */
function withStone(game, { ply, ...stone }) {
  if (ply !== game.move_count) return game;
  const board = game.board?.map((cells, row) =>
    cells.map((mark, col) => (row === stone.row && col === stone.col ? stone.player : mark)),
  );
  const stepEnd =
    game.opening &&
    { place_three: 3, place_two: 5, choose: 0, choose_again: 0, done: 0 }[game.opening.step];
  const next = stepEnd
    ? ply + 1 < stepEnd
      ? game.next
      : null
    : game.next && colourAfter(game.rules, ply + 1);
  return { ...game, board: board ?? null, last_move: stone, move_count: ply + 1, next };
}

/**
 * Reads the server-sent events of a response. The server writes each one's JSON on one line.
 * @param {Response} response
 * @param {(event: string | undefined, data: any) => void} onEvent
 */
async function readEvents(response, onEvent) {
  const [reader, decoder] = [response.body?.getReader(), new TextDecoder()];
  let unfinished = "";
  for (let chunk; (chunk = (await reader?.read())?.value) !== undefined;) {
    const blocks = (unfinished + decoder.decode(chunk, { stream: true })).split("\n\n");
    unfinished = blocks.pop() ?? "";
    for (const block of blocks) {
      /** @param {string} name */
      const field = (name) =>
        block
          .split("\n")
          .find((line) => line.startsWith(`${name}:`))
          ?.slice(name.length + 1)
          .trim();
      const data = field("data");
      if (data) onEvent(field("event"), JSON.parse(data));
    }
  }
}

/** @param {string} id */
const gamePath = (id) => `/games/${encodeURIComponent(id)}`;

/**
 * @param {string} path
 * @param {Record<string, string | number | undefined>} [query]
 */
function withQuery(path, query = {}) {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${encodeURIComponent(value)}`,
  );
  return given.length ? `${path}?${given.join("&")}` : path;
}

/**
 * Runs a request, and aborts it with {@link Silence} if it takes too long.
 * @template T
 * @param {number} milliseconds
 * @param {(signal: AbortSignal) => Promise<T>} request
 * @param {AbortSignal} [until] Aborts it early.
 */
async function within(milliseconds, request, until) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  const timer = setTimeout(abort, until?.aborted ? 0 : milliseconds);
  until?.addEventListener("abort", abort);
  try {
    return await request(controller.signal);
  } catch (error) {
    throw controller.signal.aborted ? new Silence("no answer came in time") : error;
  } finally {
    clearTimeout(timer);
    until?.removeEventListener("abort", abort);
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal] Ends it early.
 * @returns {Promise<void>}
 */
function sleep(milliseconds, signal) {
  return new Promise((resume) => {
    const wake = () => (clearTimeout(timer), signal?.removeEventListener("abort", wake), resume());
    const timer = setTimeout(wake, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener("abort", wake);
  });
}
