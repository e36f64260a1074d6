// People find each other, play, and look back at the game.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  DESKTOP,
  SHORT,
  SIDEWAYS,
  UPRIGHT,
  button,
  cell,
  choose,
  inspect,
  openFile,
  pieces,
  press,
  retype,
  says,
  seated,
  shared,
  status,
  tap,
  visit,
} from "./harness.js";
import { startServer } from "./server.js";

for (const flags of [[], ["--guests", "off"]]) {
  test(`friends meet by a link, play and have a rematch, with flags [${flags}]`, async (t) => {
    const server = await startServer(t, ...flags);
    const look = (page, name) => flags.length || inspect(page, name);
    const ada = await visit(t, server.url, SHORT);
    await choose(ada, "A friend");
    await ada.locator("#setup [name=name]").fill("<b>Ada");
    await ada.locator("#setup [name=clock]").selectOption("5+3");
    await look(ada, "setup");
    await press(ada, "Start");
    await status(ada, "Waiting for a player");
    await look(ada, "waiting");
    const invite = await ada.locator("#invite input").inputValue();
    await ada.goto(invite);
    await says(ada, "<b>Ada (you)");
    assert.equal(await button(ada, "Take a seat").count(), 0);

    const bo = await visit(t, invite, SIDEWAYS);
    await bo.getByPlaceholder("Your name").fill("Bo");
    await look(bo, "invited");
    await press(bo, "Take a seat");
    await status(ada, "Your move");
    await bo.goto(invite);
    await bo.reload();
    await says(bo, "Bo (you)");
    const late = await visit(t, invite, DESKTOP);
    await says(late, "This game is full, so you are watching.");

    await tap(cell(bo, "A6"));
    await says(bo, "It is not your turn.");
    await press(bo, "Close this message");
    await says(bo, "Without a first move in time");
    for (const [count, name] of [..."DEDEDE"].entries()) {
      await tap(cell([ada, bo][count % 2], `${name}6`));
      await Promise.all([ada, bo].map((page) => pieces(page, count + 1)));
    }
    await press(bo, "Offer a draw");
    await says(ada, "Bo wants a draw.");
    await look(ada, "offer");
    await press(ada, "Decline");
    await says(bo, "No draw: the game goes on.");
    await press(ada, "Take back");
    await says(bo, "wants to take back column 4 and column 5.");
    await look(bo, "offer-sideways");
    await press(bo, "Decline");
    await says(ada, "No takeback: the move stands.");
    await tap(cell(ada, "D6"));
    await status(ada, "You win");
    await status(late, "<b>Ada wins");
    await look(ada, "won");
    await look(late, "won-desktop");
    assert.match(
      await ada.locator("#curl pre").textContent(),
      /\/move'.*Bearer \$TOKEN.*"position":\d+/s,
    );

    await press(bo, "Rematch");
    await press(ada, "Accept");
    await status(bo, "Your move");
    await pieces(ada, 0);
    await press(ada, "Call off");
    await press(ada, "Yes, call it off");
    await status(bo, "Called off");
  });
}

test("a code is read out, Swap2 is played, and the game is in one's list", async (t) => {
  const server = await startServer(t);
  const [ada, bo] = [await visit(t, server.url, DESKTOP), await visit(t, server.url)];
  await choose(ada, "Gomoku");
  await choose(ada, "A friend");
  await ada.locator("#setup [name=opening]").selectOption("swap2");
  await ada.getByLabel("Time for a move").selectOption("120");
  await press(ada, "Start");
  const code = (await ada.getByText(/^Code /).textContent()).slice(5);
  await bo.getByLabel("Their code").fill("000000");
  await press(bo, "Join");
  await says(bo, "No game has that code.");
  await retype(bo.getByLabel("Their code"), code.toLowerCase());
  await press(bo, "Join");
  await bo.getByPlaceholder("Your name").fill("Bo");
  await press(bo, "Take a seat");
  await status(ada, "Place 3 opening stones");
  await says(ada, /[12]:\d\d left/);
  for (const name of ["H8", "J9", "G10"]) await tap(cell(ada, name));
  await status(bo, "Choose your colour");
  await inspect(bo, "swap2");
  await press(bo, "Black");
  await says(ada, "You play White.");
  await status(ada, "Your move");
  await tap(ada.getByRole("link", { name: "My games" }));
  await says(ada, "Against Bo");
  await inspect(ada, "games");
  await tap(ada.getByRole("link", { name: /Your move/ }));
  await pieces(ada, 3);
});

test("strangers meet in a quick match", async (t) => {
  const server = await startServer(t);
  const pages = [await visit(t, server.url, UPRIGHT), await visit(t, server.url, SIDEWAYS)];
  for (const page of pages) await choose(page, "Quick match");
  await press(pages[0], "Find an opponent");
  await press(pages[0], "Call off");
  await press(pages[0], "Yes, call it off");
  await press(pages[0], "Look again");
  await status(pages[0], "Looking for an opponent");
  const left = pages[0].url().split("=")[1];
  await Promise.all([
    pages[0].waitForResponse(/abort$/),
    tap(pages[0].getByRole("link", { name: "New game" })),
  ]);
  assert.equal((await server.send(`/games/${left}`)).end, "aborted");
  for (const page of pages) await press(page, "Find an opponent");
  for (const page of pages) await says(page, /Your move|Red to move/);
  assert.equal(pages[0].url(), pages[1].url());
});

