// Plays a seated game through openapi-fetch, with the types that openapi-typescript made.
import assert from "node:assert/strict";

import createClient from "openapi-fetch";

import type { paths } from "./built/api.js";

const api = createClient<paths>({ baseUrl: process.argv[2] });

async function answer<T>(request: Promise<{ data?: T; error?: { detail: string } }>): Promise<T> {
  const { data, error } = await request;
  assert.ok(data, error?.detail);
  return data;
}

let game = await answer(api.POST("/games", { body: { rules: "connect-four", access: "seats" } }));
assert.ok(game.invite && game.seat);
const params = { path: { id: game.id } };
const joined = await answer(
  api.POST("/games/{id}/join", { params, body: { invite: game.invite } }),
);
const tokens = [game.seat.token, joined.seat?.token];

for (const [ply, col] of [3, 4, 3, 4, 3, 4, 3].entries()) {
  const headers = { Authorization: `Bearer ${tokens[ply % 2]}` };
  game = await answer(api.POST("/games/{id}/move", { params, headers, body: { col } }));
}
assert.deepEqual([game.winner, game.end, game.last_move?.row], [1, "line", 2]);

const late = await api.POST("/games/{id}/move", { params, body: { col: 0 } });
assert.equal(late.error?.code, "unauthorized");

// Each answer goes back to a route that takes the same thing.
const { rules, board } = game;
const { moves } = await answer(api.GET("/games/{id}/moves", { params }));
assert.equal((await answer(api.POST("/winner", { body: { rules, moves } }))).result, "A");
const reached = await answer(api.POST("/validate", { body: { rules, board, witness: true } }));
assert.ok(reached.valid);
const copy = await answer(api.POST("/games", { body: { rules, moves: reached.moves } }));
assert.deepEqual([copy.status, copy.board], [reached.status, board]);

const verdict = await answer(api.POST("/validate", { body: { board: ["XX.", "...", "..."] } }));
const cause: string = verdict.valid ? verdict.status : verdict.reason;
assert.equal(cause, "wrong_count");

const guest = await answer(api.POST("/guests"));
const headers = { Authorization: `Bearer ${guest.token}` };
const hosted = await answer(
  api.POST("/games", { headers, body: { access: "seats", name: "Ty", metadata: { room: 7 } } }),
);
const mine = await answer(api.GET("/me/games", { headers, params: { query: { limit: 1 } } }));
assert.deepEqual([mine.games[0]?.id, mine.games[0]?.metadata?.room], [hosted.id, 7]);
console.log("The TypeScript client played its game.");
