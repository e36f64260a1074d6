// One gesture, one action: a double tap or a held key acts once, whatever appears under it meanwhile.

const DOUBLE_TAP_MS = 350;
let lastAction = -Infinity;

/** False for the second tap of a double tap. Otherwise true, and the time is recorded. */
export function isNewGesture() {
  const isNew = performance.now() - lastAction > DOUBLE_TAP_MS;
  if (isNew) lastAction = performance.now();
  return isNew;
}

addEventListener("keydown", (event) => {
  const isPress =
    event.key === "Enter" || (event.key === " " && event.target instanceof HTMLButtonElement);
  if (event.repeat && isPress) event.preventDefault();
});
