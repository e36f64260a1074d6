// Rows of buttons.

import { find, make } from "./dom.js";
import { isNewGesture } from "./gestures.js";

/**
 * @typedef {object} Button
 * @property {string} label
 * @property {() => unknown} press
 * @property {boolean} [isPrimary]
 * @property {boolean} [isFinal] What it does cannot be undone.
 * @property {string | false} [obstacle] Why it cannot be used now.
 */

/** A final button takes no tap for this long after it appears or moves: that finger meant something else. */
const SETTLING_MS = 700;

/**
 * Reuses unchanged buttons, so that neither the focus nor a press under way is lost.
 * @param {string} selector
 * @param {(Button | false)[]} offered
 * @param {(obstacle: string) => void} [explain]
 */
export function showButtons(selector, offered, explain) {
  const buttons = offered.filter((button) => button !== false);
  const row = find(selector, HTMLElement);
  const isRearranged = row.textContent !== buttons.map(({ label }) => label).join("");
  const old = new Map(
    [...row.querySelectorAll("button")].map((element) => [element.textContent, element]),
  );
  old.forEach(
    (element, label) => buttons.some((button) => button.label === label) || element.remove(),
  );
  buttons.forEach(({ label, press, isPrimary, isFinal, obstacle }, place) => {
    const element = old.get(label) ?? make("button", { type: "button" }, label);
    element.className = isPrimary ? "primary" : "";
    element.ariaDisabled = String(Boolean(obstacle));
    element.title = obstacle || "";
    element.onclick = ({ detail: taps }) => {
      const isSettling = taps > 0 && element.getAnimations().length > 0;
      if (!isSettling && isNewGesture()) obstacle ? explain?.(obstacle) : press();
    };
    if (row.children[place] !== element) row.insertBefore(element, row.children[place] ?? null);
    if (isFinal && isRearranged) element.animate({ opacity: [0.3, 0.45] }, SETTLING_MS);
  });
}

/**
 * Copies text, or shows it to be copied by hand. True if it is on the clipboard.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // The clipboard exists only on https and localhost, and can be forbidden.
    prompt("Copy this", text);
    return false;
  }
}

/**
 * Makes a button copy some text, and say so until it loses the focus.
 * @param {string} selector
 * @param {string} text
 */
export function copyOnPress(selector, text) {
  const button = find(selector, HTMLButtonElement);
  button.onclick = async () => button.classList.toggle("copied", await copy(text));
  button.onblur = () => button.classList.remove("copied");
}
