// Events for listeners, with or without the platform's `EventTarget`.

/** As much of `EventTarget` as a follower needs, for React Native. */
class PlainTarget {
  /** @type {Record<string, Map<EventListener, AddEventListenerOptions | undefined>>} */
  #listeners = {};

  /** @type {(type: string, listener: EventListener, options?: AddEventListenerOptions) => void} */
  addEventListener(type, listener, options) {
    if (options?.signal?.aborted) return;
    (this.#listeners[type] ??= new Map()).set(listener, options);
    options?.signal?.addEventListener("abort", () => this.removeEventListener(type, listener));
  }

  /** @type {(type: string, listener: EventListener) => void} */
  removeEventListener(type, listener) {
    this.#listeners[type]?.delete(listener);
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    const listeners = this.#listeners[event.type] ?? new Map();
    for (const [listener, options] of Array.from(listeners)) {
      if (!listeners.has(listener)) continue;
      if (options?.once) listeners.delete(listener);
      try {
        listener.call(this, Object.assign(event, { target: this }));
      } catch (error) {
        // Rethrown later, so that a listener's bug is not mistaken for a network failure.
        setTimeout(() => {
          throw error;
        });
      }
    }
    return true;
  }
}

const hasEvents = typeof EventTarget === "function" && typeof Event === "function";
export const Target = /** @type {typeof EventTarget} */ (hasEvents ? EventTarget : PlainTarget);

/**
 * @param {string} type
 * @param {object} [detail]
 */
export const makeEvent = (type, detail) =>
  Object.assign(hasEvents ? new Event(type) : /** @type {Event} */ ({ type }), { detail });
