// Ratings and tournaments, through the client module.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Client, Unreachable } from "../../web/client.js";
import { startMock, startProxy, startServer } from "./server.js";
import { JWT_FLAGS, closing, jwt, until } from "./users.js";

const QUICK = { attempts: [500, 500, 500, 1500], pause: 20 };
const ADMIN_KEY = "an admin key for the tests";
const CUP = { name: "Cup", format: "round_robin", pause_ms: 0, game: { move_ms: 60_000 } };

/** Ada's id needs escaping in a path. */
async function setUp(t) {
  const server = await startServer(t, ...JWT_FLAGS, "--admin-key", ADMIN_KEY);
  const anyone = new Client({ baseUrl: server.url });
  const [ada, bo, cy] = ["id/ada", "bo", "cy"].map((user) => anyone.as(jwt(user)));
  return { server, anyone, ada, bo, cy };
}

/** The details of a feed's events of one type, as they come. */
function heard(feed, type) {
  const details = [];
  feed.addEventListener(type, ({ detail }) => details.push(detail));
  return details;
}

const act = (client, id, route) => client.send(`/games/${id}/${route}`, { body: "{}" });

describe("ratings", { concurrency: 4 }, () => {
  test("follow from a rated quick match", async (t) => {
    const { anyone, ada, bo } = await setUp(t);
    const feed = closing(t, ada.feed());
    const changes = heard(feed, "rating");
    const { id } = await ada.match({ rated: true, name: "Ada" });
    const { rated, players } = await bo.match({ rated: true });
    assert.deepEqual([rated, ...players.map(({ rating }) => rating)], [true, 1500, 1500]);
    assert.equal((await anyone.liveGames()).games[0].id, id);
    // A rating comes only over the stream, which shows as presence once it is open.
    while (!(await anyone.presence(id)).connected.includes(true)) await sleep(10);
    await act(bo, id, "resign");
    await until(() => changes.length);

    const profile = await ada.profile();
    const [{ rules, rating, wins }] = profile.ratings;
    assert.deepEqual([profile.name, rules, wins], ["Ada", "tic-tac-toe", 1]);
    assert.deepEqual(changes, [{ game: id, rules, rating, change: rating - 1500 }]);
    assert.deepEqual(await anyone.as(() => null).profile("id/ada"), profile);
    assert.deepEqual(await anyone.liveGames(), { games: [] });
    await assert.rejects(anyone.profile(), { status: 401 });
  });

  test("are ranked in pages", async (t) => {
    const { anyone, ada, bo } = await setUp(t);
    await ada.match({ rated: true });
    let { id } = await bo.match({ rated: true });
    // Enough games for neither rating to be provisional.
    for (let games = 0; games < 20; games++) {
      await act(games % 2 ? ada : bo, id, "resign");
      await act(ada, id, "rematch");
      id = (await act(bo, id, "rematch")).rematch;
    }
    const first = await anyone.leaderboard("tic-tac-toe", { limit: 1 });
    const second = await anyone.leaderboard("tic-tac-toe", { cursor: first.cursor });
    const ranks = [first, second].map(({ players }) => players.map(({ rank }) => rank));
    assert.deepEqual([ranks, second.cursor], [[[1], [2]], null]);
    await assert.rejects(anyone.leaderboard("chess"), { code: "not_found" });
  });
});

