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
