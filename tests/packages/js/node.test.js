// What is particular to the package: odd arguments, memory, the worker and the guide.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { analyze, Game, importRecord, Refusal, validate, winner } from "inarow";
import * as client from "inarow/client";
import * as worker from "inarow/worker";

const ENDLESS = { rules: "gomoku", moves: "h8", time_ms: 1e12 };

const runModule = (source) =>
  execFileSync("node", ["--input-type=module", "-e", source], { encoding: "utf8" });

test("no argument breaks it", () => {
  const cycle = [];
  cycle.push(cycle);
  const game = new Game("connect-four", "44");
  const odd = [NaN, Infinity, 1n, 1.5, 1e300, Symbol(), () => 1, cycle, "\ud800"];
  for (const value of [...odd, Promise.resolve(1), new Map([[1, 2]])])
    for (const call of [
      () => new Game(value),
      () => game.play(value, 3),
      () => game.drop(value),
      () => game.botMove(value),
      () => game.botMove(1, value),
      () => winner(value),
      () => analyze({ moves: "b2", time_ms: value }),
      () => importRecord(value),
    ])
      assert.throws(call, Refusal, `${call} with ${typeof value}`);
  assert.deepEqual(game.drop("3".length), [5, 1]);
  assert.equal(game.moves().length, 3);
});

test("what is too large is refused before it is written out", () => {
  const row = Array(100_000).fill("........................................");
  for (const call of [
    () => validate({ board: Array(100_000).fill(row) }),
    () => validate({ board: new Int8Array(1e8) }),
    () => importRecord(new Uint8Array(33 << 20)),
  ])
    assert.throws(call, { code: "too_large" });
});

test("typed arrays are lists", () => {
  const board = [0, 1, 2].map((row) => new Int8Array([1, 2, 0].map((n) => (row && n > 1 ? 0 : n))));
  assert.equal(validate({ board }).reason, "wrong_count");
});

test("a search on the largest board has room on the stack", () => {
  const fours = Array.from({ length: 600 }, (_, index) => [
    [4 * Math.floor(index / 24), (index % 24) * 4],
    [4 * Math.floor(index / 24) + 2, (index % 24) * 4 + 2],
  ]).flat();
  for (const rules of [{ win: "renju" }, { misere: true }, { turns: "connect6" }, { k: 90 }]) {
    const game = new Game({ size: 100, k: 5, ...rules }, fours);
    game.play(...analyze({ ...game.toJSON(), time_ms: 300 }).best);
  }
  const full = Array.from({ length: 1000 }, (_, row) =>
    "XO".repeat(500).slice(row % 2, 999 + (row % 2)),
  );
  assert.ok(
    validate({ board: full, rules: { rows: 1000, cols: 999, k: 1001, gravity: true } }).valid,
  );
});

test("games that are dropped in a loop give their memory back, and those that are kept stay whole", () => {
  const kept = new Game({ preset: "renju", passes: true }, ["h8", "pass", "i9"].join(" "));
  const before = [kept.toJSON(), process.memoryUsage().external];
  for (let count = 0; count < 200_000; count++) kept.copy().play(0, 0);
  assert.ok(process.memoryUsage().external - before[1] < 100e6);
  assert.deepEqual(kept.toJSON(), before[0]);
});

test("a bot with a seed repeats itself, in the worker too", async () => {
  const game = new Game("gomoku", "h8 i9");
  for (const level of [1, 3, 4])
    assert.deepEqual(await worker.botMove(game, level, { seed: 5 }), game.botMove(level, 5));
  assert.ok(new Set([1, 2, 3, 4, 5, 6].map((seed) => `${game.botMove(1, seed)}`)).size > 1);
  assert.throws(() => new Game(undefined, "a1 b1 a2 b2 a3").botMove(), { code: "game_over" });
});

test("the worker answers in order, and an abort stops only its own search", async () => {
  const [running, waiting] = [new AbortController(), new AbortController()];
  const first = worker.analyze(ENDLESS, { signal: running.signal });
  const second = worker.analyze(ENDLESS, waiting.signal);
  const refused = assert.rejects(worker.analyze({ moves: "a1 a1" }), { move_index: 1 });
  const last = worker.review({ moves: "b2 b3 a3" });
  waiting.abort();
  await assert.rejects(second, { name: "AbortError" });
  setTimeout(() => running.abort("enough"), 200);
  await assert.rejects(first, (reason) => reason === "enough");
  await refused;
  assert.equal((await last).turning_point, 1);
  await assert.rejects(worker.analyze(ENDLESS, AbortSignal.abort()), { name: "AbortError" });
});

test("progress comes to a callback, whose error ends the search", async () => {
  const server = new client.Client({ baseUrl: process.env.INAROW_URL });
  const request = { rules: "renju", moves: "h8 i9", variations: 2, time_ms: 500 };
  for (const ask of [analyze, worker.analyze, server.analyze]) {
    const heard = [];
    const onProgress = (soFar) => heard.push([soFar.variations.length, winner({ moves: [] }).next]);
    await ask({ ...request, onProgress });
    assert.deepEqual(heard[0], [2, 1]);
    const answer = await ask(request, { onProgress: () => heard.splice(0) });
    assert.deepEqual([heard, answer.variations.length], [[], 2]);
  }
  const onProgress = () => assert.fail("enough");
  assert.throws(() => analyze(ENDLESS, { onProgress }), /enough/);
  await assert.rejects(worker.analyze(ENDLESS, { onProgress }), /enough/);
  const stop = new AbortController();
  const options = { onProgress: () => stop.abort("enough"), signal: stop.signal };
  await assert.rejects(server.analyze({ ...ENDLESS, time_ms: 10_000 }, options), /enough/);
});

test("options hold more of a request, and none is dropped", async () => {
  const game = new Game("connect-four", "4455");
  for (const ask of [analyze, worker.analyze])
    assert.equal((await ask(game, { all_moves: true })).moves.length, 7);
  for (const call of [
    () => analyze(game, { depth: 3 }),
    () => worker.review(game, { depth: 3 }),
    () => worker.botMove(game, 3, { depth: 3 }),
    () => worker.botMove(),
    () => new Game(game, "1"),
  ])
    await assert.rejects(async () => call(), { name: "Refusal", code: /^invalid_r/ });
});

test("the client talks to a server, and throws the same Refusal", async () => {
  const server = new client.Client({ baseUrl: process.env.INAROW_URL });
  assert.equal((await server.analyze({ moves: "b2" })).value, "draw");
  await assert.rejects(server.analyze({ moves: "a1 a1" }), Refusal);
});

test("each example in the guide prints what it says, and ends", () => {
  const guide = readFileSync(`${process.env.INAROW_ROOT}/docs/guides/javascript.md`, "utf8");
  const examples = [...guide.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);
  assert.ok(examples.length >= 3);
  for (const example of examples) {
    const said = [...example.matchAll(/console\.log.*; \/\/ (.*\n)/g)].map((match) => match[1]);
    assert.equal(runModule(example), said.join(""));
  }
});
