// Ratings, challenges, company and tournaments, on the page.

import assert from "node:assert/strict";
import { describe, test } from "node:test";

import {
  SIDEWAYS,
  UPRIGHT,
  button,
  cell,
  choose,
  hide,
  inspect,
  link,
  onPhones,
} from "./harness.js";
import { openMenu, person, pieces, play, press, says, seated, status, tap } from "./harness.js";
import { startServer } from "./server.js";

/** Seats two guests in a rated quick match. The first of those given back moves first. */
async function matched(server, guests, settings = {}) {
  let game;
  for (const { token, name } of guests)
    game = await server.send(
      "/match",
      { rated: true, name: name || undefined, ...settings },
      token,
    );
  const players = game.players.map(({ user }) => guests.find((guest) => guest.user === user));
  return { id: game.id, players };
}

describe("ratings", { concurrency: 2 }, () => {
  onPhones("a rated match is played, watched and shown in a profile", async (t, options, look) => {
    const server = await startServer(t);
    const [ada, cy] = [
      await person(t, server, "Ada", options),
      await person(t, server, "Cy", options),
    ];
    await choose(ada.page, "Quick match");
    await ada.page.getByLabel("Rated").check();
    await press(ada.page, "Find an opponent");
    await status(ada.page, "Looking for an opponent");
    const [bo, clock] = [await server.guest(), { initial_ms: 180_000, increment_ms: 2000 }];
    const settings = { rules: "connect-four", clock, rated: true, name: "Bo" };
    const { id } = await server.send("/match", settings, bo.token);
    await says(ada.page, "Bo 1500");
    assert.equal(await button(ada.page, "Hint").count(), 0);
    await look(ada.page, "rated");

    await openMenu(cy.page, "Live games");
    await link(cy.page, /Ada \(1500\)/).waitFor();
    await look(cy.page, "watch");
    await tap(link(cy.page, /Ada \(1500\)/));
    await says(cy.page, "You are watching this game.");

    await server.send(`/games/${id}/resign`, {}, bo.token);
    await says(ada.page, /\(you\) 1500 \+\d+/);
    await openMenu(ada.page, "My profile");
    await ada.page.getByRole("row", { name: /^Connect Four 1[5-9]\d\d\? 1 0 0$/ }).waitFor();
    await look(ada.page, "profile");
  });

  onPhones("the leaderboard leads to profiles", async (t, options, look) => {
    const server = await startServer(t);
    const guests = [await server.guest("Ada"), await server.guest("<i>Bo")];
    let { id } = await matched(server, guests, { rules: "connect-four" });
    for (let games = 0; games < 24; games++) {
      await server.send(`/games/${id}/resign`, {}, guests[games % 2].token);
      await server.send(`/games/${id}/rematch`, {}, guests[0].token);
      id = (await server.send(`/games/${id}/rematch`, {}, guests[1].token)).rematch;
    }
    const { page } = await person(t, server, "Cy", options);
    await openMenu(page, "Leaderboard");
    await page.getByRole("row", { name: /^[12] <i>Bo 1\d{3} 12 0 12$/ }).waitFor();
    await look(page, "leaders");
    await tap(link(page, "<i>Bo"));
    await button(page, "Challenge").waitFor();
    await look(page, "their-profile");
  });
});

