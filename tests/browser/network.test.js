// The page on a bad network.

import assert from "node:assert/strict";
import { describe, test } from "node:test";

import {
  DESKTOP,
  SIDEWAYS,
  UPRIGHT,
  cell,
  hide,
  pieces,
  press,
  says,
  seated,
  status,
  tap,
  visit,
} from "./harness.js";
import { startProxy, startServer } from "./server.js";

async function behindProxy(t, settings, options) {
  const server = await startServer(t);
  const proxy = await startProxy(t, server.url);
  return { server, proxy, ...(await seated(t, server, settings, { url: proxy.url, options })) };
}

describe("the page on a bad network", { concurrency: 2 }, () => {
  test("a stream that falls silent is noticed, and replaced", async (t) => {
    const { page, proxy, other } = await behindProxy(t, { moves: "a1" }, UPRIGHT);
    const mend = proxy.drop();
    await other("move", { row: 1, col: 1 });
    await says(page, "No connection. Reconnecting…");
    mend();
    await pieces(page, 2);
    assert.equal(await page.locator("#detail").textContent(), "");
  });

  test("coming online, and waking, reconnect at once", async (t) => {
    const { page, proxy } = await behindProxy(t, {}, SIDEWAYS);
    for (const wake of [
      () => page.evaluate(() => dispatchEvent(new Event("online"))),
      () => hide(page, false),
    ]) {
      proxy.drop()();
      await Promise.all([page.waitForRequest(/events/, { timeout: 5000 }), wake()]);
    }
  });

  test("a move that is sent into a drop shows as sending, and lands once", async (t) => {
    const { server, page, proxy, path } = await behindProxy(t, {}, SIDEWAYS);
    const mend = proxy.drop();
    await tap(cell(page, "B2"));
    await says(page, /ending…/);
    await page.locator("#board .sending .piece").waitFor();
    await page.waitForTimeout(2000);
    mend();
    await pieces(page, 1);
    assert.equal((await server.send(path)).version, 2);
  });

  test("the clock agrees with the server's after traffic was held", async (t) => {
    const { server, page, proxy, path, other } = await behindProxy(
      t,
      { moves: "a1", clock: { initial_ms: 300_000 } },
      UPRIGHT,
    );
    const release = proxy.hang();
    await other("move", { row: 1, col: 1 });
    await page.waitForTimeout(7000);
    release();
    await status(page, "Your move");
    const [minutes, seconds] = (await page.locator("#players time").first().textContent())
      .split(":")
      .map(Number);
    assert.ok(
      Math.abs(60 * minutes + seconds - (await server.send(path)).clock.remaining_ms[0] / 1000) < 3,
    );
  });

  test("a move crosses a draw offer, and a resignation a move", async (t) => {
    const { page, proxy, other } = await behindProxy(t, { moves: "a1b1" }, UPRIGHT);
    const release = proxy.hang();
    await other("draw");
    await tap(cell(page, "B2"));
    release();
    await pieces(page, 3);
    await other("move", { row: 0, col: 2 });
    await pieces(page, 4);
    await tap(cell(page, "A2"));
    await press(page, "Resign");
    await other("move", { row: 1, col: 2 });
    await pieces(page, 6);
    await press(page, "Yes, resign");
    await says(page, "You resigned.");
  });

  test("a stale move is explained, and a move outlives its screen", async (t) => {
    const { server, page, proxy, path, other } = await behindProxy(t, {}, UPRIGHT);
    const seat = await page.evaluate((id) => JSON.parse(localStorage[`${id}/1`]), path.slice(7));
    const release = proxy.hang();
    await server.send(`${path}/move`, { row: 0, col: 0 }, seat.token);
    await other("move", { row: 0, col: 1 });
    await tap(cell(page, "B2"));
    release();
    await pieces(page, 2);
    await says(page, "The game had moved on.");

    const mend = proxy.drop();
    await tap(cell(page, "B2"));
    await tap(page.getByRole("link", { name: "New game" }));
    mend();
    await page.waitForResponse(/move$/);
    assert.equal((await server.send(path)).move_count, 3);
  });

  test("two quick Connect6 stones both land", async (t) => {
    const { page, proxy } = await behindProxy(t, { rules: "connect6", moves: "j10k11k9" }, DESKTOP);
    proxy.delay(150);
    await page.waitForTimeout(380);
    await page.evaluate(() =>
      ["A1", "B2"].forEach((name) => document.querySelector(`[aria-label^="${name},"]`).click()),
    );
    await pieces(page, 5);
    await status(page, "White to move: stone 1 of 2");
  });

  test("hidden tabs let go of their streams", async (t) => {
    const server = await startServer(t);
    const profile = (await visit(t, server.url)).context();
    let page;
    for (let tabs = 0; tabs < 7; tabs++) {
      if (page) await hide(page, true);
      page = await profile.newPage();
      await page.goto(`${server.url}/#game=${(await server.send("/games", {})).id}`);
      await status(page, "X to move");
    }
    await tap(cell(page, "B2"));
    await pieces(page, 1);
  });

  test("a game that cannot be loaded is waited for, and a restored server is believed", async (t) => {
    const server = await startServer(t);
    const { id } = await server.send("/games", { moves: "a1" });
    const page = await visit(t, server.url, SIDEWAYS);
    const restore = await server.backUp();
    await server.stop();
    await page.evaluate((id) => (location.hash = `game=${id}`), id);
    await says(page, "The server cannot be reached. Still trying.");
    await server.start();
    await pieces(page, 1);
    assert.equal(await page.locator("#detail").textContent(), "");
    await tap(cell(page, "B2"));
    await pieces(page, 2);
    await restore();
    await says(page, "The server has gone back to an earlier position.");
    await pieces(page, 1);
    await tap(cell(page, "C3"));
    await pieces(page, 2);
    await page.evaluate(() => (location.hash = `game=${"A".repeat(22)}`));
    await status(page, "No game here");
  });

  test("the client plays from another origin", async (t) => {
    const server = await startServer(t);
    const page = await visit(t, `${server.url.replace("127.0.0.1", "localhost")}/docs`);
    const next = await page.evaluate(async (baseUrl) => {
      const client = new (await import(`${baseUrl}/client.js`)).Client({ baseUrl });
      const me = client.as((await client.guest()).token);
      const live = me.follow((await me.create({ access: "seats", bot: {} })).id);
      await new Promise((resolve) => live.addEventListener("change", resolve));
      return (await live.move({ row: 1, col: 1 })).move_count;
    }, server.url);
    assert.equal(next, 2);
    assert.equal(await page.locator("meta[name=viewport]").count(), 1);
  });
});
