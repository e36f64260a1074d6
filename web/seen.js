// The news that this browser's player has already had.

import { load, remember } from "./storage.js";

/** More than the feed can hold at once. */
const MOST_SEEN = 500;

/** @returns {Set<string>} */
export const seenKeys = () => new Set(load("seen"));

/** @param {string} key */
export const markSeen = (key) => seenKeys().has(key) || remember("seen", key, MOST_SEEN);
