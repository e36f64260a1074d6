// Signed-in users, and waiting for what they follow.

import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { performance } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";

const [secret, iss, aud] = ["a secret of at least thirty-two bytes", "https://id.test", "app"];

/** The flags with which a server accepts {@link jwt}'s tokens. */
export const JWT_FLAGS = ["--jwt-secret", secret, "--jwt-issuer", iss, "--jwt-audience", aud];

export function jwt(sub, seconds = 3600) {
  const exp = Math.floor(Date.now() / 1000) + seconds;
  const encode = (json) => Buffer.from(JSON.stringify(json)).toString("base64url");
  const signed = `${encode({ alg: "HS256", typ: "JWT" })}.${encode({ sub, iss, aud, exp })}`;
  return `${signed}.${createHmac("sha256", secret).update(signed).digest("base64url")}`;
}

export async function until(holds, milliseconds = 5000) {
  const due = performance.now() + milliseconds;
  while (!holds()) {
    assert.ok(performance.now() < due, `timed out: ${holds}`);
    await sleep(10);
  }
}

/** Closes a live game or a feed when the test ends. */
export function closing(test, follower) {
  test.after(() => follower.close());
  return follower;
}
