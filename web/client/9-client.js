// The routes that a player uses.

import { BOT_MS } from "./2-timing.js";
import { Transport, gamePath, hasCrypto, randomKey, randomToken } from "./3-transport.js";
import { tournamentPath, withQuery } from "./3-transport.js";
import { readAnalysis } from "./5-streams.js";
import { LiveGame } from "./7-live-game.js";
import { LiveTournament } from "./8-live-tournament.js";
import { UserFeed } from "./8-user-feed.js";

/** @import { Analysis, Connected, Game, GameList, Imported, Review, Rules, Stone } from "./0-types.js" */
/** @import { AnalysisOptions, Leaderboard, Profile, Round, Tournament, TournamentSummary } from "./0-types.js" */
/** @import { Options } from "./3-transport.js" */
/** @import { Following } from "./7-live-game.js" */

/** The extra time allowed for a change to all of a user's games. */
const ACCOUNT_MS = 10_000;
/** The extra time allowed for a request of a tournament's organiser, which may make or abort a round's games. */
const ORGANISER_MS = 10_000;

/** @param {string} user */
const blockPath = (user) => `/me/blocks/${encodeURIComponent(user)}`;

export class Client extends Transport {
  #options;

  /** @param {Options} options */
  constructor(options) {
    super(options);
    this.#options = options;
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

  /**
   * A retry first looks for the game that a lost answer named, so that the user is not asked twice.
   * @type {(user: string, settings?: object) => Promise<Game>}
   */
  challenge = async (user, settings) => {
    const sent = async () =>
      (await this.myGames({ limit: 20 })).games.filter((game) => game.challenge === user);
    const earlier = new Set((await sent()).map((game) => game.id));
    return this.send("/games", {
      body: JSON.stringify({ access: "seats", ...settings, challenge: user }),
      recover: async () => (await sent()).find((game) => !earlier.has(game.id)),
    });
  };

  /** @type {(query?: { limit?: number, cursor?: string }) => Promise<GameList>} */
  challenges = (query) => this.myGames({ ...query, status: "challenged" });

  /** @type {(id: string, seating?: { name?: string }) => Promise<Game>} */
  accept = (id, seating = {}) => this.#post(`${gamePath(id)}/join`, seating);

  /**
   * Declines a challenge, or withdraws one's own.
   * @type {(id: string) => Promise<Game>}
   */
  decline = (id) => this.send(`${gamePath(id)}/abort`, { body: "{}", key: randomKey() });

  /** @type {(settings: object) => Promise<Game>} */
  match = (settings) => this.#post("/match", settings);

  /**
   * Without a credential, store a {@link randomToken} and pass it, so that a retry gets the same seat.
   * @type {(id: string, seating: { invite: string, name?: string, token?: string }) => Promise<Game>}
   */
  join = (id, seating) => this.#post(`${gamePath(id)}/join`, this.#withToken(seating));

  /** @type {(seating: { code: string, name?: string, token?: string }) => Promise<Game>} */
  joinByCode = (seating) => this.#post("/join", this.#withToken(seating));

  /**
   * The game that a code leads to. It takes no seat.
   * @type {(code: string) => Promise<Game>}
   */
  preview = (code) => this.#ask("/join", { code, preview: true });

  /** @type {(query?: { status?: "playing" | "over" | "challenged", limit?: number, cursor?: string }) => Promise<GameList>} */
  myGames = (query) => this.send(withQuery("/me/games", query));

  /**
   * Gives the signed-in user all that a guest has.
   * @type {(guestToken: string) => Promise<void>}
   */
  link = (guest) => this.#post("/me/link", { guest }, ACCOUNT_MS);

  /** @type {() => Promise<void>} */
  deleteMe = () => this.send("/me", { method: "DELETE", thinking: ACCOUNT_MS });

  /** @type {(user: string) => Promise<void>} */
  block = (user) => this.send(blockPath(user), { method: "PUT" });

  /** @type {(user: string) => Promise<void>} */
  unblock = (user) => this.send(blockPath(user), { method: "DELETE" });

  /** @type {() => Promise<{ users: string[] }>} */
  blocks = () => this.send("/me/blocks");

  /** @type {(id: string) => Promise<Game>} */
  game = (id) => this.#look(gamePath(id));

  /** @type {(id: string) => Promise<{ connected: Connected }>} */
  presence = (id) => this.#look(`${gamePath(id)}/presence`);

  /** @type {(id: string) => Promise<void>} */
  delete = (id) => this.send(gamePath(id), { method: "DELETE" });

  /** @type {(id: string) => Promise<{ moves: number[][], forbidden: number[][], can_pass?: boolean }>} */
  legalMoves = (id) => this.#look(`${gamePath(id)}/legal-moves`);

  /** @type {(id: string, query?: { from?: number, limit?: number, times?: boolean }) => Promise<{ moves: ((Stone & { at?: string | null }) | "pass")[], total: number, version: number, rules: Rules }>} */
  moves = (id, query) =>
    this.#look(withQuery(`${gamePath(id)}/moves`, { limit: 10_000, ...query }));

  /** @type {(id: string, format: "sgf" | "psq" | "text") => string} */
  recordUrl = (id, format) => this.url(withQuery(`${gamePath(id)}/record`, { format }));

  /** @type {(file: Blob | string, query?: { rules?: string, format?: string, game?: number }) => Promise<Imported>} */
  import = (body, query) =>
    this.send(withQuery("/import", query), { body, thinking: 5000, isPublic: true });

  /**
   * With `onProgress`, the answer is streamed. An abort also stops the server's search.
   * @param {{ time_ms?: number } & Pick<AnalysisOptions, "onProgress"> & Record<string, unknown>} question
   * @param {AnalysisOptions} [options]
   * @returns {Promise<Analysis>}
   */
  analyze = (question, { onProgress = question.onProgress, signal } = {}) =>
    this.send("/analyze", {
      body: JSON.stringify({ ...question, stream: onProgress && true }),
      thinking: 2 * (question.time_ms ?? 1000),
      isPublic: true,
      signal,
      read: onProgress && ((response) => readAnalysis(response, onProgress)),
    });

  /** @type {(question: { time_ms?: number } & Record<string, unknown>) => Promise<Review>} */
  review = (question) => this.#ask("/review", question, 2 * (question.time_ms ?? 3000));

  /**
   * A user's ratings, or without a user one's own.
   * @type {(user?: string) => Promise<Profile>}
   */
  profile = (user) =>
    user === undefined ? this.send("/me") : this.#look(`/users/${encodeURIComponent(user)}`);

  /** @type {(preset: string, query?: { limit?: number, cursor?: string }) => Promise<Leaderboard>} */
  leaderboard = (preset, query) =>
    this.#look(withQuery(`/leaderboards/${encodeURIComponent(preset)}`, query));

  /** @type {() => Promise<{ games: Game[] }>} */
  liveGames = () => this.#look("/live");

  /**
   * It is sent once, since a second tournament would count against the organiser's five.
   * @type {(settings: object) => Promise<Tournament>}
   */
  createTournament = (settings) =>
    this.send("/tournaments", {
      body: JSON.stringify(settings),
      thinking: ORGANISER_MS,
      once: true,
    });

  /** @type {() => Promise<{ tournaments: TournamentSummary[] }>} */
  tournaments = () => this.#look("/tournaments");

  /** @type {() => Promise<{ tournaments: TournamentSummary[] }>} The unfinished ones that the user organises or is in. */
  myTournaments = () => this.send("/me/tournaments");

  /** @type {(id: string) => Promise<Tournament>} */
  tournament = (id) => this.#look(tournamentPath(id));

  /** @type {(id: string, round: number) => Promise<Round>} */
  round = (id, round) => this.#look(`${tournamentPath(id)}/rounds/${round}`);

  /** @type {(id: string, entry?: { name?: string }) => Promise<Tournament>} */
  joinTournament = (id, entry = {}) => this.#post(`${tournamentPath(id)}/join`, entry);

  /** @type {(id: string) => Promise<Tournament>} */
  leaveTournament = (id) => this.#post(`${tournamentPath(id)}/leave`, {});

  /** @type {(id: string) => Promise<Tournament>} */
  startTournament = (id) => this.#post(`${tournamentPath(id)}/start`, {}, ORGANISER_MS);

  /** @type {(id: string) => Promise<void>} */
  cancelTournament = (id) =>
    this.send(tournamentPath(id), { method: "DELETE", thinking: ORGANISER_MS });

  /** @type {(id: string) => LiveTournament} */
  followTournament = (id) => new LiveTournament(this, id);

  /** @type {(id: string, options?: Following) => LiveGame} */
  follow = (id, options) => new LiveGame(this, id, options);

  feed = () => new UserFeed(this);

  /** @param {string} path */
  #look = (path) => this.send(path, { isPublic: true });

  /** @type {(path: string, json: object, thinking?: number) => Promise<any>} */
  #ask = (path, json, thinking) =>
    this.send(path, { body: JSON.stringify(json), thinking, isPublic: true });

  /** @type {(path: string, json: object, thinking?: number) => Promise<any>} */
  #post = (path, json, thinking) => this.send(path, { body: JSON.stringify(json), thinking });

  /**
   * Adds a seat token to an anonymous join. Without `crypto`, the server makes the token.
   * @param {object} seating
   */
  #withToken = (seating) =>
    this.#options.credential || !hasCrypto() ? seating : { token: randomToken(), ...seating };
}
