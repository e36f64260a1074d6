// The page's own addresses. They are fragments, which a browser sends to no server, so they may hold secrets.

/** @typedef {Record<string, string | null | undefined>} Place */

/** @param {Place} place Fields that are null or undefined are left out. */
export const addressOf = (place) =>
  `#${Object.entries(place)
    .flatMap(([name, value]) =>
      typeof value === "string" ? name + (value && `=${encodeURIComponent(value)}`) : [],
    )
    .join("&")}`;

/** @param {Place} place */
export const linkTo = (place) => `${location.origin}/${addressOf(place)}`;

export const readAddress = () => new URLSearchParams(location.hash.slice(1));

export const shownGame = () => readAddress().get("game");

/** @param {Place} place */
export const goTo = (place) => void (location.hash = addressOf(place));

/**
 * Goes to a screen whose state is kept in its history entry, where it survives a reload.
 * @param {Place} place
 * @param {object} state
 */
export function goWith(place, state) {
  history.pushState(state, "", addressOf(place));
  dispatchEvent(new HashChangeEvent("hashchange"));
}
