// Opens the page in a real browser. Screenshots go to built/screenshots.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after, test } from "node:test";

import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

export const DESKTOP = { viewport: { width: 1100, height: 800 } };
const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true });
export const [UPRIGHT, SIDEWAYS] = [phone(360, 640), phone(802, 293)];
export const [SHORT, NARROW, STUBBY] = [phone(375, 553), phone(320, 568), phone(640, 360)];

const onPath = (program) => execSync(`command -v ${program}`).toString().trim();
const engine = process.env.INAROW_BROWSER ?? "chromium";
export const isChromium = engine === "chromium";
const browser = await (engine === "firefox"
  ? firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
    })
  : chromium.launch({
      executablePath: process.env.CHROMIUM ?? onPath("chromium"),
      args: ["--disable-quic"],
    }));
after(() => browser.close());

/** The hash of the style that Playwright adds for a screenshot in Firefox, and the page's policy blocks. */
const SCREENSHOT_STYLE = "YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT+SmwNZWA=";

/** A page in a browser profile of its own. */
export async function visit(test, url, options = UPRIGHT) {
  const [profile, errors] = [await browser.newContext(options), []];
  profile.on("weberror", (event) => errors.push(event.error().message));
  profile.on(
    "console",
    (line) => /Content.Security.Policy/.test(line.text()) && errors.push(line.text()),
  );
  test.after(async () => {
    await profile.close();
    assert.deepEqual(
      errors.filter((error) => !error.includes(SCREENSHOT_STYLE)),
      [],
    );
  });
  const page = await profile.newPage();
  await page.goto(url);
  return page;
}

/** Runs a test on a phone held each way. `look` inspects a screen under a name that tells the two apart. */
export function onPhones(name, run) {
  for (const [way, phone] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS }))
    test(`${way}: ${name}`, (t) =>
      run(t, phone, (page, screen) => inspect(page, `${screen}-${way}`)));
}

/** A page whose guest has this name, with that guest's `user` and `token`. */
export async function person(test, server, name, options, address = "") {
  const guest = await server.guest(name);
  const page = await visit(test, `${server.url}/health`, options);
  await page.evaluate((stored) => Object.assign(localStorage, stored), {
    guest: JSON.stringify({ user: guest.user, token: guest.token }),
    name: JSON.stringify(name),
  });
  await page.goto(`${server.url}/#${address}`);
  return { ...guest, page };
}

/** The first seat of a new game in a page, and a function that acts for the second. */
export async function seated(test, server, settings, { url = server.url, options, name } = {}) {
  const game = await server.send("/games", { access: "seats", ...settings });
  const path = `/games/${game.id}`;
  const { seat } = await server.send(`${path}/join`, { invite: game.invite, name });
  const page = await visit(test, url, options);
  await page.evaluate(
    (game) => localStorage.setItem(`${game.id}/1`, JSON.stringify(game.seat)),
    game,
  );
  await page.goto(`${url}/#game=${game.id}`);
  await page.getByRole("grid").waitFor();
  return {
    page,
    path,
    other: (route, body = {}) => server.send(`${path}/${route}`, body, seat.token),
  };
}

/** A page that shows a new game without seats. */
export async function shared(test, server, settings, options) {
  const { id } = await server.send("/games", settings);
  const page = await visit(test, `${server.url}/#game=${id}`, options);
  await page.getByRole("grid").waitFor();
  return { page, state: () => server.send(`/games/${id}`) };
}

