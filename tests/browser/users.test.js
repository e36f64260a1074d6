// What the client module does for a user: their feed, challenges, presence and account.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Client, Unreachable } from "../../web/client.js";
import { startMock, startProxy, startServer } from "./server.js";
import { JWT_FLAGS, closing, jwt, until } from "./users.js";

const QUICK = { attempts: [500, 500, 500, 1500], pause: 20 };

/** Ada is behind a proxy, and Bo is not. */
async function setUp(t, timing = QUICK) {
  const server = await startServer(t, ...JWT_FLAGS);
  const proxy = await startProxy(t, server.url);
  const ada = new Client({ baseUrl: proxy.url, credential: jwt("ada"), timing });
  const bo = new Client({ baseUrl: server.url, credential: jwt("bo") });
  return { server, proxy, ada, bo };
}

/** Holds back the answers to `send` for longer than one attempt. */
async function withLostAnswer(proxy, send) {
  const release = proxy.hang();
  const answer = send();
  await sleep(700);
  release();
  return answer;
}

describe("a feed", { concurrency: 4 }, () => {
  test("notices a dead connection, and learns what happened meanwhile", async (t) => {
    const { proxy, ada, bo } = await setUp(t, { ...QUICK, silence: 600 });
    const [ended, deleted] = [await ada.challenge("bo"), await ada.create({ access: "seats" })];
    const feed = closing(t, ada.feed());
    const heard = [];
    feed.addEventListener("game", ({ detail }) => heard.push(`${detail.id} ${detail.version}`));
    await until(() => feed.games.size === 2 && feed.connection === "online");
    const mend = proxy.drop();
    await bo.decline(ended.id);
    await bo.as(jwt("ada")).delete(deleted.id);
    const { id } = await bo.challenge("ada");
    await until(() => feed.connection === "offline");
    mend();
    await until(() => feed.games.get(ended.id).game_over && !feed.games.has(deleted.id));
    await until(() => feed.challenges[0]?.id === id);
    assert.deepEqual([heard.length, new Set(heard).size], [4, 4]);
  });

  test("stays online with no games", async (t) => {
    const { ada } = await setUp(t);
    const [feed, states] = [closing(t, ada.feed()), new Set()];
    feed.addEventListener("change", () => states.add(feed.connection));
    await sleep(2000);
    assert.deepEqual([...states], ["online"]);
  });

  test("goes on with a fresh JWT when its own expires", async (t) => {
    const { ada, bo } = await setUp(t);
    let asked = 0;
    const feed = closing(t, ada.as(() => (asked++, jwt("ada", 2))).feed());
    await until(() => feed.connection === "online");
    await sleep(300);
    const before = asked;
    await until(() => asked > before, 70_000);
    await bo.challenge("ada");
    await until(() => feed.challenges.length === 1);
  });

  test("shows a lasting 401, and slows down", async (t) => {
    const { url, requests } = await startMock(t, () => [401, { code: "unauthorized" }]);
    const feed = closing(t, new Client({ baseUrl: url, credential: "old", timing: QUICK }).feed());
    await until(() => requests.length >= 5);
    await sleep(1000);
    assert.deepEqual([feed.connection, feed.refusal.status, requests.length], ["offline", 401, 5]);
  });

  test("outlives a credential function that hangs", async (t) => {
    const { ada, bo } = await setUp(t);
    let asked = 0;
    const credential = () => ([1, 4].includes(++asked) ? new Promise(() => {}) : jwt("ada"));
    const feed = closing(t, ada.as(credential).feed());
    await until(() => asked === 5);
    await bo.challenge("ada");
    await until(() => feed.challenges.length === 1);
  });

  test("drops the challenge of someone who is then blocked", async (t) => {
    const { ada, bo } = await setUp(t);
    await bo.challenge("ada");
    const feed = closing(t, ada.feed());
    await until(() => feed.challenges.length === 1);
    await ada.block("bo");
    feed.reconnect();
    await until(() => feed.challenges.length === 0);
    await ada.unblock("bo");
    assert.deepEqual(await ada.blocks(), { users: [] });
  });

  test("follows the server back to a backup", async (t) => {
    const { server, ada, bo } = await setUp(t);
    const { id } = await ada.challenge("bo");
    const restore = await server.backUp();
    const feed = closing(t, ada.feed());
    await bo.accept(id);
    await until(() => feed.games.get(id)?.open_seats === 0);
    await restore();
    await until(() => feed.games.get(id).open_seats === 1);
  });
});

