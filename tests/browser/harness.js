// Starts the real server and Chromium. Screenshots go to built/screenshots.

import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

export async function start(test) {
  const folder = mkdtempSync(join(tmpdir(), "inarow-"));
  let server;
  const serve = async (address) => {
    server = spawn(process.env.INAROW_BINARY, ["--listen", address], { cwd: folder, env: {} });
    const [line] = await once(createInterface(server.stdout), "line");
    return line.split("http://")[1];
  };
  const stop = () => server.kill("SIGKILL") && once(server, "exit");
  const address = await serve("127.0.0.1:0");
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  const errors = [];
  test.after(async () => {
    await browser.close();
    await stop();
    rmSync(folder, { recursive: true });
    assert.deepEqual(errors, []);
  });

  return {
    url: `http://${address}`,
    stop,
    restart: () => serve(address),
    /** A page in a browser profile of its own. */
    async visit(url, options) {
      const page = await browser.newPage({ viewport: { width: 1100, height: 800 }, ...options });
      page.on("pageerror", (error) => errors.push(error.message));
      page.on(
        "console",
        (line) => /Content.Security.Policy/.test(line.text()) && errors.push(line.text()),
      );
      await page.goto(url);
      return page;
    },
  };
}

export const cell = (page, row, col) =>
  page.getByRole("gridcell", { name: `Row ${row}, column ${col}:` });
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const choose = (page, name) =>
  page.locator(".choices b").getByText(name, { exact: true }).click();
export const status = (page, text) =>
  page.locator("#status").getByText(text, { exact: true }).waitFor();
export const shoot = (page, name) =>
  page.screenshot({ path: `built/screenshots/${name}.png`, fullPage: true });

export function pieces(page, count) {
  return page.locator("#board").evaluate(async (board, count) => {
    for (
      let waited = 0;
      board.querySelectorAll(".piece:not(.preview)").length !== count;
      waited++
    ) {
      if (waited > 1500) throw new Error(`the board never had ${count} pieces`);
      await new Promise((resume) => setTimeout(resume, 20));
    }
  }, count);
}
