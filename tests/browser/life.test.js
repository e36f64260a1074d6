// An app's whole life, through a saved copy of the server's `/client.js` alone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { startProxy, startServer } from "./server.js";
import { JWT_FLAGS, closing, jwt, until } from "./users.js";

test("a guest signs in, challenges, plays, claims, blocks and leaves", async (t) => {
  const server = await startServer(t, ...JWT_FLAGS);
  // A `data:` module can import no file, so this also shows that the copy needs none.
  const source = await (await fetch(`${server.url}/client.js`)).text();
  const { Client } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  const [adasLine, bosLine] = [await startProxy(t, server.url), await startProxy(t, server.url)];
  const app = new Client({ baseUrl: adasLine.url });
  const bo = new Client({ baseUrl: bosLine.url, credential: () => jwt("bo") });

  // Ada tries the app as a guest.
  const { token } = await app.guest();
  const guest = app.as(token);
  const first = await guest.create({ access: "seats", bot: { level: 1 } });

  // She signs in, and her game follows her.
  const ada = app.as(async () => jwt("ada"));
  await ada.link(token);
  await ada.link(token);
  await assert.rejects(bo.link(token), { status: 409, code: "already_linked" });
  await assert.rejects(guest.myGames(), { status: 401 });
  const adasFeed = closing(t, ada.feed());
  await until(() => adasFeed.games.get(first.id)?.seat);

  // She challenges Bo, who hears of it and accepts.
  const bosFeed = closing(t, bo.feed());
  await until(() => bosFeed.connection === "online");
  const settings = { rules: "gomoku", clock: { initial_ms: 600_000 }, name: "Ada" };
  const { id, source: origin, challenge } = await ada.challenge("bo", { ...settings, play_as: 1 });
  assert.deepEqual([origin, challenge], ["challenge", "bo"]);
  await until(() => bosFeed.challenges[0]?.id === id);
  assert.equal((await bo.accept(id, { name: "Bo" })).seat.player, 2);
  await until(() => adasFeed.games.get(id)?.open_seats === 0 && !bosFeed.challenges.length);

  // They greet each other, and play.
  const [hers, his] = [ada, bo].map((each) => closing(t, each.follow(id, { presence: true })));
  await until(() => [hers, his].every((live) => String(live.connected) === "true,true"));
  const heard = [];
  hers.addEventListener("say", ({ detail }) => heard.push(detail));
  await his.say("good_luck");
  await until(() => heard.length);
  assert.deepEqual(heard, [{ player: 2, phrase: "good_luck" }]);
  await hers.move({ row: 7, col: 7 });
  await until(() => his.game.move_count === 1);
  await his.move({ row: 8, col: 8 });
  await until(() => hers.game.move_count === 2);

  // Her network fails under a move, which is made once when it is back.
  const mend = adasLine.drop();
  const answer = hers.move({ row: 7, col: 8 });
  await until(() => hers.connection === "offline", 15_000);
  mend();
  assert.equal((await answer).move_count, 3);
  await until(() => adasFeed.games.get(id).move_count === 3, 20_000);
  await until(() => hers.connection === "online" && his.game.move_count === 3, 20_000);

  // His fails for good, and she claims the game.
  bosLine.drop();
  bosLine.cut();
  await until(() => hers.connected?.[1] === false, 15_000);
  await assert.rejects(hers.claim(), { code: "cannot_claim" });
  await sleep(31_000);
  const { winner, end } = await hers.claim();
  assert.deepEqual([winner, end], [1, "timeout"]);

  // She blocks him. He cannot tell, and she is not shown his challenge.
  await ada.block("bo");
  assert.deepEqual(await ada.blocks(), { users: ["bo"] });
  const boAtHome = new Client({ baseUrl: server.url, credential: jwt("bo") });
  assert.equal((await boAtHome.challenge("ada")).challenge, "ada");
  assert.deepEqual((await ada.challenges()).games, []);
  await until(() => adasFeed.games.get(id).game_over);
  assert.deepEqual(adasFeed.challenges, []);

  // She deletes her account. He keeps their game, without her in it.
  adasFeed.close();
  await ada.deleteMe();
  assert.deepEqual((await ada.myGames()).games, []);
  const kept = await boAtHome.game(id);
  assert.deepEqual(
    kept.players.map(({ user, name }) => [user, name]),
    [
      [null, null],
      ["bo", "Bo"],
    ],
  );
  assert.deepEqual([kept.seat.player, (await boAtHome.moves(id)).total], [2, 3]);
});
