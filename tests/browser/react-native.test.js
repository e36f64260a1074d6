// The client module with React Native's globals: its fetch, its AbortController, and little else.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import abortController from "abort-controller";
import XMLHttpRequest from "xhr2";

import { startMock, startProxy, startServer } from "./server.js";
import { JWT_FLAGS, closing, jwt, until } from "./users.js";

// React Native lacks these, or has lesser ones of its own.
const NODES_OWN = `fetch Headers Request Response FormData URLSearchParams ReadableStream TextDecoder
  TextDecoderStream crypto EventTarget Event DOMException structuredClone`;
for (const name of NODES_OWN.split(/\s+/)) delete globalThis[name];
Object.assign(globalThis, {
  XMLHttpRequest,
  AbortController: abortController.AbortController,
  AbortSignal: abortController.AbortSignal,
});
await import("whatwg-fetch");
const { Client } = await import("../../web/client.js");

function follow(t, client, id) {
  const live = client.follow(id);
  t.after(() => live.close());
  return live;
}

/** A host behind a proxy, and a friend who has only a seat's token. */
async function setUp(t, timing) {
  const server = await startServer(t);
  const proxy = await startProxy(t, server.url);
  const anonymous = new Client({ baseUrl: server.url });
  const { token } = await anonymous.guest();
  const client = new Client({ baseUrl: proxy.url, credential: token, timing });
  const { id, invite } = await client.create({ access: "seats" });
  const { seat } = await anonymous.join(id, { invite });
  const [host, friend] = [client, anonymous.as(seat.token)].map((each) => follow(t, each, id));
  await until(() => host.connection === "online" && friend.connection === "online");
  return { server, proxy, client, id, host, friend };
}

describe("the client in React Native", { concurrency: 4 }, () => {
  test("plays a game, and hears of its rematch", async (t) => {
    assert.ok(fetch.polyfill && !AbortSignal.timeout);
    const { client, id, host, friend } = await setUp(t);
    for (let ply = 0; ply < 5; ply++) {
      const [mover, other] = ply % 2 ? [friend, host] : [host, friend];
      await mover.move({ row: ply % 2, col: Math.floor(ply / 2) });
      await until(() => other.game.move_count === ply + 1);
    }
    assert.equal(friend.game.winner, 1);
    await host.offer("rematch");
    await friend.offer("rematch");
    await until(() => host.game.rematch);
    assert.equal((await client.moves(id, { from: 3 })).moves.length, 2);
    await assert.rejects(host.move({ row: 2, col: 2 }), { code: "game_over", status: 409 });
  });

  test("notices a dead connection, and sends a move through it once", async (t) => {
    const timing = { attempts: [500, 500, 500, 1500], pause: 20, silence: 600 };
    const { proxy, host, friend } = await setUp(t, timing);
    await host.move({ row: 0, col: 0 });
    await until(() => friend.game.move_count === 1);
    const mend = proxy.drop();
    await friend.move({ row: 1, col: 1 });
    await until(() => host.connection === "offline");
    mend();
    await until(() => host.connection === "online" && host.game.move_count === 2);
    const release = proxy.hang();
    const answer = host.move({ row: 2, col: 2 });
    await sleep(1200);
    release();
    assert.equal((await answer).move_count, 3);
  });

  test("follows the server back to a backup, and sees a game go", async (t) => {
    const { server, client, host } = await setUp(t);
    const restore = await server.backUp();
    await host.move({ row: 0, col: 0 });
    await restore();
    await until(() => host.game.move_count === 0);
    const open = await client.create({});
    const live = follow(t, client, open.id);
    await until(() => live.game);
    await client.delete(open.id);
    await until(() => live.connection === "gone");
  });

  test("stays online in a quiet game, and holds no poll while set aside", async (t) => {
    const { url, requests } = await startMock(t, ({ url }) =>
      url.includes("after") ? undefined : [200, { version: 7 }],
    );
    const live = follow(t, new Client({ baseUrl: url, timing: { pause: 20, silence: 300 } }), "id");
    const states = new Set();
    live.addEventListener("change", () => states.add(live.connection));
    await until(() => requests.length >= 4);
    live.setAside(true);
    await sleep(1000);
    const [read, poll] = ["/games/id", "/games/id?after=7"];
    assert.deepEqual(
      requests.map(({ url }) => url),
      [read, poll, read, poll, read],
    );
    assert.deepEqual([...states], ["online"]);
  });

  test("pauses between polls that come back with no news", async (t) => {
    const { url, requests } = await startMock(t, () => [200, { version: 7 }]);
    follow(t, new Client({ baseUrl: url }), "id");
    await until(() => requests.length >= 6);
    assert.ok(requests[5].at - requests[0].at >= 750);
  });

  test("polls a user's games, and sees them end", async (t) => {
    const { url } = await startServer(t, ...JWT_FLAGS);
    const ada = new Client({ baseUrl: url, credential: jwt("ada"), timing: { feedPoll: 100 } });
    const [feed, heard] = [closing(t, ada.feed()), []];
    feed.addEventListener("game", ({ detail }) => heard.push(detail.game_over));
    const { id } = await ada.as(jwt("bo")).challenge("ada");
    await until(() => feed.challenges.length === 1);
    await ada.accept(id);
    await until(() => feed.games.get(id)?.seat);
    await ada.as(jwt("bo")).decline(id);
    await until(() => feed.games.get(id).game_over);
    assert.deepEqual(heard, [false, false, true]);
  });

  test("stays present by long polls, and sees the other go", async (t) => {
    const { url } = await startServer(t, ...JWT_FLAGS);
    const ada = new Client({ baseUrl: url, credential: jwt("ada"), timing: { silence: 1000 } });
    const bo = ada.as(jwt("bo"));
    const { id } = await ada.challenge("bo", { play_as: 1 });
    await bo.accept(id);
    const [hers, his] = [ada, bo].map((each) => closing(t, each.follow(id, { presence: true })));
    await until(() => String(hers.connected) === "true,true");
    his.close();
    await until(() => String(hers.connected) === "true,false", 12_000);
  });

  test("adds and removes listeners as a browser does", async (t) => {
    const { host } = await setUp(t);
    const [heard, leaving] = [[], new AbortController()];
    const removed = () => heard.push("removed");
    host.addEventListener("change", removed);
    host.addEventListener("change", () => heard.push("aborted"), { signal: leaving.signal });
    host.addEventListener("change", ({ target }) => heard.push(target === host), { once: true });
    host.removeEventListener("change", removed);
    leaving.abort();
    await host.move({ row: 0, col: 0 });
    assert.deepEqual(heard, [true]);
  });
});