describe("company", { concurrency: 2 }, () => {
  onPhones("a past opponent is challenged, and hears of it anywhere", async (t, options, look) => {
    const server = await startServer(t);
    const ada = await person(t, server, "Ada", options);
    const bo = await person(t, server, "Bo", options);
    const { id, players } = await matched(server, [ada, bo]);
    await link(bo.page, /Your move against Ada|has begun/).waitFor();
    await server.send(`/games/${id}/move`, { row: 0, col: 0 }, players[0].token);
    await server.send(`/games/${id}/resign`, {}, bo.token);
    await bo.page.goto(`${server.url}/#review=${id}`);
    await server.send(`/games/${id}/rematch`, {}, ada.token);
    await link(bo.page, "Ada wants a rematch").waitFor();
    await look(bo.page, "news");
    await press(bo.page, "Close this news");

    await tap(link(ada.page, "My games"));
    await tap(ada.page.locator("#opponents").getByRole("link", { name: "Bo" }));
    await press(ada.page, "Challenge");
    await says(ada.page, "Challenge Bo");
    await look(ada.page, "challenge");
    await press(ada.page, "Send the challenge");
    await status(ada.page, "Waiting for an answer");
    await tap(link(bo.page, "Ada challenges you"));
    await status(bo.page, "Ada challenges you");
    await look(bo.page, "challenged");
    await press(bo.page, "Accept");
    await status(bo.page, "Ada to move");

    await hide(bo.page, true);
    await play(ada.page, "D1");
    await bo.page.waitForFunction(() => /^● Your move against .Ada/.test(document.title));
  });

  onPhones("a player is blocked, and an account deleted", async (t, options, look) => {
    const server = await startServer(t);
    const [{ page, token }, bo] = [await person(t, server, "Ada", options), await server.guest()];
    const blocks = async () => {
      const headers = { Authorization: `Bearer ${token}` };
      return (await (await fetch(`${server.url}/me/blocks`, { headers })).json()).users;
    };
    await page.goto(`${server.url}/#user=${bo.user}&name=Bo`);
    await press(page, "Block");
    await says(page, "They are blocked.");
    assert.deepEqual(await blocks(), [bo.user]);
    await openMenu(page, "My profile");
    await page.locator("#blocked").getByRole("link", { name: "Bo" }).waitFor();
    await press(page, "Delete my account");
    await look(page, "delete");
    await press(page, "Yes, delete it");
    await button(page, "Start").waitFor();
    assert.deepEqual(await blocks(), []);
    assert.ok(!(await page.evaluate(() => JSON.stringify(localStorage))).includes(token));
  });

  onPhones("phrases are heard, and a game that was left is claimed", async (t, options, look) => {
    const server = await startServer(t);
    const pair = [await person(t, server, "", options), await person(t, server, "", options)];
    const { id, players } = await matched(server, pair, { clock: { initial_ms: 600_000 } });
    const [stayer, leaver] = players.map(({ page }) => page);
    for (const page of [stayer, leaver]) await page.goto(`${server.url}/#game=${id}`);
    await press(leaver, "Say");
    await look(leaver, "say");
    await press(leaver, "Good luck!");
    await says(stayer, "“Good luck!”");
    for (const [col, { token }] of [...players, players[0]].entries())
      await server.send(`/games/${id}/move`, { row: 0, col }, token);
    await leaver.close();
    await says(stayer, "O is away. After 30 seconds you can claim the game.");
    await look(stayer, "away");
    await button(stayer, "Claim the game").waitFor({ timeout: 45_000 });
    await press(stayer, "Claim the game");
    await says(stayer, "O did not move in time.");
  });
});

describe("openings", { concurrency: 2 }, () => {
  const zone = (page) => page.locator("#board .zone").count();

  onPhones("zones are drawn, and fifth moves offered and picked", async (t, options, look) => {
    const server = await startServer(t);
    const pair = [await person(t, server, "", options), await person(t, server, "", options)];
    const settings = { rules: "renju", opening: "yamaguchi", rated: false };
    const { id, players } = await matched(server, pair, settings);
    const [opener, responder] = players.map(({ page }) => page);
    for (const page of [opener, responder]) await page.goto(`${server.url}/#game=${id}`);
    await says(opener, "A stone for Black goes at the centre.");
    assert.equal(await zone(opener), 1);
    await play(opener, "H8");
    await says(opener, "in the central 3×3 square.");
    await tap(cell(opener, "A1"));
    await says(opener, "The opening does not allow a stone there.");
    await play(opener, "H9");
    await says(opener, "in the central 5×5 square.");
    await look(opener, "zone");
    await play(opener, "I7");
    await press(opener, "Declare a number");
    await look(opener, "declare");
    await press(opener, "2");
    await press(responder, "White");
    await play(responder, "G7");
    await status(opener, "Offer 2 fifth moves");
    for (const name of ["J6", "I8"]) await tap(cell(opener, name));
    await look(opener, "fifths");
    await press(opener, "Offer them");
    await says(responder, /^On offer: (J6 and I8|I8 and J6)\.$/);
    await look(responder, "pick");
    await tap(cell(responder, "I8"));
    await press(responder, "Play I8");
    await status(responder, "Your move");
    await pieces(opener, 5);
  });

  onPhones("a pass is asked about, and told", async (t, options, look) => {
    const settings = { rules: { preset: "gomoku", passes: true } };
    const { page, other } = await seated(t, await startServer(t), settings, { options });
    await look(page, "pass");
    await press(page, "Pass");
    await press(page, "Yes, pass");
    await says(page, "You passed.");
    await other("pass");
    await says(page, "Both players passed.");
  });

  test("every opening can be started against the computer", async (t) => {
    const { page } = await person(t, await startServer(t), "", UPRIGHT);
    await choose(page, "Renju");
    await choose(page, "The computer");
    const select = page.locator("#setup [name=opening]");
    const titles = (await select.locator("option").allTextContents()).slice(1);
    assert.equal(titles.length, 8);
    for (const label of titles) {
      await select.selectOption({ label });
      await press(page, "Start");
      await says(page, /^Place \d opening stones?$/);
      await page.locator("#terms").getByText(`${label} opening`).waitFor();
      await tap(link(page, "New game"));
    }
  });
});

