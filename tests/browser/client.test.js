// The client module in Node, through a bad network.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { startProxy, startServer } from "./server.js";

/** Twenty times quicker than the real thing, but for the server's pings. */
const QUICK = { attempts: [125, 125, 125, 400], pause: 20, silence: 600 };

async function setUp(t, settings, timing) {
  const server = await startServer(t);
  const source = await (await fetch(`${server.url}/client.js`)).text();
  const module = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  const seat = async (take) => {
    const proxy = await startProxy(t, server.url);
    const anonymous = new module.Client({ baseUrl: proxy.url });
    const { token } = await anonymous.guest();
    const game = await take(anonymous.as(token));
    const client = new module.Client({ baseUrl: proxy.url, credential: token, timing });
    const live = client.follow(game.id);
    t.after(() => live.close());
    return { proxy, client, live, game };
  };
  const host = await seat((client) => client.create({ access: "seats", code: true, ...settings }));
  const friend = await seat((client) => client.joinByCode({ code: host.game.join_code }));
  await Promise.all(
    [host, friend].map(({ live }) => until(live, () => live.game?.open_seats === 0)),
  );
  return { ...module, server, host, friend };
}

async function until(live, holds, milliseconds = 20_000) {
  const signal = AbortSignal.timeout(milliseconds);
  while (!holds()) await once(live, "change", { signal });
}

function dice(seed) {
  return (sides) => (seed = (seed * 48271) % 2147483647) % sides;
}

