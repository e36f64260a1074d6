// The inarow client: every route that a player uses, safe retries, and a game that stays current on a
// bad network. It needs only `fetch`, so it runs in a browser on any origin, and in Node.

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
 * @property {{ initial_ms: number, increment_ms: number, remaining_ms: number[], running: number | null } | null} clock
 * @property {string | null} clock_deadline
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
 * @typedef {object} Options
 * @property {string} baseUrl Such as `https://games.example.com`.
 * @property {string | (() => Promise<string>)} [credential] A seat's token, a guest's or a JWT. A function is asked before each request.
 * @property {string} [apiKey]
 * @property {(request: { url: string, headers: Record<string, string>, body?: BodyInit }) => void} [onPost] Hears of each action.
 * @property {Partial<typeof TIMING>} [timing]
 */

/**
 * @typedef {object} Sending
 * @property {string} [method] The default is GET, or with a body POST.
 * @property {BodyInit} [body]
 * @property {string} [key] An idempotency key.
 * @property {number} [thinking] How long the server may rightly take, in milliseconds.
 * @property {AbortSignal} [until] Keep trying until this aborts, and not just a few times.
 * @property {() => void} [onFailure] Hears of each attempt that got no answer.
 */

const TIMING = {
  /** How long each attempt may take, in turn. Most silence is a dead connection, which only a new one mends. */
  attempts: [2500, 2500, 2500, 8000],
  /** Between attempts. */
  pause: 400,
  /** A stream that says nothing for this long is dead. The server pings every 10 seconds. */
  silence: 12_000,
  /** How often a game that is set aside is read. */
  poll: 15_000,
};
/** The wait between two tries at a stream grows to so many pauses. */
const MOST_PAUSES = 5;
/** A bot answers within this. */
const BOT_MS = 2000;
/** A request that is told to wait longer than this is refused instead. */
const LONGEST_WAIT = 5000;

/** The server said no, and nothing changed. */
export class Refusal extends Error {
  /**
   * @param {{ code: string, detail: string }} problem
   * @param {number} wait The milliseconds after which it is worth asking again, or 0.
   */
  constructor(problem, wait) {
    super(problem.detail);
    this.code = problem.code;
    this.wait = wait;
  }
}

/** No answer came. */
export class Unreachable extends Error {}

export function randomToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The colour of the stone that follows so many others.
 * @param {Rules} rules
 * @param {number} stones
 */
export const colourAfter = (rules, stones) =>
  ((rules.turns === "connect6" ? Math.ceil(stones / 2) : stones) % rules.players) + 1;

export class Client {
  #options;
  /** The server's time less `performance.now()`. No answer can show it too high, so the highest is kept. */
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
  guest = () => this.#post("/guests", {});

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
  game = (id) => this.send(gamePath(id));

  /** @type {(id: string) => Promise<void>} */
  delete = (id) => this.send(gamePath(id), { method: "DELETE" });

  /** @type {(id: string) => Promise<{ moves: number[][], forbidden: number[][] }>} */
  legalMoves = (id) => this.send(`${gamePath(id)}/legal-moves`);

  /** @type {(id: string, query?: { from?: number, limit?: number }) => Promise<{ moves: Stone[], total: number, version: number, rules: Rules }>} */
  moves = (id, query) => this.send(withQuery(`${gamePath(id)}/moves`, { limit: 10_000, ...query }));

  /** @type {(id: string, format: "sgf" | "psq" | "text") => string} */
  recordUrl = (id, format) => this.#url(withQuery(`${gamePath(id)}/record`, { format }));

  /** @type {(file: Blob | string, query?: { rules?: string, format?: string, game?: number }) => Promise<Imported>} */
  import = (body, query) => this.send(withQuery("/import", query), { body, thinking: 5000 });

  /** @type {(question: { time_ms?: number } & Record<string, unknown>) => Promise<Analysis>} */
  analyze = (question) => this.#post("/analyze", question, 2 * (question.time_ms ?? 1000));

  /** @type {(question: { time_ms?: number } & Record<string, unknown>) => Promise<Review>} */
  review = (question) => this.#post("/review", question, 2 * (question.time_ms ?? 3000));

