// The page's API clients, and this browser's guest and name.

import { Client, Refusal } from "/client.js";
import { showCurl } from "./curl.js";
import { load, save } from "./storage.js";

export const anonymous = new Client({ baseUrl: location.origin, onPost: showCurl });
/** For background requests, which are not shown as curl lines. */
const quiet = new Client({ baseUrl: location.origin });

/** @returns {{ user: string, token: string } | null} */
export const guest = () => load("guest");

/**
 * A client for this browser's guest, or null if the server allows none. That can change, so it is asked each time.
 */
export async function asGuest() {
  try {
    const made = await quiet.guest();
    save("guest", guest() ?? made);
    return anonymous.as(guest()?.token);
  } catch (error) {
    if (error instanceof Refusal && error.code === "unauthorized") return null;
    throw error;
  }
}

/** @returns {string} */
export const myName = () => load("name") ?? "";

/** @param {string} name */
export const rename = (name) => save("name", name.replace(/\p{Cc}/gu, " ").trim());
