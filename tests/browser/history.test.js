// Games are found again, saved, reviewed and studied.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe } from "node:test";

import { button, cell, link, onPhones, openFile, person, pieces, play, press } from "./harness.js";
import { says, shared, status, tap, visit } from "./harness.js";
import { startServer } from "./server.js";

describe("looking back", { concurrency: 2 }, () => {
  onPhones("an unfinished game stays in the list", async (t, options, look) => {
    const server = await startServer(t);
    const { page } = await person(t, server, "Ada", options);
    const ids = [(await server.send("/games", { bot: { level: 2 } })).id];
    while (ids.length <= 25) ids.unshift((await server.send("/games", { moves: "a1a2b1b2c1" })).id);
    await page.evaluate((ids) => (localStorage["open-games"] = JSON.stringify(ids)), ids);
    await tap(link(page, "My games"));
    const row = page.locator("#unfinished li");
    await row.waitFor();
    assert.match(
      await row.textContent(),
      /computer, level 2 Tic-tac-toe · 0 moves · \w+ \d+, 20\d\d/,
    );
    await look(page, "my-games");
  });

  onPhones("a game is saved only in a format that holds it", async (t, options) => {
    const server = await startServer(t);
    const formats = (page) => page.locator("#downloads a:visible").allTextContents();
    const { page, state } = await shared(t, server, { rules: "gomoku", moves: "h8i9" }, options);
    assert.deepEqual(await formats(page), ["Save as SGF", "Save as psq"]);
    await server.send(`/games/${(await state()).id}/resign`, { player: 1 });
    await status(page, "White wins");
    assert.deepEqual(await formats(page), ["Save as SGF"]);

    const misere = await shared(
      t,
      server,
      { rules: { misere: true }, moves: "a1a2b1b2c1" },
      options,
    );
    assert.deepEqual(await formats(misere.page), ["Save as SGF"]);
    const [file] = await Promise.all([
      misere.page.waitForEvent("download"),
      tap(link(misere.page, "Save as SGF")),
    ]);
    assert.match(file.suggestedFilename(), /20\d\d-\d\d-\d\d.*\.sgf$/);
    await page.goto(server.url);
    await openFile(page, readFileSync(await file.path()));
    await status(page, "O wins");
  });

  onPhones("a file's second game can be chosen", async (t, options, look) => {
    const page = await visit(t, (await startServer(t)).url, options);
    await openFile(page, "(;GM[4]SZ[15];B[hh])(;GM[4]SZ[15]RE[W+R];B[aa];W[hh];B[ab])");
    await pieces(page, 1);
    await page.getByLabel("Which game of the file").selectOption("Game 2 of 2");
    await status(page, "White wins");
    await pieces(page, 3);
    await look(page, "second-game");
  });

  onPhones("the review of a loss on time tells the true story", async (t, options) => {
    const page = await visit(t, (await startServer(t)).url, options);
    await openFile(page, "(;GM[4]SZ[15]RE[W+T];B[hh];W[aa];B[hi];W[ao];B[hj];W[oa])");
    await says(page, "Black ran out of time. On the board: White loses against best play.");
    assert.equal(await button(page, "Turning point").count(), 0);
  });

  onPhones(
    "a failed review is tried again, and its last move can be the turning point",
    async (t, options, look) => {
      const settings = { rules: "renju", moves: "f8a1g8c1h6e1h7g1h8" };
      const { page } = await shared(t, await startServer(t), settings, options);
      await page.route("**/review", (route) =>
        route.fulfill({ status: 422, json: { code: "search_limit" } }),
      );
      await press(page, "Review");
      await says(page, "The computer cannot judge this game.");
      await page.unrouteAll();
      await press(page, "Try again");
      await press(page, "Turning point");
      await says(page, "The turning point: Black is lost after H8.");
      await pieces(page, 9);
      await look(page, "turning-point");
    },
  );

  onPhones(
    "a study plays on from a review, and draws the best variations",
    async (t, options, look) => {
      const server = await startServer(t);
      const { page, state } = await shared(
        t,
        server,
        { rules: "gomoku", moves: "h8i9j8i8i7" },
        options,
      );
      await server.send(`/games/${(await state()).id}/resign`, { player: 2 });
      await press(page, "Review");
      await press(page, "Back");
      await press(page, "Study");
      await status(page, "Black to move");
      await says(page, /Depth \d+\.$|forced win|against best play/);
      assert.equal(await page.locator("#variations button").count(), 3);
      assert.equal(await page.getByRole("gridcell", { name: /, [ABC]$/ }).count(), 3);
      await look(page, "study");
      await play(page, "A1");
      await status(page, "White to move");
      await page.reload();
      await cell(page, "A1").locator(".piece").waitFor();
      await press(page, "Take back");
      await status(page, "Black to move");
      await press(page, "Back to the review");
      await status(page, "Move 4 of 5");
    },
  );
});
