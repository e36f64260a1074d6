// A player is told what decides the game, what is awaited, and nothing that the page cannot know.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { describe } from "node:test";

import { button, cell, choose, link, onPhones, person, pieces, play, press } from "./harness.js";
import { says, seated, shared, status, tap, visit } from "./harness.js";
import { startProxy, startServer } from "./server.js";

const isInView = (part) =>
  part.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight && element.scrollWidth <= element.clientWidth;
  });

describe("waiting", { concurrency: 2 }, () => {
  onPhones("a first move is awaited only for a time", async (t, options, look) => {
    const server = await startServer(t);
    const page = await visit(t, server.url, options);
    await choose(page, "A friend");
    await page.locator("#setup [name=clock]").selectOption("1+1");
    await page.locator("#setup [name=seat]").selectOption("2");
    await press(page, "Start");
    await status(page, "Waiting for a player");
    const { game, invite } = Object.fromEntries(new URLSearchParams(page.url().split("#")[1]));
    await server.send(`/games/${game}/join`, { invite });
    await says(page, "Without a first move in time, the game is called off.");
    await says(page, /^(1:00|0:\d\d) left$/);
    await look(page, "first-move");

    const brief = await seated(t, server, { first_move_ms: 2000, play_as: 1 }, { options });
    await status(brief.page, "Called off");
  });

  onPhones("a game of three can be left", async (t, options) => {
    const server = await startServer(t);
    const { page, token } = await person(t, server, "Ada", options);
    const settings = { access: "seats", rules: { size: 6, k: 3, players: 3 } };
    const { id, invite } = await server.send("/games", settings, token);
    const tokens = [token];
    while (tokens.length < 3)
      tokens.push((await server.send(`/games/${id}/join`, { invite })).seat.token);
    for (const [col, token] of tokens.entries())
      await server.send(`/games/${id}/move`, { row: 0, col }, token);
    await page.goto(`${server.url}/#game=${id}`);
    await press(page, "Leave");
    await press(page, "Yes, leave");
    await status(page, "Called off");
  });

  onPhones("a quick match says what it looks for", async (t, options, look) => {
    const page = await visit(t, (await startServer(t)).url, options);
    await choose(page, "Quick match");
    assert.equal(await page.locator("#setup [name=speed] option").count(), 2);
    assert.ok(await page.locator("#setup [name=clock]").isHidden());
    await look(page, "match-setup");
    await press(page, "Find an opponent");
    await status(page, "Looking for an opponent");
    assert.equal(await page.locator("#terms").textContent(), "Connect Four · 3 min + 2 s");
    await says(page, "You will meet whoever asks for this game and clock.");
    await look(page, "match-wait");
  });
});

describe("terms", { concurrency: 2 }, () => {
  onPhones("misère is in view, and does not carry over", async (t, options) => {
    const page = await visit(t, (await startServer(t)).url, options);
    await page.getByLabel("Misère").check();
    assert.match(await page.locator("#summary").textContent(), /Misère/);
    await press(page, "Start");
    await status(page, "Red to move");
    assert.ok(await isInView(page.locator("#terms").getByText("Misère")));
    await tap(link(page, "New game"));
    await button(page, "Start").waitFor();
    assert.equal(await page.getByLabel("Misère").isChecked(), false);
  });

  onPhones("an invitee sees them before sitting down", async (t, options, look) => {
    const server = await startServer(t);
    const { id, invite } = await server.send("/games", {
      access: "seats",
      rules: { preset: "gomoku", misere: true },
      opening: "swap2",
      move_ms: 30_000,
      clock: { initial_ms: 300_000, increment_ms: 3000 },
    });
    const page = await visit(t, `${server.url}/#game=${id}&invite=${invite}`, options);
    await button(page, "Take a seat").waitFor();
    assert.match(await page.locator("#terms").textContent(), /Misère.*Swap2.*30 s a move/);
    assert.ok(await isInView(page.locator("#terms")));
    assert.doesNotMatch(await page.locator("#players").textContent(), /Black|White/);
    assert.equal(await page.locator("#players .piece").count(), 0);
    await look(page, "terms");
  });
});

