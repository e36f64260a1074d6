// The other people at the table: who has gone, and what was just said.

import { isFast, isInPlay } from "../rules.js";
import { load, save } from "../storage.js";
/** @import { Game, LiveGame, Phrase } from "../client.js" */

/** How long the server gives a player to come back. */
const CLAIM_MS = 30_000;
const PHRASE_MS = 5000;

export class Company {
  /** @type {Map<number, Phrase>} By player. */
  phrases = new Map();
  /** @type {Map<number, number>} By player: when they were first seen to be gone. */
  #goneSince = new Map();
  #redraw;

  /**
   * @param {LiveGame} live
   * @param {AbortSignal} signal
   * @param {() => void} redraw
   */
  constructor(live, signal, redraw) {
    this.#redraw = redraw;
    live.addEventListener("change", () => this.#see(live.connected ?? []), { signal });
    live.addEventListener("say", (event) => this.#hear(/** @type {CustomEvent} */ (event).detail), {
      signal,
    });
  }

  get isMuted() {
    return load("muted") === true;
  }

  set isMuted(isMuted) {
    save("muted", isMuted);
    this.phrases.clear();
    this.#redraw();
  }

  /**
   * Someone other than `me` who has left a game in play.
   * @type {(game: Game, me: number | null) => number | undefined}
   */
  absentee = (game, me) =>
    isInPlay(game) ? [...this.#goneSince.keys()].find((player) => player !== me) : undefined;

  /**
   * Whether the game can be claimed if this player stays away.
   * @type {(game: Game, player: number) => boolean}
   */
  isAtStake = (game, player) =>
    game.rules.players === 2 &&
    game.next === player &&
    isFast(game) &&
    !game.official &&
    !game.abortable;

  /** @param {number} player */
  isLongGone = (player) => Date.now() - (this.#goneSince.get(player) ?? Infinity) >= CLAIM_MS;

  /** @param {(boolean | null)[]} connected */
  #see(connected) {
    connected.forEach((isThere, index) => {
      if (isThere !== false) this.#goneSince.delete(index + 1);
      else if (!this.#goneSince.has(index + 1)) {
        this.#goneSince.set(index + 1, Date.now());
        // A timer may fire a little early by the clock.
        setTimeout(this.#redraw, CLAIM_MS + 100);
      }
    });
  }

  /** @param {{ player: number, phrase: Phrase }} said */
  #hear({ player, phrase }) {
    if (this.isMuted) return;
    this.phrases.set(player, phrase);
    this.#redraw();
    setTimeout(() => {
      if (this.phrases.get(player) === phrase) this.phrases.delete(player);
      this.#redraw();
    }, PHRASE_MS);
  }
}
