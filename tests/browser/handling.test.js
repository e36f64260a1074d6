// Fingers, keys and small screens.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  DESKTOP,
  NARROW,
  SHORT,
  SIDEWAYS,
  STUBBY,
  UPRIGHT,
  button,
  cell,
  choose,
  doubleTap,
  isChromium,
  inspect,
  pieces,
  play,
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

for (const [name, phone] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
  test(
    `${name}: on small cells a touch aims, and a second plays`,
    { skip: !isChromium },
    async (t) => {
      const { page, state } = await shared(
        t,
        await startServer(t),
        { rules: "connect6", moves: "j10k11k9" },
        phone,
      );
      await tap(cell(page, "D4"));
      await tap(cell(page, "E4"));
      await button(page, "Play E4").waitFor();
      assert.equal((await state()).move_count, 3);
      assert.equal(
        await cell(page, "A1").evaluate((corner) => corner.dataset.col + corner.dataset.row),
        "A1",
      );
      await inspect(page, `aim-${name}`);
      await tap(cell(page, "E4"));
      await tap(cell(page, "F5"));
      await press(page, "Play F5");
      await pieces(page, 5);
      assert.deepEqual((await state()).last_move, { row: 14, col: 5, player: 1 });
    },
  );

  test(`${name}: an offer is seen while a stone is aimed`, { skip: !isChromium }, async (t) => {
    const server = await startServer(t);
    const { page, other } = await seated(t, server, { rules: "gomoku" }, { options: phone });
    await tap(cell(page, "C3"));
    await other("draw");
    await says(page, "White wants a draw.");
    await press(page, "Decline");
    await press(page, "Play C3");
    await pieces(page, 1);
  });

  test(`${name}: a long or reversed name hides none of our words`, async (t) => {
    const settings = { rules: "gomoku", clock: { initial_ms: 900_000 }, move_ms: 120_000 };
    const { page, other } = await seated(t, await startServer(t), settings, {
      options: phone,
      name: `\u202e${"W".repeat(39)}`,
    });
    await play(page, "H8");
    await pieces(page, 1);
    await other("draw");
    await says(page, /^W+ wants a draw\.$/);
    await says(page, /^W+ to move$/);
    await inspect(page, `long-name-${name}`);
  });

  test(`${name}: one gesture is one action`, async (t) => {
    const server = await startServer(t);
    const page = await visit(t, server.url, phone);
    const created = [];
    page.on("request", (request) => request.url().endsWith("/games") && created.push(request));
    await doubleTap(button(page, "Start"));
    await status(page, "Red to move");
    assert.equal(created.length, 1);
    for (const count of [1, 2, 3]) {
      await doubleTap(cell(page, "D6"));
      await pieces(page, count);
    }
    await doubleTap(button(page, "Take back"));
    await pieces(page, 2);
    await cell(page, "A6").focus();
    for (let repeats = 0; repeats < 5; repeats++)
      await page.keyboard.down("Enter").then(() => page.waitForTimeout(200));
    await page.keyboard.up("Enter");
    await pieces(page, 3);
    await press(page, "Resign");
    await press(page, "Red resigns");
    await status(page, "Yellow wins");
  });

  test(`${name}: each of many players answers for themselves, and has a number`, async (t) => {
    const { page, state } = await shared(
      t,
      await startServer(t),
      { rules: { size: 6, k: 3, players: 3 }, moves: "a1b2c3" },
      phone,
    );
    assert.deepEqual(
      await page
        .locator("#board .piece")
        .evaluateAll((all) => all.map((piece) => piece.dataset.number)),
      ["3", "2", "1"],
    );
    await press(page, "Draw for Player 1");
    await doubleTap(button(page, "Player 2 accepts"));
    assert.deepEqual((await state()).offers.draw, [1, 2]);
    await inspect(page, `three-${name}`);
    await press(page, "Player 3 accepts");
    await status(page, "Draw");
  });
}

test("odd boards and crowds fit a small screen", async (t) => {
  const server = await startServer(t);
  for (const [name, rules, phone] of [
    ["tall", { rows: 32, cols: 1, k: 3 }, UPRIGHT],
    ["wide", { rows: 1, cols: 32, k: 3 }, SIDEWAYS],
    ["crowd", { size: 9, k: 3, players: 16 }, SHORT],
    ["stubby", "gomoku", STUBBY],
    ["narrow", { preset: "gomoku", passes: true }, NARROW],
  ]) {
    const { page } = await shared(t, server, { rules, moves: [[0, 0]] }, phone);
    assert.ok((await cell(page, "A1").boundingBox()).width >= 9, name);
    await inspect(page, name);
  }
});

test("refusals and results are in a player's words", async (t) => {
  const server = await startServer(t);
  const { page } = await shared(t, server, { rules: "renju", moves: "f8a1g8c1h6e1h7g1" }, DESKTOP);
  await tap(cell(page, "F8"));
  await says(page, "That point is taken.");
  await inspect(page, "renju");
  await tap(page.getByRole("gridcell", { name: "H8, empty, forbidden" }));
  await press(page, "Play it");
  await status(page, "White wins");
  await says(page, "Black played a forbidden double three.");
  const misere = await shared(t, server, { rules: { misere: true }, moves: "a1b1a2b2a3" });
  await says(misere.page, "X made a line, which loses in this game.");
});

test("the form offers only what can work, and starts what it shows", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await page.getByLabel("Misère").check();
  await choose(page, "Renju");
  assert.ok(await page.getByLabel("Misère: a line loses Not in Renju").isDisabled());
  await choose(page, "Your own");
  for (const [values, flaw] of [
    [[3, 3, 5, 2], "5 in a row does not fit on 3×3."],
    [[2, 2, 2, 16], "With 16 players, 2×2 fills up"],
    [[4, 5, 3, 2], null],
  ]) {
    for (const [index, value] of values.entries())
      await retype(page.getByRole("spinbutton").nth(index), value);
    if (flaw) await says(page, flaw);
    assert.equal(await button(page, "Start").getAttribute("aria-disabled"), String(flaw !== null));
  }
  await choose(page, "The computer");
  await page.goto(`${server.url}/health`);
  // Playwright cannot follow Firefox back to a page that it has kept.
  await (isChromium ? page.goBack() : page.goto(server.url));
  assert.ok(await page.getByRole("radio", { name: /Your own/ }).isChecked());
  await page.getByLabel("Misère").check();
  await press(page, "Start");
  await says(page, "3 in a row on 4×5. Whoever makes a line loses.");
  await says(page, "Computer level 3");
});

test("after Start, the keys play", async (t) => {
  const page = await visit(t, (await startServer(t)).url, DESKTOP);
  await choose(page, "Tic-tac-toe");
  await press(page, "Start");
  await status(page, "X to move");
  const moves = [
    [],
    ["ArrowUp"],
    ["ArrowLeft"],
    ["ArrowDown"],
    ["ArrowDown", "ArrowRight", "ArrowRight"],
  ];
  for (const [index, keys] of moves.entries()) {
    await page.waitForTimeout(380);
    for (const key of [...keys, "Enter"]) await page.keyboard.press(key);
    await pieces(page, index + 1);
  }
  await status(page, "X wins");
  await press(page, "Play again");
  await pieces(page, 0);
});