test("the computer is seen to think, and a hint goes with its position", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url, DESKTOP);
  await choose(page, "Renju");
  await choose(page, "The computer");
  await page.getByRole("combobox", { name: "Level" }).selectOption("5");
  await press(page, "Start");
  await status(page, "Your move");
  assert.equal(await button(page, "Take back").getAttribute("aria-disabled"), "true");
  await Promise.all([
    status(page, "The computer is thinking…"),
    page.locator("#board .sending .piece").first().waitFor(),
    tap(cell(page, "H8")),
  ]);
  await pieces(page, 2);
  for (let asked = 0; asked < 2; asked++) {
    await Promise.all([says(page, "Looking for a hint…"), press(page, "Hint")]);
    await says(page, /^Try [A-O]\d+\./);
    assert.equal(await page.locator("#board .hint").count(), 1);
  }
  await press(page, "Take back");
  await says(page, /^Taken back: .*H8/);
  assert.equal(await page.locator("#board .hint").count(), 0);
});

test("a finished game is reviewed, with its graph and turning point", async (t) => {
  const server = await startServer(t);
  const { page } = await shared(t, server, { rules: "connect-four", moves: "3344556" }, UPRIGHT);
  await press(page, "Review");
  await press(page, "Turning point");
  await says(page, /The turning point: Yellow is lost after column \d\. Better was column \d\./);
  assert.equal((await page.locator("#graph polygon").getAttribute("points")).split(" ").length, 10);
  await inspect(page, "review");
});

test("the turning point is the loser's last missed chance", async (t) => {
  const settings = { rules: { misere: true }, moves: "a1b1a2b2a3" };
  const { page } = await shared(t, await startServer(t), settings);
  await press(page, "Review");
  await press(page, "Turning point");
  assert.equal(await page.locator("#step").inputValue(), "4");
});

test("where guests are turned off, a former guest still hosts, and keeps their seat", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await choose(page, "A friend");
  await press(page, "Start");
  await status(page, "Waiting for a player");
  const earlier = page.url().split("&")[0];
  await server.stop();
  await server.start("--guests", "off");
  await tap(page.getByRole("link", { name: "New game" }));
  await says(page, "Not on this server");
  assert.ok(await page.getByRole("radio", { name: /Quick match/ }).isDisabled());
  await press(page, "Start");
  await status(page, "Waiting for a player");
  const [hosted, code] = [
    page.url().split("&")[0],
    (await page.getByText(/^Code /).textContent()).slice(5),
  ];
  await tap(page.getByRole("link", { name: "My games" }));
  for (const game of [earlier, hosted])
    await page.locator(`#unfinished a[href="${new URL(game).hash}"]`).waitFor();
  await tap(page.getByRole("link", { name: "New game" }));
  await page.getByLabel("Their code").fill(code.toLowerCase());
  await press(page, "Join");
  await page.waitForURL((url) => url.href.startsWith(hosted));
  assert.equal((await server.send(`/games/${hosted.split("=")[1]}`)).open_seats, 1);
});

test("a server that wants a key is not blamed on the record", async (t) => {
  const page = await visit(t, (await startServer(t, "--api-key", "a-key-of-some-length")).url);
  await openFile(page, "(;GM[4]SZ[15];B[hh];W[hi])");
  await says(page, "This server does not let you do that.");
  const { y, height } = await page.locator("#open-failure").boundingBox();
  assert.ok(y + height <= page.viewportSize().height);
});

test("a record opens under its rules, with its result, and survives a reload", async (t) => {
  const server = await startServer(t);
  const { path, other } = await seated(t, server, { rules: "renju", moves: "h8i9j8" });
  await other("resign");
  const record = await (await fetch(`${server.url}${path}/record?format=sgf`)).text();
  const page = await visit(t, server.url, SIDEWAYS);
  await openFile(page, "no record");
  await says(page, "That file cannot be opened");
  await openFile(page, record);
  await status(page, "Black wins");
  await page.reload();
  await says(page, "White resigned.");
  await says(page, "Renju: Black needs exactly five");
  await page.locator("#graph polygon").waitFor();
  await inspect(page, "record");
  await page.keyboard.press("ArrowLeft");
  await status(page, "Move 2 of 3");
});

test("a browser that holds two seats plays the one that the address names", async (t) => {
  const server = await startServer(t);
  const { id, seat, invite } = await server.send("/games", { access: "seats", moves: "a1" });
  const seats = [seat, (await server.send(`/games/${id}/join`, { invite })).seat];
  const page = await visit(t, server.url);
  for (const seat of seats)
    await page.evaluate(
      ([key, text]) => localStorage.setItem(key, text),
      [`${id}/${seat.player}`, JSON.stringify(seat)],
    );
  await page.goto(`${server.url}/#game=${id}&seat=2`);
  await status(page, "Your move");
});
