// No tap ends a game by mistake, and the keys do what people expect.

import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { DESKTOP, button, cell, doubleTap, middle, onPhones, pieces, press } from "./harness.js";
import { says, seated, shared, status, tap, touch, visit } from "./harness.js";
import { startServer } from "./server.js";

describe("taps", { concurrency: 2 }, () => {
  onPhones("nothing final comes where the finger was going", async (t, options, look) => {
    const server = await startServer(t);
    const { page, path, other } = await seated(t, server, { rules: "gomoku" }, { options });
    await tap(cell(page, "H8"));
    await press(page, "Play H8");
    await pieces(page, 1);
    await other("move", { row: 0, col: 0 });
    await pieces(page, 2);
    await tap(cell(page, "J8"));
    const spot = await middle(button(page, "Play J8"));
    await other("draw");
    await button(page, "Accept").waitFor();
    await look(page, "aim-and-offer");
    await touch(page, ...spot);
    await pieces(page, 3);

    await doubleTap(button(page, "Resign"));
    await button(page, "Yes, resign").waitFor();
    await look(page, "resign");
    assert.equal((await server.send(path)).game_over, false);
  });

  onPhones("a final button takes no tap as it appears", async (t, options) => {
    const server = await startServer(t);
    const { page, path, other } = await seated(t, server, {}, { options });
    await page.evaluate(() => {
      const answers = document.querySelector("#answers");
      const tapAtOnce = () =>
        answers.firstChild.dispatchEvent(new MouseEvent("click", { detail: 1 }));
      setTimeout(
        () =>
          new MutationObserver((_, watch) => (watch.disconnect(), tapAtOnce())).observe(answers, {
            childList: true,
          }),
        400,
      );
    });
    await page.waitForTimeout(600);
    await other("draw");
    await button(page, "Accept").waitFor();
    await page.waitForTimeout(500);
    assert.equal((await server.send(path)).game_over, false);
    await press(page, "Accept");
    await status(page, "Draw");
  });

  onPhones("a double tap only aims", async (t, options) => {
    const { page, state } = await shared(t, await startServer(t), { rules: "gomoku" }, options);
    await page.waitForTimeout(380);
    await cell(page, "H8").evaluate((target) => {
      for (const detail of [1, 2]) {
        target.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch" }));
        target.dispatchEvent(new MouseEvent("click", { detail }));
      }
    });
    await button(page, "Play H8").waitFor();
    await page.waitForTimeout(500);
    assert.equal((await state()).move_count, 0);
  });

  onPhones("a quick reply on another cell is played", async (t, options) => {
    const { page } = await shared(t, await startServer(t), {}, options);
    await page.waitForTimeout(380);
    await page.evaluate(() =>
      ["A1", "B2"].forEach((name) => document.querySelector(`[aria-label^="${name},"]`).click()),
    );
    await pieces(page, 2);
  });

  onPhones("a losing foul is named before it is played", async (t, options, look) => {
    const settings = { rules: "renju", moves: "f8a1g8c1h6e1h7g1" };
    const { page, state } = await shared(t, await startServer(t), settings, options);
    await tap(page.getByRole("gridcell", { name: "H8, empty, forbidden" }));
    await says(page, "H8 is a forbidden double three, and loses the game.");
    await press(page, "Play H8");
    await look(page, "foul");
    await press(page, "Choose another");
    assert.equal((await state()).move_count, 8);
  });

  test("Tab and Escape reach the question of resigning", async (t) => {
    const { page } = await shared(t, await startServer(t), { moves: "a1b1" }, DESKTOP);
    const ask = async () => {
      await page.waitForTimeout(400);
      await button(page, "Resign").press("Enter");
      await button(page, "Play on").waitFor();
    };
    await ask();
    await page.keyboard.press("Escape");
    await button(page, "Play on").waitFor({ state: "hidden" });
    await ask();
    await page.waitForTimeout(400);
    for (const key of ["Shift+Tab", "Enter"]) await page.keyboard.press(key);
    await status(page, "X wins");
  });

  onPhones("Enter in the name field takes the seat", async (t, options) => {
    const server = await startServer(t);
    const { id, invite } = await server.send("/games", { access: "seats" });
    const page = await visit(t, `${server.url}/#game=${id}&invite=${invite}`, options);
    await page.getByPlaceholder("Your name").fill("Bo");
    await page.waitForTimeout(400);
    await page.keyboard.press("Enter");
    await says(page, "Bo (you)");
  });
});
