// Starts the real server, and a proxy in front of it that can spoil the network.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export async function startServer(test, ...flags) {
  const root = mkdtempSync(join(tmpdir(), "inarow-"));
  let [process_, address, folder] = [null, "127.0.0.1:0", mkdtempSync(join(root, "data-"))];
  const start = async (...newFlags) => {
    process_ = spawn(process.env.INAROW_BINARY, ["--listen", address, ...flags, ...newFlags], {
      cwd: folder,
      env: {},
    });
    const [line] = await once(createInterface(process_.stdout), "line");
    address = line.split("http://")[1];
  };
  const stop = () => process_.kill("SIGKILL") && once(process_, "exit");
  await start();
  test.after(async () => {
    await stop();
    rmSync(root, { recursive: true });
  });
  const url = `http://${address}`;
  const send = async (path, json, token) => {
    const headers = token && { Authorization: `Bearer ${token}` };
    return (
      await fetch(url + path, json && { method: "POST", headers, body: JSON.stringify(json) })
    ).json();
  };
  return {
    url,
    start,
    stop,
    send,
    /** A new guest's `user` and `token`, with the name that a test gives them. */
    guest: async (name) => ({ ...(await send("/guests", {})), name }),
    /** Gives a function that restores the server to how it is now. */
    async backUp() {
      const copy = mkdtempSync(join(root, "data-"));
      await stop();
      cpSync(folder, copy, { recursive: true });
      await start();
      return async () => {
        await stop();
        folder = copy;
        await start();
      };
    },
  };
}

/** A stand-in for the server. `answer` gives `[status, body, headers]`, or nothing to stay silent. */
export async function startMock(test, answer) {
  const requests = [];
  const server = createHttpServer((request, response) => {
    requests.push({ url: request.url, headers: request.headers, at: performance.now() });
    const [status, body, headers] = answer(request, requests.length) ?? [];
    if (status)
      response
        .writeHead(status, headers)
        .end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => (server.close(), server.closeAllConnections()));
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

export async function startProxy(test, target) {
  const links = new Set();
  let [isDropping, held, lag] = [false, null, 0];
  const server = createServer((near) => {
    const far = connect(new URL(target).port, "127.0.0.1");
    const link = { isDead: isDropping, cut: () => [near, far].forEach((end) => end.destroy()) };
    links.add(link);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      let queue = Promise.resolve();
      const pass = (act) => {
        const waits = [
          queue,
          from === far && held,
          lag && new Promise((resume) => setTimeout(resume, lag)),
        ];
        queue = Promise.all(waits).then(() => link.isDead || act());
      };
      from.on("data", (bytes) => pass(() => to.write(bytes)));
      from.on("close", () => pass(() => to.end()));
      from.on("error", () => {});
    }
    near.on("close", () => link.isDead && far.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cut = () => links.forEach((link) => (link.cut(), links.delete(link)));
  test.after(() => (server.close(), cut()));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Closes every connection. */
    cut,
    /** Delays traffic by so many milliseconds each way. */
    delay: (milliseconds) => (lag = milliseconds),
    /** Loses all traffic until the function that it gives is called. The connections stay open, and dead. */
    drop() {
      isDropping = true;
      links.forEach((link) => (link.isDead = true));
      return () => (isDropping = false);
    },
    /** Lets requests through, but holds their answers until the function that it gives is called. */
    hang() {
      let release;
      held = new Promise((resolve) => (release = resolve));
      return release;
    },
  };
}