  /** @param {string} id */
  follow = (id) => new LiveGame(this, id);

  /** The time at the server, as `Date.now()` gives it. This device's own time of day does not matter. */
  serverTime = () =>
    Number.isFinite(this.#offset) ? performance.now() + this.#offset : Date.now();

  /**
   * Takes in that the server's time has reached this.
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
  async send(path, { method, body, key, thinking = 0, until, onFailure } = {}) {
    const { attempts, pause } = this.timing;
    for (let attempt = 0; until ? !until.aborted : attempt < attempts.length; attempt++) {
      const headers = { ...(await this.#headers()), ...(key && { "Idempotency-Key": key }) };
      if (body && attempt === 0) this.#options.onPost?.({ url: this.#url(path), headers, body });
      const signal = AbortSignal.timeout(attempts[attempt % attempts.length] + thinking);
      try {
        const response = await this.open(path, {
          method: method ?? (body ? "POST" : "GET"),
          headers,
          body,
          signal,
        });
        return response.status === 204 ? undefined : await response.json();
      } catch (error) {
        if (error instanceof Refusal) throw error;
        onFailure?.();
        await sleep(pause, until);
      }
    }
    throw new Unreachable("the server cannot be reached");
  }

  /**
   * One attempt. It throws a {@link Refusal}, or anything else if another is worth making.
   * @param {string} path
   * @param {RequestInit & { signal: AbortSignal }} request
   */
  async open(path, request) {
    const response = await fetch(this.#url(path), { ...request, cache: "no-store" });
    this.sawTime(Date.parse(response.headers.get("date") ?? ""));
    if (response.ok) return response;
    // What is not the server's own problem comes from something on the way, and may pass.
    const problem = await response.json();
    const wait = 1000 * Number(response.headers.get("retry-after"));
    const mayPass = response.status >= 500 || response.status === 408 || response.status === 429;
    if (problem.code && (!mayPass || (response.status === 429 && wait > LONGEST_WAIT)))
      throw new Refusal(problem, wait);
    await sleep(wait, request.signal);
    throw new Unreachable(problem.detail);
  }

  /** @type {(path: string, json: object, thinking?: number) => Promise<any>} */
  #post = (path, json, thinking) => this.send(path, { body: JSON.stringify(json), thinking });

  /** @param {string} path */
  #url = (path) => this.#options.baseUrl.replace(/\/$/, "") + path;

  /** @param {object} seating */
  #withToken = (seating) =>
    this.#options.credential ? seating : { token: randomToken(), ...seating };

  /** @returns {Promise<Record<string, string>>} */
  async #headers() {
    const { credential, apiKey } = this.#options;
    const bearer = typeof credential === "function" ? await credential() : credential;
    return {
      ...(bearer && { Authorization: `Bearer ${bearer}` }),
      ...(apiKey && { "X-Api-Key": apiKey }),
    };
  }
}

/**
 * @typedef {object} Action
 * @property {string} route
 * @property {Stone & { ply: number }} [stone] With how many stones come before it.
 * @property {Promise<Game>} answer
 */

/**
 * A game that keeps itself current, and sends a player's actions in order, each exactly once.
 * It fires `change` whenever `game`, `connection` or `sending` may have changed.
 */
export class LiveGame extends EventTarget {
  /** @type {Game | null} As the server last showed it. */
  game = null;
  /** @type {"connecting" | "online" | "offline" | "gone"} It is `gone` if the server has no such game. */
  connection = "connecting";

  #client;
  #path;
  /** @type {Action[]} */
  #actions = [];
  /** How many times `game` has been replaced. */
  #updates = 0;
  #isSetAside = false;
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

  /** The game as it will be once the stones that are on their way have landed. */
  get expected() {
    const stones = this.#actions.flatMap(({ stone }) => stone ?? []);
    return this.game && stones.reduce(withStone, this.game);
  }

