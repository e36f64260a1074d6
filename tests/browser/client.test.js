// The client module in Node, through a bad network.

import assert from "node:assert/strict";
import { once } from "node:events";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Client, Refusal, Unreachable } from "../../web/client.js";
import { startMock, startProxy, startServer } from "./server.js";

/** Twenty times quicker than the real thing, but for the server's pings. */
const QUICK = { attempts: [125, 125, 125, 400], pause: 20, silence: 600 };

async function setUp(t, settings, timing) {
  const server = await startServer(t);
  const seat = async (take) => {
    const proxy = await startProxy(t, server.url);
    const anonymous = new Client({ baseUrl: proxy.url });
    const { token } = await anonymous.guest();
    const game = await take(anonymous.as(token));
    const client = new Client({ baseUrl: proxy.url, credential: token, timing });
    const live = client.follow(game.id);
    t.after(() => live.close());
    return { proxy, token, client, live, game };
  };
  const host = await seat((client) => client.create({ access: "seats", code: true, ...settings }));
  const friend = await seat((client) => client.joinByCode({ code: host.game.join_code }));
  await Promise.all(
    [host, friend].map(({ live }) => until(live, () => live.game?.open_seats === 0)),
  );
  return { server, host, friend };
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
    const busy = await startMock(t, () => [429, { code: "rate_limited" }, { "Retry-After": 60 }]);
    const live = new Client({ baseUrl: busy.url }).follow("id");
    t.after(() => live.close());
    await until(live, () => live.connection === "offline");
    await sleep(1500);
    assert.equal(busy.requests.length, 1);
    assert.equal(live.refusal.status, 429);
  });

  test("reaches the other routes, and tells a refusal from silence", async (t) => {
    const { server, host, friend } = await setUp(t, {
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

describe("a credential function", { concurrency: 4 }, () => {
  const offline = new Error("the sign-in service cannot be reached");
  const failures = {
    throws() {
      throw offline;
    },
    rejects: () => Promise.reject(offline),
    "gives null": async () => null,
    "gives undefined": async () => undefined,
    "gives an empty string": async () => "",
  };

  for (const [name, fail] of Object.entries(failures)) {
    test(`that ${name} delays a move, and takes no anonymous seat`, async (t) => {
      const { server, host } = await setUp(t, {});
      let [toFail, posts] = [6, 0];
      const client = new Client({
        baseUrl: server.url,
        credential: () => (toFail-- > 0 ? fail() : host.token),
        onPost: () => posts++,
        timing: { pause: 20 },
      });
      host.live.client = client;
      assert.equal((await host.live.move({ row: 1, col: 1 })).move_count, 1);
      assert.equal(posts, 1);

      toFail = 2;
      assert.deepEqual((await client.create({ access: "seats" })).seat, { player: 1, token: null });

      toFail = Infinity;
      const { id, invite, join_code } = await server.send("/games", {
        access: "seats",
        code: true,
      });
      await assert.rejects(client.create({ access: "seats" }), Unreachable);
      await assert.rejects(client.match({}), Unreachable);
      await assert.rejects(client.join(id, { invite }), Unreachable);
      await assert.rejects(client.joinByCode({ code: join_code }), Unreachable);
      assert.equal((await server.send(`/games/${id}`)).open_seats, 1);
    });
  }

  test("that fails is given as the cause", async () => {
    const client = new Client({ baseUrl: "", credential: failures.rejects, timing: QUICK });
    await assert.rejects(client.myGames(), { cause: offline });
  });

  test("that gives nothing can still watch, and ask for a guest", async (t) => {
    const { server, host } = await setUp(t, {});
    const signedOut = new Client({ baseUrl: server.url, credential: async () => null });
    assert.equal((await signedOut.game(host.game.id)).id, host.game.id);
    assert.ok((await signedOut.guest()).token);
  });
});

describe("a refusal", { concurrency: 4 }, () => {
  const limited = { code: "rate_limited", detail: "slow down" };
  const clientOf = ({ url }) => new Client({ baseUrl: url, timing: { pause: 20 } });

  test("keeps the problem's fields", async (t) => {
    const client = clientOf(await startServer(t));
    await assert.rejects(client.create({ move_ms: "soon" }), { status: 422, pointer: "/move_ms" });
    const unseated = await startMock(t, () => [401, { code: "unauthorized", signed_in: true }]);
    await assert.rejects(clientOf(unseated).delete("id"), { status: 401, signed_in: true });
  });

  test("is what a lasting 429 is", async (t) => {
    const server = await startServer(t);
    const client = clientOf(server).as((await clientOf(server).guest()).token);
    for (const size of [3, 4, 5, 6, 7]) await client.match({ rules: { size, k: 3 } });
    const error = await client.match({ rules: { size: 8, k: 3 } }).catch((error) => error);
    assert.ok(error instanceof Refusal);
    assert.deepEqual([error.code, error.status], ["rate_limited", 429]);
  });

  test("is what a proxy's 429 is", async (t) => {
    const proxy = await startMock(t, () => [429, "<h1>Too Many Requests</h1>"]);
    await assert.rejects(clientOf(proxy).guest(), { code: "rate_limited", status: 429 });
  });

  for (const status of [429, 503]) {
    test(`does not come of a short ${status}, which is waited out in full`, async (t) => {
      const busy = await startMock(t, (_, count) =>
        count === 1 ? [status, limited, { "Retry-After": 4 }] : [201, { token: "mine" }],
      );
      assert.equal((await clientOf(busy).guest()).token, "mine");
      assert.ok(busy.requests[1].at - busy.requests[0].at >= 4000);
    });
  }

  for (const [form, retryAfter] of Object.entries({
    seconds: () => 600,
    "a date": () => new Date(Date.now() + 600_000).toUTCString(),
  })) {
    test(`comes at once if the wait is long, as ${form}`, async (t) => {
      const busy = await startMock(t, () => [429, limited, { "Retry-After": retryAfter() }]);
      const { status, wait } = await clientOf(busy)
        .match({})
        .catch((error) => error);
      assert.deepEqual([status, Math.round(wait / 60_000), busy.requests.length], [429, 10, 1]);
    });
  }
});

describe("a running clock", { concurrency: 4 }, () => {
  const near = (actual, expected) =>
    assert.ok(Math.abs(actual - expected) < 500, `${actual} is not near ${expected}`);

  /** A game in which player 1 has 5 seconds, which begin to run after `free` milliseconds. */
  function timedGame(version, free, clock) {
    const time = (ahead) => new Date(Date.now() + ahead).toISOString();
    return {
      version,
      position: 2,
      move_count: 2,
      updated_at: time(0),
      deadline: time(60_000),
      clock_deadline: time(free + 5000),
      clock: { remaining_ms: [5000, 9000], running: 1, ...clock },
    };
  }

  /** Follows a server that shows whatever `current` gives, on streams that end at once. */
  async function follow(t, current) {
    const { url } = await startMock(t, ({ url }) => [
      200,
      url.includes("/events") ? `data: ${JSON.stringify(current())}\n\n` : current(),
    ]);
    const live = new Client({ baseUrl: url, timing: { pause: 20 } }).follow("id");
    t.after(() => live.close());
    await until(live, () => live.game);
    return live;
  }

  test("stands still during its delay, and then falls", async (t) => {
    const game = timedGame(3, 3000, { delay_ms: 3000 });
    const live = await follow(t, () => game);
    await sleep(1000);
    assert.deepEqual([live.clockLeft(1), live.clockLeft(2)], [5000, 9000]);
    await sleep(3000);
    near(live.clockLeft(1), Date.parse(game.clock_deadline) - Date.now());
  });

  test("takes back the time of an outage, and stands still after it", async (t) => {
    let game = timedGame(3, 0);
    const live = await follow(t, () => game);
    await sleep(1500);
    near(live.clockLeft(1), Date.parse(game.clock_deadline) - Date.now());
    game = timedGame(4, 4000);
    await until(live, () => live.game.version === 4);
    await sleep(1000);
    assert.equal(live.clockLeft(1), 5000);
    near(live.turnLeft(), Date.parse(game.deadline) - Date.now());
  });
});