describe("words", { concurrency: 2 }, () => {
  onPhones("Connect6 says which stone is due, and a flag who fell", async (t, options) => {
    const server = await startServer(t);
    const settings = { rules: "connect6", moves: "j10" };
    const { page } = await shared(t, server, settings, options);
    await status(page, "White to move: stone 1 of 2");
    await play(page, "A1");
    await status(page, "White to move: stone 2 of 2");

    const timed = await shared(t, server, { clock: { initial_ms: 1000 } }, options);
    await play(timed.page, "A1");
    await status(timed.page, "X wins");
    await says(timed.page, "O ran out of time.");
    await tap(cell(timed.page, "B2"));
    assert.equal(await timed.page.locator("#detail").textContent(), "O ran out of time.");
  });

  onPhones("a takeback names and marks what it removes", async (t, options, look) => {
    const { page, other } = await seated(t, await startServer(t), {}, { options });
    await play(page, "A1");
    await pieces(page, 1);
    await other("move", { row: 1, col: 1 });
    await pieces(page, 2);
    await play(page, "C3");
    await pieces(page, 3);
    await other("undo");
    await says(page, "O wants to take back B2 and C3.");
    assert.equal(await page.locator("#board .disputed").count(), 2);
    await look(page, "takeback");
    await press(page, "Allow");
    await pieces(page, 1);
  });

  onPhones("a hint follows from the state", async (t, options, look) => {
    const server = await startServer(t);
    const { page } = await shared(t, server, { rules: "gomoku", moves: "h8i9" }, options);
    await page.route("**/analyze", async (route) => {
      await page.waitForTimeout(1500);
      await route.fulfill({ json: { value: "unknown", score: 0.999, best: [6, 6] } });
    });
    await press(page, "Hint");
    await press(page, "Hint");
    await says(page, "Try G9. Your chances are over 99%.");
    await tap(cell(page, "G9"));
    await button(page, "Play G9").waitFor();
    assert.equal(await page.locator("#detail").textContent(), "Try G9. Your chances are over 99%.");
    await look(page, "hint");

    const small = await shared(t, server, { moves: "a1a2b1b2" }, options);
    await press(small.page, "Hint");
    await says(small.page, "Try C1. It wins in 1 move.");
    const labels = await cell(small.page, "A1").evaluate((corner) =>
      ["::before", "::after"].map((part) => getComputedStyle(corner, part).content).sort(),
    );
    assert.deepEqual(labels, ['"1"', '"A"']);
  });
});

describe("offline", { concurrency: 2 }, () => {
  onPhones("a shared device shows nothing that it cannot know", async (t, options, look) => {
    const server = await startServer(t);
    const proxy = await startProxy(t, server.url);
    const settings = { moves: "a1a2b1b2", clock: { initial_ms: 300_000 } };
    const { page } = await shared(t, { ...server, url: proxy.url }, settings, options);
    const mend = proxy.drop();
    await tap(cell(page, "C1"));
    await tap(cell(page, "C2"));
    await says(page, "The last action has not reached the server yet.");
    assert.equal(await cell(page, "C2").locator(".piece").count(), 0);
    await status(page, "Not sent yet");
    await press(page, "Take back");
    await says(page, "Your last action is still on its way.");
    assert.deepEqual(await page.locator("#players time").allTextContents(), ["–:––", "–:––"]);
    await look(page, "offline");
    mend();
    await status(page, "X wins");
  });

  onPhones("a move that a reload cut off is sent, or the player is told", async (t, options) => {
    const server = await startServer(t);
    const { page, state } = await shared(t, server, {}, options);
    const cutOff = async (name) => {
      await page.route("**/move", () => {});
      await Promise.all([page.waitForRequest(/move$/), tap(cell(page, name))]);
      const game = page.url();
      await page.goto(`${server.url}/health`);
      await page.unrouteAll({ behavior: "ignoreErrors" });
      return () => page.goto(game);
    };
    await (
      await cutOff("B2")
    )();
    await pieces(page, 1);
    const comeBack = await cutOff("A1");
    await server.send(`/games/${(await state()).id}/move`, { row: 0, col: 2 });
    await comeBack();
    await says(page, "Your move at A1 was not sent.");
  });
});

describe("a request that is stuck", { concurrency: 2 }, () => {
  onPhones("still counts after a look at another screen", async (t, options) => {
    const { page } = await seated(t, await startServer(t), {}, { options });
    await page.route("**/move", (route) => route.abort());
    await tap(cell(page, "A3"));
    await tap(link(page, "My games"));
    await page.waitForURL("**/#games");
    await page.goBack();
    await tap(cell(page, "B2"));
    await says(page, "The last action has not reached the server yet.");
    await page.unrouteAll();
    await cell(page, "A3").locator(".piece").waitFor();
    await status(page, "O to move");
  });

  onPhones("is not taken for sent because the game has moved on", async (t, options) => {
    const { page, other } = await seated(t, await startServer(t), {}, { options });
    await page.route("**/draw", (route) => route.abort());
    await play(page, "A3");
    await status(page, "O to move");
    await Promise.all([page.waitForRequest(/draw$/), press(page, "Offer a draw")]);
    await other("move", { row: 1, col: 1 });
    await page.reload();
    await says(page, "may not have been sent.");
  });
});

// One at a time, since there is one clipboard.
describe("sharing", () => {
  onPhones("the address bar invites, and links and curl are copied", async (t, phone) => {
    const server = await startServer(t);
    const options = { ...phone, permissions: ["clipboard-read", "clipboard-write"] };
    const page = await visit(t, server.url, options);
    const copied = async (target) => {
      await tap(target);
      await page.locator("button.copied:focus").waitFor();
      return page.evaluate(() => navigator.clipboard.readText());
    };
    await choose(page, "A friend");
    await press(page, "Start");
    await status(page, "Waiting for a player");
    const invitation = page.url();
    await tap(page.getByText("The last action, with curl"));
    await says(page, "$TOKEN is the secret that proves who you are.");
    const script = [
      await copied(page.locator("#copy-token")),
      await copied(page.locator("#copy-curl")),
    ];
    const { players } = JSON.parse(execSync(`${script.join("\n")} -s`));
    assert.equal(players[0].user, await page.evaluate(() => JSON.parse(localStorage.guest).user));

    const watcher = await visit(t, await copied(page.locator("#watch button")), phone);
    await says(watcher, "To play here, ask for the invite link or code.");
    await watcher.goto(invitation);
    await press(watcher, "Take a seat");
    await status(page, "Your move");
  });
});