describe("a tournament's player", { concurrency: 2 }, () => {
  /** Ada's page, and a function that starts a tournament of hers. */
  async function entered(t, server) {
    const [ada, bo] = [await person(t, server, "Ada", UPRIGHT), await server.guest()];
    const cup = { name: "Cup", format: "round_robin", game: { move_ms: 60_000 } };
    const path = `/tournaments/${(await server.send("/tournaments", cup, ada.token)).id}`;
    for (const { token } of [ada, bo]) await server.send(`${path}/join`, {}, token);
    return { ...ada, start: () => server.send(`${path}/start`, {}, ada.token) };
  }

  test("is taken from practice, and a tap that was meant for it plays nothing", async (t) => {
    const server = await startServer(t);
    const { page, start } = await entered(t, server);
    await page.goto(`${server.url}/#game=${(await server.send("/games", { bot: {} })).id}`);
    await status(page, "Your move");
    await page.evaluate(() => {
      const tapLate = () => (
        document.querySelector("#board button").click(),
        (document.body.dataset.tapped = "")
      );
      addEventListener("hashchange", () =>
        setTimeout(function whenDrawn() {
          document.querySelector("#board button") ? tapLate() : setTimeout(whenDrawn, 20);
        }, 600),
      );
    });
    await start();
    await page.locator("body[data-tapped]").waitFor();
    await page.waitForTimeout(500);
    await says(page, "Round 1.");
    assert.equal(await page.locator("#detail").textContent(), "Round 1.");
    assert.equal(await page.locator("#board .piece").count(), 0);
  });

  test("is left at a friend's game, and taken on leaving it", async (t) => {
    const server = await startServer(t);
    const { page, token, start } = await entered(t, server);
    const { id, invite } = await server.send("/games", { access: "seats" }, token);
    await server.send(`/games/${id}/join`, { invite });
    await page.goto(`${server.url}/#game=${id}`);
    await status(page, "Your move");
    await start();
    const news = page.locator("#bulletin").getByText("tournament");
    await news.waitFor();
    // Now the page hears of the tournament's game first, since that is the newer.
    await page.reload();
    await news.waitFor();
    await status(page, "Your move");
    assert.ok(page.url().includes(id));
    await openMenu(page, "Leaderboard");
    await says(page, "Round 1.");
  });

  test("is taken there by a hidden tab, once the one in front has closed", async (t) => {
    const server = await startServer(t);
    const { page, start } = await entered(t, server);
    await hide(page, true);
    const other = await page.context().newPage();
    await other.goto(server.url);
    await button(other, "Start").waitFor();
    await other.goto(`${server.url}/health`);
    await start();
    await page.waitForURL(/#game=/, { timeout: 10_000 });
  });
});

test("three players run a tournament to its end", async (t) => {
  const server = await startServer(t);
  const pages = [];
  for (const [name, phone] of Object.entries({ Ada: UPRIGHT, Bo: SIDEWAYS, Cy: UPRIGHT }))
    pages.push((await person(t, server, name, phone)).page);
  const [ada, bo, cy] = pages;
  const look = (screen) =>
    Promise.all([inspect(ada, `${screen}-upright`), inspect(bo, `${screen}-sideways`)]);
  // The pause between rounds is only for people.
  await ada.route("**/tournaments", (route) => {
    const settings = route.request().postDataJSON();
    return route.continue(settings ? { postData: { ...settings, pause_ms: 1000 } } : {});
  });
  for (const page of [ada, bo]) await openMenu(page, "Tournaments");
  await ada.getByLabel("Its name").fill("The <b>club</b> cup");
  await ada.locator("#organise [name=preset]").selectOption("tic-tac-toe");
  await look("tournaments");
  await press(ada, "Make the tournament");
  await says(ada, "The <b>club</b> cup");
  await button(ada, "Join").waitFor();
  const address = await ada.getByLabel("Link to share").inputValue();
  for (const page of pages) {
    await page.goto(address);
    await press(page, "Join");
    await says(page, "You are in.");
  }
  await look("tournament-open");
  await press(ada, "Start");
  await press(ada, "Yes, start");

  // Whoever is later in the alphabet resigns.
  for (let round = 1; round <= 3; round++) {
    const isPlaying = (page) => page.locator("#detail").getByText(`Round ${round}.`).isVisible();
    let playing = [];
    for (let waited = 0; playing.length < 2; waited++) {
      assert.ok(waited < 300, `nobody was taken to round ${round}`);
      await ada.waitForTimeout(100);
      const found = await Promise.all(pages.map(isPlaying));
      playing = pages.filter((_, at) => found[at]);
    }
    assert.equal(await button(playing[0], "Take back").count(), 0);
    await inspect(playing[0], `tournament-game-${round}`);
    await ada.waitForTimeout(1500);
    await press(playing[1], "Resign");
    await press(playing[1], "Yes, resign");
  }
  for (const page of [ada, bo, cy]) await page.goto(address);
  await says(cy, "Ada wins");
  const rows = await bo.locator("#standings tbody tr").allInnerTexts();
  assert.deepEqual(
    rows.map((row) => row.split(/\s+/).slice(0, 3).join(" ")),
    ["1 Ada 2", "2 Bo 1", "3 Cy 0"],
  );
  await look("tournament-over");
});
