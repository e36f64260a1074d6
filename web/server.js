// The page's API clients, and this browser's guest and name.

import { Client, Refusal } from "/client.js";
import { showCurl } from "./curl.js";
import { load, save } from "./storage.js";

export const anonymous = new Client({ baseUrl: location.origin, onPost: showCurl });
/** For background requests, which are not shown as curl lines. */
export const quiet = new Client({ baseUrl: location.origin });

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

/** A client for this browser's guest. Where the server allows none, it refuses this one's requests. */
export const signedIn = async () => (await asGuest()) ?? anonymous;

/**
 * Turns the refusal of something that has expired into an empty list.
 * @param {unknown} error
 */
export const noneIfGone = (error) =>
  error instanceof Refusal && error.code === "not_found" ? [] : Promise.reject(error);

/** @returns {string} */
const myName = () => load("name") ?? "";

/**
 * Makes a field show and change the player's name.
 * @param {HTMLInputElement} field
 */
export function editNameIn(field) {
  field.value = myName();
  field.oninput = () => save("name", field.value.replace(/\p{Cc}/gu, " ").trim());
}

/** The field of a request that names the player. */
export const named = () => ({ name: myName() || undefined });
