// Which tabs hold a connection. A browser allows only six to a host, so a tab lets go of its own when
// another comes to the front. The last one that was in front keeps them while hidden, to hear news at once.

const channel = new BroadcastChannel("tabs");
const changes = new EventTarget();
let isInFront = false;
let lastUsed = 0;

/** @param {boolean} isNow */
function setInFront(isNow) {
  isInFront = isNow;
  if (isNow) channel.postMessage(lastUsed);
  changes.dispatchEvent(new Event("change"));
}

function comeToFront() {
  lastUsed = Date.now();
  setInFront(true);
}

export const isFrontTab = () => isInFront;

export const isOutOfUse = () => document.hidden && !isInFront;

/**
 * Keeps a follower connected whenever it is wanted, and reconnects it after sleep or a lost network.
 * @param {{ setAside: (isSetAside: boolean) => void, reconnect: () => void }} follower
 * @param {() => boolean} isUnwanted
 * @param {AbortSignal} [signal]
 */
export function tend(follower, isUnwanted, signal) {
  let isSetAside = false;
  const adjust = () => isSetAside !== isUnwanted() && follower.setAside((isSetAside = !isSetAside));
  changes.addEventListener("change", adjust, { signal });
  addEventListener("online", follower.reconnect, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || follower.reconnect(), {
    signal,
  });
  adjust();
}

// When the front tab closes, all the others ask for its place, and the one that was used last keeps it.
addEventListener("pagehide", () => isInFront && channel.postMessage("closed"));
/** @param {MessageEvent<number | "closed">} message */
channel.onmessage = ({ data }) =>
  data === "closed" ? setInFront(true) : data > lastUsed && setInFront(false);
addEventListener("focus", comeToFront);
document.addEventListener("visibilitychange", () =>
  document.hidden ? changes.dispatchEvent(new Event("change")) : comeToFront(),
);
if (!document.hidden) comeToFront();
