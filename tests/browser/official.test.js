// Renju's openings and passing, through the client module.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";

import { Client } from "../../web/client.js";
import { startProxy, startServer } from "./server.js";

const RENJU = { size: 15, k: 5, win: "renju", passes: true };
const at = (row, col) => ({ row, col });

async function until(live, holds) {
  const signal = AbortSignal.timeout(20_000);
  while (!holds()) await once(live, "change", { signal });
}

/** Gives the opener's game and the other's, and `turn`, which waits for the game of whoever must act. */
async function setUp(t, opening) {
  const client = new Client({ baseUrl: (await startServer(t)).url });
  const settings = { rules: RENJU, access: "seats", official: true, move_ms: 60_000, opening };
  const created = await client.create(settings);
  const joined = await client.join(created.id, { invite: created.invite });
  const lives = [created, joined].map(({ id, seat }) => client.as(seat.token).follow(id));
  t.after(() => lives.forEach((live) => live.close()));
  const turn = async (step) => {
    const { version, next, opening } = await client.game(created.id);
    assert.equal(opening.step, step);
    const live = lives[(next === 1) === opening.swapped ? 1 : 0];
    await until(live, () => live.game?.version === version);
    return live;
  };
  return { opener: lives[0], other: lives[1], turn };
}

async function passToADraw(turn) {
  const white = await turn("done");
  const passed = white.pass();
  const { move_count, next, last_move, board } = white.expected;
  assert.deepEqual([move_count, next, last_move, board], [6, 1, null, white.game.board]);
  await passed;
  const { end, winner } = await (await turn("done")).pass();
  assert.deepEqual([end, winner], ["passes", null]);
}

test("Taraguchi-10 with ten offers", async (t) => {
  const { opener, turn } = await setUp(t, "taraguchi10");
  await assert.rejects((await turn("place")).move(at(0, 0)), { code: "outside_zone" });
  for (const [point, choice] of [
    [at(7, 7), "black"],
    [at(6, 8), "black"],
    [at(9, 9), "white"],
    [at(6, 6), "offer_ten"],
  ]) {
    const live = await turn("place");
    const placed = live.move(point);
    assert.equal(live.expected.next, null);
    await placed;
    await (await turn("choose")).choose(choice);
  }
  await (await turn("offer")).offerFifths(Array.from({ length: 10 }, (_, col) => [2, col]));
  const white = await turn("pick");
  const picked = white.move(at(2, 4));
  const { next, opening, last_move } = white.expected;
  const game = await picked;
  assert.deepEqual([next, opening, last_move], [game.next, game.opening, game.last_move]);
  await assert.rejects(opener.abort(), { code: "official_game" });
  await passToADraw(turn);
});

test("Soosyrv-8", async (t) => {
  const { opener, other, turn } = await setUp(t, "soosyrv8");
  assert.equal(await turn("place"), opener);
  const nexts = [];
  await Promise.all(
    [at(7, 7), at(6, 7), at(8, 7)].map((point) => {
      const placed = opener.move(point);
      nexts.push(opener.expected.next);
      return placed;
    }),
  );
  assert.deepEqual(nexts, [1, 1, null]);
  await (await turn("choose")).choose("white");
  await (await turn("place")).move(at(9, 7));
  await (await turn("declare")).declare(2);
  await (await turn("choose")).choose("white");
  assert.equal(await turn("offer"), other);
  const offer = (...cols) => other.offerFifths(cols.map((col) => [7, col]));
  await assert.rejects(offer(6, 8), { code: "invalid_offer" });
  await offer(6, 9);
  await (await turn("pick")).move(at(7, 9));
  await passToADraw(turn);
});

test("a pass waits for the move before it, and is refused on a changed board", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server.url);
  const { id } = await server.send("/games", { rules: RENJU });
  const live = new Client({ baseUrl: proxy.url }).follow(id);
  t.after(() => live.close());
  await until(live, () => live.game);
  const answers = await Promise.all([live.move(at(7, 7)), live.pass(), live.move(at(7, 8))]);
  assert.deepEqual(answers[2].board[7].slice(7, 9), [1, 1]);
  const release = proxy.hang();
  await server.send(`/games/${id}/move`, at(0, 0));
  const passed = live.pass();
  release();
  await assert.rejects(passed, { code: "stale_version" });
});
