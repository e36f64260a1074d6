// The memory of WebAssembly is not garbage-collected, and finalizers never run in the middle of a loop.
// So only the latest games stay there. The others wait as text, which is collected like any other.

import { GameHandle } from "../built/referee.js";

/** What a game weighs before its first move, counted in moves. */
const EMPTY_WEIGHT = 500;
const MAX_WEIGHT = 4_000_000;

/** @type {Map<GameState, number>} The states that have a handle, oldest first, with their weights. */
const loaded = new Map();
let totalWeight = 0;

export class GameState {
  /** @type {GameHandle | string} */
  #held;

  /** @param {GameHandle} handle */
  constructor(handle) {
    this.#held = this.#admit(handle);
  }

  /** It is good until another state is made or asked for its handle. */
  get handle() {
    if (typeof this.#held === "string") this.#held = this.#admit(new GameHandle(this.#held));
    return this.#held;
  }

  /** Counts a move, which may have taken memory. */
  grow() {
    loaded.set(this, (loaded.get(this) ?? 0) + 1);
    totalWeight += 1;
  }

  /** @param {GameHandle} handle */
  #admit(handle) {
    const weight = EMPTY_WEIGHT + handle.length();
    totalWeight += weight;
    // Half go at once, since each walk of a Map first passes over what was deleted from it.
    if (totalWeight > MAX_WEIGHT)
      for (const state of loaded.keys()) if (totalWeight > MAX_WEIGHT / 2) state.#unload();
    loaded.set(this, weight);
    return handle;
  }

  #unload() {
    const { handle } = this;
    this.#held = handle.saved();
    handle.free();
    totalWeight -= loaded.get(this) ?? 0;
    loaded.delete(this);
  }
}
