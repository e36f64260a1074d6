import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { PHONE, cell, choose, pieces, press, shoot, start, status } from "./harness.js";

test("two players and a watcher play Connect Four to a win", async (t) => {
  const server = await start(t);
  const red = await server.visit(server.url);
  await choose(red, "Online");
  await red.getByLabel("Clock").selectOption("5+3");
  await shoot(red, "setup");
  await press(red, "Start");
  await status(red, "Waiting for a player");
  await shoot(red, "waiting");

  const invite = await red.locator("#invite input").inputValue();
  assert.match(invite, /\/#game=[\w-]+&invite=[\w-]+$/);
  const yellow = await server.visit(invite, { ...PHONE, colorScheme: "dark" });
  await press(yellow, "Take a seat");
  await status(red, "Your move");
  await yellow.getByText("Yellow (you)").waitFor();
  const watcher = await server.visit(await red.locator("#watch input").inputValue(), {
    colorScheme: "dark",
  });

  let count = 0;
  const allSee = () => Promise.all([red, yellow, watcher].map((page) => pieces(page, count)));
  const play = async (columns) => {
    for (const col of columns) {
      await cell([red, yellow][count++ % 2], 0, col).click();
      await allSee();
    }
  };
  await play([3, 4, 4, 0]);
  await cell(yellow, 0, 1).click();
  await yellow.getByRole("alert").getByText("the turn of player 1").waitFor();
  await cell(watcher, 0, 1).click();
  await watcher.getByRole("alert").getByText("You are watching").waitFor();

  await press(yellow, "Take back");
  await red.getByText("Yellow asked for a takeback.").waitFor();
  await shoot(yellow, "takeback-phone");
  await press(red, "Accept");
  count--;
  await allSee();

  await yellow.reload();
  await status(yellow, "Your move");
  await play([5, 5]);

  // A move made while the server is down is retried, and lands once.
  await server.stop();
  await watcher.getByText("Reconnecting…").waitFor();
  await cell(yellow, 0, 6).click();
  await server.restart();
  count++;
  await allSee();

  await play([5, 6, 6, 2, 6]);
  await status(red, "You win");
  await status(watcher, "Red wins");
  assert.equal(await watcher.locator("#board line").count(), 1);
  assert.match(await watcher.locator(".last").getAttribute("aria-label"), /^Row 2, column 6: Red/);
  assert.match(
    await red.locator("#curl pre").textContent(),
    /\/move'.*Bearer \$TOKEN.*\{"col":6,"version":14\}/s,
  );
  await shoot(red, "won");
  await shoot(watcher, "won-dark");
});

test("one device plays by keyboard, and gets no link", async (t) => {
  const server = await start(t);
  const page = await server.visit(server.url);
  await choose(page, "Tic-tac-toe");
  await press(page, "Start");
  await status(page, "X to move");
  await page.getByRole("link", { name: "API" }).focus();
  const moves = [
    ["Tab"],
    ["ArrowUp"],
    ["ArrowLeft"],
    ["ArrowDown"],
    ["ArrowDown", "ArrowRight", "ArrowRight"],
  ];
  for (const [index, keys] of moves.entries()) {
    for (const key of [...keys, "Enter"]) await page.keyboard.press(key);
    await pieces(page, index + 1);
  }
  await status(page, "X wins");
  assert.equal(await page.locator(".link:visible").count(), 0);
  await shoot(page, "tic-tac-toe");
  await press(page, "Take back");
  await press(page, "Offer a draw");
  await press(page, "Accept");
  await status(page, "Draw by agreement");
});

test("a board of your own fits a phone", async (t) => {
  const server = await start(t);
  const page = await server.visit(server.url, PHONE);
  await choose(page, "Your own");
  for (const [label, value] of [
    ["Rows", "13"],
    ["Columns", "11"],
    ["Players", "3"],
  ]) {
    await page.getByRole("spinbutton", { name: label }).fill(value);
  }
  await shoot(page, "setup-phone");
  await press(page, "Start");
  for (let count = 1; count <= 5; count++) {
    await cell(page, 4 + (count % 2), 2 + count).tap();
    await pieces(page, count);
  }
  await status(page, "Player 3 to move");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await shoot(page, "stones-phone");
});

test("Renju marks forbidden points, and its record can be stepped through", async (t) => {
  const server = await start(t);
  const body = JSON.stringify({ rules: "renju", moves: "f8a1g8c1h6e1h7g1" });
  const game = await (await fetch(`${server.url}/games`, { method: "POST", body })).json();
  const page = await server.visit(`${server.url}/#game=${game.id}`);
  const forbidden = page.getByRole("gridcell", { name: "Row 7, column 7: forbidden" });
  await forbidden.waitFor();
  await shoot(page, "renju");
  await forbidden.click();
  await status(page, "White wins by a forbidden move");

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "SGF" }).click(),
  ]);
  const file = {
    name: "game.sgf",
    mimeType: "text/plain",
    buffer: readFileSync(await download.path()),
  };
  await page.getByRole("link", { name: "New game" }).click();
  await page.getByLabel("Played as").selectOption("renju");
  await page.getByLabel("A psq or SGF file").setInputFiles(file);
  await status(page, "Move 9 of 9: White wins by a forbidden move");
  await page.keyboard.press("ArrowLeft");
  await press(page, "Back");
  await status(page, "Move 7 of 9");
  await pieces(page, 7);
  await shoot(page, "record");
  await page.getByRole("link", { name: "New game" }).click();
  await page.getByRole("button", { name: "Start" }).waitFor();
});

test("the computer replies, and hints lead to a draw with it", async (t) => {
  const server = await start(t);
  const page = await server.visit(server.url);
  await choose(page, "Tic-tac-toe");
  await choose(page, "The computer");
  await page.getByRole("combobox", { name: "Level" }).selectOption("5");
  await page.getByLabel("You move").selectOption("2");
  await shoot(page, "setup-computer");
  await press(page, "Start");
  for (let count = 1; count < 9; count += 2) {
    await pieces(page, count);
    await press(page, "Hint");
    await page.getByText("With best play it is a draw.").waitFor();
    if (count === 3) await shoot(page, "hint");
    await page.locator("#board .hint").click();
  }
  await status(page, "Draw: the board is full");
  await press(page, "Take back");
  await pieces(page, 7);
});

test("the client guide's example plays from another origin", async (t) => {
  const server = await start(t);
  const page = await server.visit(`${server.url.replace("127.0.0.1", "localhost")}/health`);
  const source = readFileSync("built/docs/client.js", "utf8");
  const winner = await page.evaluate(
    async ([source, url]) => {
      const client = await import(`data:text/javascript,${encodeURIComponent(source)}`);
      const created = await client.create(url);
      const tokens = [created.seat.token, crypto.randomUUID()];
      const end = new Promise((resolve) =>
        client.follow(url, created.id, (game) => game.game_over && resolve(game)),
      );
      let game = await client.join(url, created.id, created.invite, tokens[1]);
      while (!game.game_over) game = await client.move(url, game, tokens[game.next - 1], game.next);
      return (await end).winner;
    },
    [source, server.url],
  );
  assert.equal(winner, 1);
});