describe("a lost answer", { concurrency: 4 }, () => {
  test("makes no second challenge", async (t) => {
    const { proxy, ada, bo } = await setUp(t);
    const earlier = await ada.challenge("bo");
    const onPost = () => setTimeout(proxy.hang(), 700);
    const unlucky = new Client({
      baseUrl: proxy.url,
      credential: jwt("ada"),
      timing: QUICK,
      onPost,
    });
    const { id } = await unlucky.challenge("bo");
    assert.deepEqual(
      (await bo.challenges()).games.map((game) => game.id),
      [id, earlier.id],
    );
  });

  test("does not fail an acceptance or a refusal", async (t) => {
    const { proxy, ada, bo } = await setUp(t);
    const [one, other] = [await bo.challenge("ada"), await bo.challenge("ada")];
    assert.equal((await withLostAnswer(proxy, () => ada.accept(one.id))).open_seats, 0);
    assert.equal((await withLostAnswer(proxy, () => ada.decline(other.id))).end, "aborted");
  });

  test("does not fail a guest's deletion", async (t) => {
    const { proxy, ada } = await setUp(t);
    const guest = ada.as((await ada.guest()).token);
    await guest.create({ access: "seats" });
    const release = proxy.hang();
    const answer = guest.deleteMe();
    await sleep(300);
    proxy.cut();
    release();
    await answer;
  });

  test("does not repeat a phrase", async (t) => {
    const { url, requests } = await startMock(t, () => undefined);
    const live = closing(t, new Client({ baseUrl: url, timing: QUICK }).follow("id"));
    await assert.rejects(live.say("hello"), Unreachable);
    assert.equal(requests.filter(({ url }) => url.endsWith("/say")).length, 1);
  });
});

describe("a game", { concurrency: 4 }, () => {
  test("shows presence only for a seat that asks", async (t) => {
    const { ada, bo } = await setUp(t);
    const { id } = await ada.challenge("bo", { play_as: 1 });
    await bo.accept(id);
    const [hers, his] = [closing(t, ada.follow(id, { presence: true })), closing(t, bo.follow(id))];
    await until(() => hers.connected?.[0] && his.game);
    await hers.say("hello");
    await assert.rejects(hers.say("oops"), { status: 429 });
    assert.deepEqual([hers.connected, his.connected], [[true, null], null]);
    assert.deepEqual(await bo.presence(id), { connected: [true, null] });
  });

  test("goes on where a quick match has moved, if asked to", async (t) => {
    const { ada, bo } = await setUp(t);
    const older = await ada.match({});
    const away = closing(t, ada.follow(older.id, { presence: true }));
    await until(() => away.connected?.includes(true));
    away.close();
    await sleep(7000);
    const newer = await bo.match({});
    assert.notEqual(newer.id, older.id);
    const stays = closing(t, bo.follow(newer.id));
    const lives = [
      closing(t, bo.follow(newer.id, { presence: true, redirect: true })),
      closing(t, ada.follow(older.id, { presence: true, redirect: true })),
    ];
    await until(() => lives.every((live) => live.game?.open_seats === 0), 15_000);
    await until(() => stays.game?.moved_to);
    assert.deepEqual([stays.id, ...lives.map(({ id }) => id)], [newer.id, older.id, older.id]);
    assert.equal((await lives[0].abort()).id, older.id);
  });

  test("has a preview, a random side, a longer wait and the times of its moves", async (t) => {
    const { ada, bo } = await setUp(t);
    const { id, join_code } = await ada.create({ access: "seats", code: true, play_as: "random" });
    const preview = await bo.preview(join_code);
    assert.deepEqual([preview.id, preview.open_seats], [id, 1]);
    const { seat } = await bo.joinByCode({ code: join_code });
    const live = closing(t, (seat.player === 1 ? bo : ada).follow(id));
    await until(() => live.game);
    await live.move({ row: 0, col: 0 });
    assert.ok(Date.parse((await bo.moves(id, { times: true })).moves[0].at));
    const { source, deadline } = await ada.match({ move_ms: 86_400_000, wait_ms: 3_600_000 });
    assert.ok(source === "match" && Date.parse(deadline) > Date.now() + 3_000_000);
  });
});