  /**
   * A player's milliseconds on the clock now, however late the game arrived.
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
      // An earlier stone that has just landed makes the position that this one was meant for.
      return {
        ...point,
        position: before?.move_count === stone.ply ? before.position : game.position,
      };
    };
    return this.#act("move", body, stone);
  }

  /** @param {Choice} choice */
  choose = (choice) => this.#act("choose", () => ({ choice }));

  /** It takes effect whatever has happened since. An open game needs `player`. */
  resign = (/** @type {number | undefined} */ player = undefined) =>
    this.#act("resign", () => ({ player }));

  abort = () => this.#act("abort", () => ({}));

  /**
   * Offers, or accepts. A takeback, and the acceptance of a draw, hold only for the game as it was seen.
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
        key: randomToken(),
        thinking: this.game?.bot ? BOT_MS : 0,
        until: this.#life.signal,
        onFailure: () => this.connection === "online" && this.reconnect(),
      });
      this.#take(game, asked);
      return game;
    } catch (error) {
      // A refusal suggests that this side has missed something.
      this.reconnect();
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
        await (this.#isSetAside ? this.#read(patience) : this.#listen(patience));
        await sleep(this.#isSetAside ? poll : pause, signal);
      } catch (error) {
        if (error instanceof Refusal && error.code === "not_found") return this.#report("gone");
        failures = this.#updates === asked ? failures + 1 : 0;
        if (!signal.aborted || signal.reason instanceof Unreachable) this.#report("offline");
        const backOff = pause * Math.min(failures + 1, MOST_PAUSES);
        const wait =
          error instanceof Refusal ? error.wait || poll : this.#isSetAside ? poll : backOff;
        await sleep(wait, signal);
      }
    }
  }

  /** @param {number} patience */
  async #read(patience) {
    const [asked, signal] = [this.#updates, AbortSignal.timeout(patience)];
    const game = await (await this.#client.open(this.#path, { signal })).json();
    this.#report("online");
    this.#take(game, asked);
  }

  /**
   * Follows one stream until it ends or falls silent.
   * @param {number} patience For its first message.
   */
  async #listen(patience) {
    const attempt = this.#attempt;
    // The time of day, unlike a timer, runs on while a device sleeps.
    let due = Date.now() + patience;
    const check = () => Date.now() > due && attempt.abort(new Unreachable("the stream is silent"));
    const watchdog = setInterval(check, this.#client.timing.pause);
    try {
      let asked = this.#updates;
      const response = await this.#client.open(`${this.#path}/events?ping=true&past_end=true`, {
        signal: attempt.signal,
      });
      for await (const { event, data } of events(response)) {
        due = Date.now() + this.#client.timing.silence;
        this.#report("online");
        if (event === "ping") this.#client.sawTime(Date.parse(data.time));
        else this.#take(data, asked);
        asked = NaN;
      }
    } finally {
      clearInterval(watchdog);
    }
  }

  /**
   * Answers and messages cross, so an older version is dropped. But if nothing has come since this
   * one was asked for, it is the truth: the server may have been restored from a backup.
   * @param {Game} game
   * @param {number} asked The count of updates when it was asked for.
   */
  #take(game, asked) {
    const { clock, clock_deadline, updated_at } = game;
    const left = clock?.running ? clock.remaining_ms[clock.running - 1] : NaN;
    [Date.parse(updated_at), Date.parse(clock_deadline ?? "") - left].forEach((time) =>
      this.#client.sawTime(time),
    );
    if (this.game && game.version <= this.game.version && asked !== this.#updates) return;
    this.game = game;
    this.#updates++;
    this.#changed();
  }

  /** @param {LiveGame["connection"]} connection */
  #report(connection) {
    this.connection = connection;
    this.#changed();
  }

  #changed = () => this.#life.signal.aborted || this.dispatchEvent(new Event("change"));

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
 * The server-sent events of a response. The server writes each one's JSON on one line.
 * @param {Response} response
 * @returns {AsyncGenerator<{ event?: string, data: any }>}
 */
async function* events(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk; (chunk = (await reader?.read())?.value) !== undefined;) {
    const blocks = (unfinished + chunk).split("\n\n");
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
      if (data) yield { event: field("event"), data: JSON.parse(data) };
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
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return given.length
    ? `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`
    : path;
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