describe("a tournament", { concurrency: 4 }, () => {
  test("of three is played to its end", async (t) => {
    const { anyone, ada, bo, cy } = await setUp(t);
    const { id } = await ada.createTournament(CUP);
    const live = closing(t, anyone.followTournament(id));
    const news = heard(closing(t, cy.feed()), "tournament");
    for (const [name, player] of Object.entries({ Ada: ada, Bo: bo, Cy: cy })) {
      await player.joinTournament(id, { name });
      closing(t, player.feed()).addEventListener("game", ({ detail: game }) => {
        // Whoever is later in the alphabet loses.
        if (!game.game_over && game.players.some((other) => other.name < name))
          act(player, game.id, "resign");
      });
    }
    await assert.rejects(bo.startTournament(id), { code: "not_organiser" });
    assert.equal((await ada.startTournament(id)).status, "running");
    await until(() => live.tournament?.status === "finished", 15_000);

    const { standings, version } = live.tournament;
    const rows = standings.map(({ rank, name, points }) => `${rank} ${name} ${points}`);
    assert.deepEqual(rows, ["1 Ada 2", "2 Bo 1", "3 Cy 0"]);
    assert.deepEqual(await anyone.tournament(id), live.tournament);
    const [played, bye] = (await anyone.round(id, 3)).pairings;
    assert.deepEqual((await anyone.game(played.games[0])).tournament, { id, round: 3 });
    assert.equal(bye.bye, true);
    await until(() => news.at(-1)?.id === id && news.at(-1).version === version);
  });

  test("is left, and cancelled", async (t) => {
    const { ada, bo } = await setUp(t);
    const { id } = await ada.createTournament(CUP);
    assert.equal((await bo.joinTournament(id)).players, 1);
    assert.equal((await bo.leaveTournament(id)).players, 0);
    await ada.cancelTournament(id);
    await assert.rejects(bo.joinTournament(id), { code: "tournament_closed" });
  });

  test("is listed by the operator", async (t) => {
    const { server, anyone } = await setUp(t);
    const body = JSON.stringify({ ...CUP, listed: true });
    const headers = { "X-Admin-Key": ADMIN_KEY };
    await fetch(`${server.url}/tournaments`, { method: "POST", headers, body });
    assert.equal((await anyone.tournaments()).tournaments[0].name, "Cup");
  });

  test("is found again by its organiser", async (t) => {
    const { ada } = await setUp(t);
    const { id } = await ada.createTournament(CUP);
    assert.equal((await ada.myTournaments()).tournaments[0].id, id);
  });

  test("is not made twice when the answer is lost", async (t) => {
    const { url, requests } = await startMock(t, () => [502, "Bad Gateway"]);
    const client = new Client({ baseUrl: url, timing: QUICK });
    await assert.rejects(client.createTournament(CUP), Unreachable);
    assert.equal(requests.length, 1);
  });
});

describe("a tournament's follower", { concurrency: 4 }, () => {
  test("notices a dead connection, and learns what happened meanwhile", async (t) => {
    const { server, ada } = await setUp(t);
    const proxy = await startProxy(t, server.url);
    const { id } = await ada.createTournament(CUP);
    const watcher = new Client({ baseUrl: proxy.url, timing: { ...QUICK, silence: 600 } });
    const live = closing(t, watcher.followTournament(id));
    await until(() => live.connection === "online");
    const mend = proxy.drop();
    await ada.joinTournament(id);
    await until(() => live.connection === "offline");
    mend();
    await until(() => live.connection === "online" && live.tournament.players === 1);
  });

  test("follows the server back to a backup", async (t) => {
    const { server, ada } = await setUp(t);
    const { id } = await ada.createTournament(CUP);
    const restore = await server.backUp();
    const live = closing(t, ada.followTournament(id));
    await ada.joinTournament(id);
    await until(() => live.tournament?.players === 1);
    await restore();
    await until(() => live.tournament.players === 0);
  });

  test("holds one poll, and is silent once closed", async (t) => {
    const { url, requests } = await startMock(t, (_, count) =>
      count === 1 ? [200, { version: 7 }] : undefined,
    );
    const live = closing(t, new Client({ baseUrl: url, timing: QUICK }).followTournament("cup"));
    const changes = heard(live, "change");
    await until(() => requests.length === 2);
    await sleep(700);
    live.close();
    await sleep(200);
    const urls = requests.map(({ url }) => url);
    assert.deepEqual([urls, changes.length], [["/tournaments/cup", "/tournaments/cup?after=7"], 1]);
  });

  test("gives up on an unknown id", async (t) => {
    const { anyone } = await setUp(t);
    const live = closing(t, anyone.followTournament("nothing"));
    await until(() => live.connection === "gone");
  });
});
