// The page's way to the server, and who this browser is there.

import { Client, Refusal } from "./client.js";
import { showCurl } from "./curl.js";
import { load, save } from "./storage.js";

export const anonymous = new Client({ baseUrl: location.origin, onPost: showCurl });

/** @returns {{ user: string, token: string } | null} */
export const guest = () => load("guest");

/** A client for this browser's guest, who is made when first needed. A server may allow no guests. */
export async function asGuest() {
  try {
    if (!guest()) {
      const made = await anonymous.guest();
      // Another tab may have been quicker.
      save("guest", guest() ?? made);
    }
    return anonymous.as(guest()?.token);
  } catch (error) {
    if (error instanceof Refusal) return anonymous;
    throw error;
  }
}

/** @returns {string} */
export const myName = () => load("name") ?? "";

/** @param {string} name */
export const rename = (name) => save("name", name.replace(/\p{Cc}/gu, " ").trim());
