// The client: safe retries, and following a game.

/** @import { components } from "inarow-api" */
/** @typedef {components["schemas"]} Schemas */
/** @typedef {Schemas["Game"]} Game */

export class Refusal extends Error {
  /** @param {Schemas["Problem"]} problem */
  constructor(problem) {
    super(problem.detail);
    this.code = problem.code;
  }
}

/** Tells listeners each action as a curl line, in a `message` event. */
export const actions = new EventTarget();

export function randomToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} id */
export const gamePath = (id) => `/games/${encodeURIComponent(id)}`;

/**
 * Sends a request until it gets an answer that is not worth retrying.
 * @param {string} path
 * @param {RequestInit} [init]
 * @returns {Promise<any>}
 */
export async function request(path, init) {
  for (let attempt = 1; attempt <= 6; attempt++) {
    try {
      const response = await fetch(path, { ...init, signal: AbortSignal.timeout(30_000) });
      if (response.ok) return await response.json();
      if (response.status < 500 && response.status !== 429)
        throw new Refusal(await response.json());
    } catch (error) {
      if (error instanceof Refusal) throw error;
    }
    await new Promise((resume) => setTimeout(resume, 400 * attempt));
  }
  throw new Error("The server cannot be reached. Try again in a moment.");
}

/**
 * @param {string} path
 * @param {object} json
 * @param {Record<string, string>} [headers]
 */
export function post(path, json, headers = {}) {
  const body = JSON.stringify(json);
  announce(path, headers, `-d ${quoted(body)}`);
  return request(path, { method: "POST", headers, body });
}

/**
 * Changes a game. Every retry carries the same key, so the change happens once.
 * @param {string} id
 * @param {"move" | "undo" | "resign" | "draw"} route
 * @param {object} body
 * @param {string | undefined} token
 * @returns {Promise<Game>}
 */
export function change(id, route, body, token) {
  const seat = token && { Authorization: `Bearer ${token}` };
  return post(`${gamePath(id)}/${route}`, body, { ...seat, "Idempotency-Key": randomToken() });
}

/**
 * Whether nothing can change the game any more.
 * @param {Game} game
 */
export const isFinal = (game) =>
  (game.game_over && game.access === "seats" && !game.open_seats) ||
  ["resignation", "timeout", "agreement"].includes(game.end ?? "");

/**
 * Follows a game until it is final or gone, or `signal` aborts.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {{ game(game: Game): void, online(isOnline: boolean): void, gone(why: Refusal): void }} on
 */
export function follow(id, signal, on) {
  if (signal.aborted) return;
  const source = new EventSource(`${gamePath(id)}/events`);
  signal.addEventListener("abort", () => source.close());
  source.onopen = () => on.online(true);
  source.onmessage = (event) => {
    const game = JSON.parse(event.data);
    if (isFinal(game)) source.close();
    on.game(game);
  };
  source.onerror = async () => {
    on.online(false);
    // The browser reconnects by itself, except after a status other than 200.
    if (source.readyState !== EventSource.CLOSED) return;
    const answer = await request(gamePath(id)).catch((error) => error);
    if (answer instanceof Refusal && !signal.aborted) on.gone(answer);
    else setTimeout(() => follow(id, signal, on), 2000);
  };
}

/** @param {string} text */
export const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;

/**
 * @param {string} path
 * @param {Record<string, string>} headers
 * @param {string} body
 */
export function announce(path, headers, body) {
  // A token stays off the screen, which may be shared.
  const flags = Object.entries(headers).map(([name, value]) =>
    name === "Authorization"
      ? `-H "Authorization: Bearer $TOKEN"`
      : `-H ${quoted(`${name}: ${value}`)}`,
  );
  const masked = body.replace(/"token":"[^"]*"/, `"token":"'"$TOKEN"'"`);
  const data = [`curl ${quoted(location.origin + path)}`, ...flags, masked].join(" \\\n  ");
  actions.dispatchEvent(new MessageEvent("message", { data }));
}
