// One gesture, one action: a double tap or a held key acts once, whatever appears under it meanwhile.

const DOUBLE_TAP_MS = 350;
const SURPRISE_MS = 1500;
let last = { time: -Infinity, cell: "" };
let deafUntil = -Infinity;
let fingerY = Infinity;

/**
 * False for the second tap of a double tap. After a tap on a cell, one elsewhere is always new.
 * @param {string} [cell] The name of the cell that was tapped, if it was one.
 */
export function isNewGesture(cell = "") {
  if (performance.now() < deafUntil) return false;
  const isElsewhere = last.cell !== "" && last.cell !== cell;
  const isNew = isElsewhere || performance.now() - last.time > DOUBLE_TAP_MS;
  if (isNew) last = { time: performance.now(), cell };
  return isNew;
}

/** Call it when a board comes into view, so that a tap meant for what was there before is ignored. */
export function ignoreTapsUnderWay() {
  last = { time: performance.now(), cell: "" };
}

/** Call it when the screen changes by itself. A player needs a moment to see that. */
export function allowForSurprise() {
  deafUntil = performance.now() + SURPRISE_MS;
}

export const isFingerHigh = () => fingerY < innerHeight / 2;

addEventListener("pointerdown", (event) => (fingerY = event.clientY), { capture: true });

addEventListener("keydown", (event) => {
  const isPress =
    event.key === "Enter" || (event.key === " " && event.target instanceof HTMLButtonElement);
  if (event.repeat && isPress) event.preventDefault();
});
