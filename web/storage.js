// What this browser remembers. Where storage is full or forbidden, it lasts only until a reload.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @param {string} key
 * @returns {any}
 */
export function load(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}

/**
 * Puts an item first in a stored list.
 * @param {string} key
 * @param {string} item
 * @param {number} [most] How many the list keeps.
 */
export const remember = (key, item, most) =>
  save(key, [...new Set([item, ...(load(key) ?? [])])].slice(0, most));

/** @param {string} key */
export function forget(key) {
  unsaved.delete(key);
  if (load(key) !== null) localStorage.removeItem(key);
}

export function forgetAll() {
  unsaved.clear();
  if (load("guest") !== null) localStorage.clear();
}
