// A question that must be answered before anything else. Escape, or a tap beside it, closes it.

import { showButtons } from "./buttons.js";
import { find, setText } from "./dom.js";
import { ignoreTapsUnderWay, isFingerHigh, isNewGesture } from "./gestures.js";
/** @import { Button } from "./buttons.js" */

/** @typedef {{ text: string, buttons: Button[], cancel?: string }} Dialog */

const dialog = find("#dialog", HTMLDialogElement);

/**
 * @param {Dialog} question
 * @param {() => void} [onClose] Called when the player closes it, with an answer or without.
 */
export function showDialog({ text, buttons, cancel = "Cancel" }, onClose = () => {}) {
  const close = () => (closeDialog(), onClose());
  const isNew = !dialog.open;
  if (isNew) {
    // It opens in the half of the screen where the finger is not.
    dialog.classList.toggle("beneath", isFingerHigh());
    dialog.showModal();
  }
  setText("#dialog h2", text);
  showButtons("#dialog .buttons", [
    ...buttons.map((button) => ({ ...button, press: () => (close(), button.press()) })),
    { label: cancel, press: close },
  ]);
  dialog.oncancel = close;
  dialog.onclick = ({ target }) => void (target === dialog && isNewGesture() && close());
  if (isNew) find("#dialog button:last-child", HTMLElement).focus();
}

export function closeDialog() {
  if (!dialog.open) return;
  dialog.close();
  showButtons("#dialog .buttons", []);
  ignoreTapsUnderWay();
}

/**
 * Asks before something that cannot be undone.
 * @param {string} text
 * @param {string} label
 * @param {() => unknown} press
 */
export const confirmFirst = (text, label, press) =>
  showDialog({ text, buttons: [{ label, press, isFinal: true }] });
