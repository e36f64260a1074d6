// Make the types beside this file: `npx openapi-typescript openapi.yaml -o inarow-api.d.ts`
import type { components } from "./inarow-api.js";

type Schemas = components["schemas"];
type Game = Schemas["Game"];

/** Sends the same request, headers and all, until it gets an answer that is not worth retrying. */
async function post(
  url: string,
  body: object,
  headers: Record<string, string> = {},
): Promise<Game> {
  for (let attempt = 1; attempt <= 8; attempt++) {
    const init = {
      method: "POST",
      headers,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(30_000),
    };
    const answer = await fetch(url, init)
      .then(async (response) => ({ status: response.status, json: await response.json() }))
      .catch(() => null);
    if (answer && answer.status < 300) return answer.json;
    if (answer && answer.status < 500 && answer.status !== 429) {
      const problem: Schemas["Problem"] = answer.json;
      throw new Error(problem.detail, { cause: problem.code });
    }
    await new Promise((resume) => setTimeout(resume, 1000 * attempt));
  }
  throw new Error("the server cannot be reached");
}

/** Keep the answer's `seat.token`, and send its `id` and `invite` to the other player. */
export function create(server: string): Promise<Game> {
  const game: Schemas["NewGame"] = {
    rules: "connect-four",
    access: "seats",
    clock: { initial_ms: 300_000, increment_ms: 3000 },
  };
  return post(`${server}/games`, game);
}

/** Make `token` with `crypto.randomUUID()`, and store it before you call this. */
export function join(server: string, id: string, invite: string, token: string): Promise<Game> {
  return post(`${server}/games/${id}/join`, { invite, token } satisfies Schemas["JoinRequest"]);
}

export function move(server: string, game: Game, token: string, col: number): Promise<Game> {
  const body: Schemas["MoveRequest"] = { col, position: game.position };
  const headers = { Authorization: `Bearer ${token}`, "Idempotency-Key": crypto.randomUUID() };
  return post(`${server}/games/${game.id}/move`, body, headers);
}

/** Calls `show` with each state of a seated game, until it is over or gone. */
export function follow(server: string, id: string, show: (game: Game) => void): void {
  const source = new EventSource(`${server}/games/${id}/events`);
  source.onmessage = (event: MessageEvent<string>) => {
    const game: Game = JSON.parse(event.data);
    if (game.game_over) source.close();
    show(game);
  };
  source.onerror = async () => {
    // The browser reconnects by itself, except after a status other than 200.
    if (source.readyState !== EventSource.CLOSED) return;
    const response = await fetch(`${server}/games/${id}`).catch(() => null);
    if (response?.status !== 404) setTimeout(() => follow(server, id, show), 2000);
  };
}
