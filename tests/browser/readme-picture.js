// Makes docs/screenshot.png: three phones, side by side.

import { test } from "node:test";

import { button, person, press, says, seated, shared, visit } from "./harness.js";
import { startServer } from "./server.js";

const options = { viewport: { width: 360, height: 640 }, hasTouch: true };

async function drawOffer(t, server) {
  const settings = { rules: "connect-four", moves: "44453352", clock: { initial_ms: 300_000 } };
  const { page, other } = await seated(t, server, settings, { options, name: "Bo" });
  await other("draw");
  await button(page, "Accept").waitFor();
  return page;
}

async function study(t, server) {
  const settings = { rules: "renju", moves: "h8i9j6g7i7g9h9h10" };
  const { page, state } = await shared(t, server, settings, options);
  await page.goto(`${server.url}/#review=${(await state()).id}`);
  await press(page, "Study");
  await says(page, /Depth \d+\.$/);
  return page;
}

async function tournament(t, server) {
  const { page, token } = await person(t, server, "Ada", options);
  const cup = {
    name: "Club championship",
    format: "swiss",
    rounds: 3,
    game: { rules: "renju", opening: "soosyrv8", clock: { initial_ms: 300_000 } },
  };
  const { id } = await server.send("/tournaments", cup, token);
  for (const name of ["Bo", "Cy", "Dee", "Eli"]) {
    const guest = await server.guest();
    await server.send(`/tournaments/${id}/join`, { name }, guest.token);
  }
  await server.send(`/tournaments/${id}/start`, {}, token);
  await page.goto(`${server.url}/#tournament=${id}`);
  await page.locator("#round tbody tr").first().waitFor();
  return page;
}

test("the README's picture", async (t) => {
  const server = await startServer(t);
  const images = [];
  for (const scene of [drawOffer, study, tournament]) {
    const page = await scene(t, server);
    await page.waitForTimeout(1000);
    images.push(
      `<img src="data:image/png;base64,${(await page.screenshot()).toString("base64")}">`,
    );
  }
  const sheet = await visit(t, "about:blank", { viewport: { width: 1120, height: 660 } });
  await sheet.setContent(
    `<body style="display: flex; gap: 10px; margin: 10px; background: #8a8f98">${images.join("")}`,
  );
  await sheet.screenshot({ path: "../../docs/screenshot.png" });
});