describe("the client", { concurrency: 4 }, () => {
  for (const [seed, rules] of [
    [11, "connect-four"],
    [22, { size: 6, k: 4, turns: "connect6" }],
    [33, { size: 5, k: 4 }],
  ]) {
    test(`finishes game ${seed} through drops, delays, hangs and cuts`, async (t) => {
      const { server, host, friend } = await setUp(t, { rules }, QUICK);
      const [weather, meant] = [dice(seed), []];
      let isOver = false;
      const spoil = async ({ proxy }) => {
        while (!isOver) {
          const mend = [
            proxy.drop,
            proxy.hang,
            () => (proxy.cut(), () => {}),
            () => (proxy.delay(90), () => proxy.delay(0)),
          ][weather(4)]();
          await sleep(weather(500));
          mend();
          await sleep(weather(150));
        }
      };
      const play = async ({ live }, player) => {
        const [pick, sent] = [dice(seed + player), []];
        for (;;) {
          await until(live, () => live.game.game_over || live.expected.next === player);
          if (live.game.game_over) return Promise.all(sent);
          const { board, rules, move_count } = live.expected;
          const free = board.flatMap((cells, row) =>
            cells.flatMap((mark, col) => (mark || (rules.gravity && row) ? [] : [{ row, col }])),
          );
          if (free.length === 0) await until(live, () => live.game.game_over);
          if (free.length === 0) continue;
          const { row, col } = free[pick(free.length)];
          const answer = live.move(rules.gravity ? { col } : { row, col });
          meant[move_count] ??= live.expected.last_move;
          // A stone that follows the winning one is the only one that may be refused.
          sent.push(answer.catch((error) => assert.equal(error.code, "game_over")));
        }
      };
      const storms = [host, friend].map(spoil);
      await Promise.all([play(host, 1), play(friend, 2)]).finally(() => (isOver = true));
      await Promise.all(storms);
      const { moves, version } = await server.send(`/games/${host.game.id}/moves`);
      assert.ok(moves.length >= 7 && meant.length - moves.length <= 1);
      assert.deepEqual(moves, meant.slice(0, moves.length));
      assert.deepEqual(
        [version, host.live.game.version, friend.live.game.version],
        Array(3).fill(moves.length + 1),
      );
    });
  }

  for (const outage of [100, 13_000]) {
    test(`catches up within 20 seconds of a silent outage of ${outage} ms, at its real pace`, async (t) => {
      const { host, friend } = await setUp(t, {});
      const mends = [host, friend].map(({ proxy }) => proxy.drop());
      const answer = host.live.move({ row: 1, col: 1 });
      await sleep(outage);
      mends.forEach((mend) => mend());
      await Promise.all(
        [host, friend].map(({ live }) => until(live, () => live.game.move_count === 1, 20_000)),
      );
      assert.equal((await answer).version, 2);
    });
  }

  test("keeps the server's clock when answers come late", async (t) => {
    const { server, host, friend } = await setUp(t, {
      clock: { initial_ms: 600_000 },
      move_ms: 60_000,
    });
    const release = friend.proxy.hang();
    await host.live.move({ row: 1, col: 1 });
    await sleep(5000);
    release();
    await until(friend.live, () => friend.live.game.move_count === 1);
    const { clock } = await server.send(`/games/${host.game.id}`);
    assert.ok(Math.abs(friend.live.clockLeft(2) - clock.remaining_ms[1]) < 1500);
    assert.ok(friend.live.turnLeft() < 56_500);
  });

  test("acts across what it has not seen only where that is safe", async (t) => {
    const { host, friend } = await setUp(t, {});
    const unseen = async (hidden, act, cross) => {
      const release = hidden.proxy.hang();
      await act();
      const answer = cross();
      release();
      return answer;
    };
    await unseen(
      host,
      () => friend.live.offer("draw"),
      () => host.live.move({ row: 0, col: 0 }),
    );
    await until(friend.live, () => friend.live.game.move_count === 1);
    const late = unseen(
      host,
      () => friend.live.move({ row: 1, col: 1 }),
      () => host.live.offer("undo"),
    );
    await assert.rejects(late, { code: "stale_version" });
    await until(host.live, () => host.live.game.move_count === 2);
    const resigned = await unseen(
      friend,
      () => host.live.move({ row: 2, col: 2 }),
      () => friend.live.resign(),
    );
    assert.deepEqual([resigned.end, resigned.move_count], ["resignation", 3]);
  });

  test("waits as long as it is told to", async (t) => {
    const { Client } = await setUp(t, {});
    let asked = 0;
    const busy = createServer((_, answer) => {
      asked++;
      answer.writeHead(429, { "Retry-After": 60 }).end('{"code": "rate_limited"}');
    });
    await once(busy.listen(0, "127.0.0.1"), "listening");
    const live = new Client({ baseUrl: `http://127.0.0.1:${busy.address().port}` }).follow("id");
    t.after(() => (live.close(), busy.close(), busy.closeAllConnections()));
    await until(live, () => live.connection === "offline");
    await sleep(1500);
    assert.equal(asked, 1);
  });

  test("reaches the other routes, and tells a refusal from silence", async (t) => {
    const { Client, Unreachable, server, host, friend } = await setUp(t, {
      rules: "gomoku",
      opening: "swap2",
    });
    const { client, game } = host;
    await Promise.all([0, 1, 2].map((col) => host.live.move({ row: 7, col })));
    assert.equal((await friend.live.choose("black")).opening.swapped, true);
    assert.equal((await client.legalMoves(game.id)).moves.length, 222);
    const { moves, rules } = await client.moves(game.id);
    assert.equal((await client.review({ moves, rules, time_ms: 20 })).moves.length, 3);
    assert.equal((await client.analyze({ moves: [] })).value, "draw");
    const sgf = await (await fetch(client.recordUrl(game.id, "sgf"))).text();
    assert.equal((await client.import(sgf)).moves.length, 3);
    const waiting = await client.match({});
    assert.deepEqual(
      (await client.myGames({ status: "playing" })).games.map(({ id }) => id),
      [waiting.id, game.id],
    );
    await client.delete(waiting.id);
    await assert.rejects(client.game(waiting.id), { code: "not_found" });
    const gone = client.follow(waiting.id);
    await until(gone, () => gone.connection === "gone");
    await server.stop();
    await assert.rejects(new Client({ baseUrl: server.url, timing: QUICK }).guest(), Unreachable);
    await server.start();
  });
});
