// The example page, served in each way that people would serve it, and then cut off.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { after, test } from "node:test";

import { chromium } from "playwright-core";
import * as vite from "vite";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
  args: ["--disable-quic"],
});
after(() => browser.close());

async function serveFiles(test, folder) {
  const server = createServer(async ({ url }, response) => {
    const type = url === "/" ? "text/html" : "text/javascript";
    response.setHeader("Content-Type", type);
    response.end(await readFile(folder + (url === "/" ? "/index.html" : url)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => (server.close(), server.closeAllConnections()));
  return `http://127.0.0.1:${server.address().port}/`;
}

async function openOffline(test, url) {
  const [page, errors] = [await browser.newPage({ viewport: { width: 360, height: 640 } }), []];
  page.on("pageerror", (error) => errors.push(error.message));
  test.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  await page.getByText("Your move.").waitFor();
  await page.context().setOffline(true);
  return page;
}

async function loseToTheComputer(page) {
  // A new game while it thinks ends the worker, so the next one has to start with no network.
  await page.evaluate(() => {
    document.querySelector("#board button").click();
    setTimeout(() => document.querySelector("#again").click());
  });
  const status = page.getByRole("status");
  for (;;) {
    await status.filter({ hasNotText: "Thinking" }).waitFor();
    if ((await status.textContent()) !== "Your move.") break;
    await page.getByRole("button", { name: "empty" }).first().click();
  }
  assert.equal(await status.textContent(), "You lost.");
}

test("with no bundler", async (test) => {
  await loseToTheComputer(await openOffline(test, await serveFiles(test, ".")));
});

test("built by Vite", async (test) => {
  await vite.build({ logLevel: "error" });
  await loseToTheComputer(await openOffline(test, await serveFiles(test, "dist")));
});

test("under Vite's development server", async (test) => {
  const server = await vite.createServer({ logLevel: "error", server: { host: "127.0.0.1" } });
  await server.listen();
  test.after(() => server.close());
  await loseToTheComputer(await openOffline(test, server.resolvedUrls.local[0]));
});

test("the page goes on while the worker searches", async (test) => {
  const page = await openOffline(test, await serveFiles(test, "."));
  const outcome = await page.evaluate(async () => {
    const [{ analyze }, stop] = [await import("inarow/worker"), new AbortController()];
    const search = analyze({ rules: "gomoku", moves: "h8", time_ms: 1e12 }, stop.signal);
    for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame);
    stop.abort();
    return search.catch((error) => error.name);
  });
  assert.equal(outcome, "AbortError");
});