export const cell = (page, name) => page.locator(`#board [aria-label^="${name},"]`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const link = (page, name) => page.getByRole("link", { name });
export const choose = (page, name) =>
  page.locator(".choices b").getByText(name, { exact: true }).click();
export const status = (page, text) =>
  page.locator("#status").getByText(text, { exact: true }).waitFor();
export const says = (page, text) => page.locator("main").getByText(text).first().waitFor();

/** Waits for so many pieces that the server has confirmed. */
export async function pieces(page, count) {
  const placed = "#board button:not(.aim, .sending) .piece:not(.preview)";
  for (let waited = 0; (await page.locator(placed).count()) !== count; waited++) {
    assert.ok(waited < 500, `the board never had ${count} pieces`);
    await page.waitForTimeout(50);
  }
}

/** Waits until every button that cannot be undone takes taps. */
const settle = (page) =>
  page.waitForFunction(() =>
    document.getAnimations().every(({ effect }) => !(effect.target instanceof HTMLButtonElement)),
  );

export async function middle(target) {
  await target.evaluate((element) => element.scrollIntoView({ block: "nearest" }));
  const { x, y, width, height } = await target.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** A touch on a phone, and a click elsewhere. */
export function touch(page, x, y) {
  return page.viewportSize().width < 1000 && isChromium
    ? page.touchscreen.tap(x, y)
    : page.mouse.click(x, y);
}

async function pauseAt(target) {
  await target.waitFor();
  await target.page().waitForTimeout(380);
  await settle(target.page());
}

/** A tap that is not part of the gesture before it. */
export async function tap(target) {
  await pauseAt(target);
  await touch(target.page(), ...(await middle(target)));
}

/** Two taps, whatever is there by the second. They are timed in the page, where no lag can part them. */
export async function doubleTap(target) {
  await pauseAt(target);
  await target.page().evaluate(
    async ([x, y]) => {
      document.elementFromPoint(x, y).click();
      await new Promise((resume) => setTimeout(resume, 120));
      document.elementFromPoint(x, y).click();
    },
    await middle(target),
  );
  await target.page().waitForTimeout(500);
}

/** Types over what a field holds. */
export async function retype(field, text) {
  await field.press("ControlOrMeta+a");
  await field.pressSequentially(String(text));
}

export const press = (page, name) => tap(button(page, name));

/** Aims at a cell, and confirms if the page asks for that. */
export async function play(page, name) {
  await tap(cell(page, name));
  const confirmation = button(page, `Play ${name}`);
  await confirmation.or(cell(page, name).locator(".piece:not(.preview)")).first().waitFor();
  if (await confirmation.count()) await tap(confirmation);
}

export async function openMenu(page, name) {
  await press(page, "More");
  await tap(page.locator("#menu").getByRole("link", { name }));
}

export async function openFile(page, text) {
  await page.waitForTimeout(380);
  const file = { name: "game", mimeType: "text/plain", buffer: Buffer.from(text) };
  await page.getByLabel("A psq, SGF or PlayOK file").setInputFiles(file);
}

export const hide = (page, hidden) =>
  page.evaluate((hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

/** Checks a screen in both colour schemes: axe finds nothing serious, and nothing sticks out. */
export async function inspect(page, name) {
  await page.evaluate(axe.source);
  await settle(page);
  // Firefox cannot be told which to prefer.
  for (const colorScheme of engine === "firefox" ? ["light"] : ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => globalThis.axe.run({ preload: false }));
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${name}, ${colorScheme}: ${id} at ${nodes[0].target}`),
      [],
    );
    await page.screenshot({
      path: `built/screenshots/${engine}-${name}-${colorScheme}.png`,
    });
  }
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
  const outside = await page.evaluate(() =>
    [
      ...document.querySelectorAll(
        "header *, #table > *, #table .buttons button, #board, dialog button",
      ),
    ]
      .filter((part) => {
        const { top, right, bottom } = part.getBoundingClientRect();
        if (part.closest("header")) return right > innerWidth + 1;
        return top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
      })
      .map((part) => part.id || part.textContent),
  );
  assert.deepEqual(outside, [], name);
  const overflowing = await page.evaluate(() =>
    [...document.querySelectorAll("#players li, #headline, #terms, #message, #question")]
      .filter(
        (part) =>
          part.scrollWidth > part.clientWidth + 2 || part.scrollHeight > part.clientHeight + 2,
      )
      .map((part) => part.textContent.trim()),
  );
  assert.deepEqual(overflowing, [], name);
}
