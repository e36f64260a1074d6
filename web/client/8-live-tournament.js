// One tournament, followed by long polls.

import { Refusal, Silence } from "./1-errors.js";
import { sleep, within } from "./2-timing.js";
import { tournamentPath, withQuery } from "./3-transport.js";
import { Target, makeEvent } from "./4-events.js";
import { backOff, isFirmRefusal } from "./5-streams.js";

/** @import { Tournament } from "./0-types.js" */
/** @import { Transport } from "./3-transport.js" */

/** A tournament that keeps itself current. It fires `change` whenever anything may have changed. */
export class LiveTournament extends Target {
  /** @type {Tournament | null} As the server last showed it. */
  tournament = null;
  /** @type {"connecting" | "online" | "offline" | "gone"} It is `gone` if the server has no such tournament. */
  connection = "connecting";
  /** @type {Refusal | null} Why it is `offline`, if the server said no, as with a 429. */
  refusal = null;

  #client;
  #path;
  #isClosed = false;
  #attempt = new AbortController();

  /**
   * @param {Transport} client
   * @param {string} id
   */
  constructor(client, id) {
    super();
    this.#client = client;
    this.#path = tournamentPath(id);
    this.#keepFollowing();
  }

  /** Call it when the network is back, or the device wakes. */
  reconnect = () => this.#attempt.abort();

  close() {
    this.#isClosed = true;
    this.reconnect();
  }

  async #keepFollowing() {
    const { timing } = this.#client;
    for (let failures = 0; !this.#isClosed;) {
      const { signal } = (this.#attempt = new AbortController());
      try {
        const patience = timing.attempts[failures % timing.attempts.length];
        await this.#longPoll(await this.#read(patience, signal), signal);
        failures = 0;
        await sleep(timing.pause, signal);
      } catch (error) {
        const refusal = error instanceof Refusal ? error : null;
        if (refusal?.code === "not_found") return this.#report("gone");
        if (!signal.aborted) this.#report("offline", refusal);
        await sleep(backOff(timing, error, failures++, isFirmRefusal(error)), signal);
      }
    }
  }

  /**
   * Polls until a poll brings no news. The plain read that follows shows a dead connection, and a
   * server that was restored to an older version.
   * @param {number} version
   * @param {AbortSignal} until
   */
  async #longPoll(version, until) {
    try {
      for (let after = -1; version > after && !until.aborted;) {
        after = version;
        version = await this.#read(this.#client.timing.silence, until, after);
      }
    } catch (error) {
      if (!(error instanceof Silence)) throw error;
    }
  }

  /**
   * Gives the version that it read.
   * @param {number} patience
   * @param {AbortSignal} until
   * @param {number} [after] A version. The server holds its answer until there is a later one.
   */
  async #read(patience, until, after) {
    /** @type {(signal: AbortSignal) => Promise<Tournament>} */
    const read = async (signal) =>
      (await this.#client.open(withQuery(this.#path, { after }), { signal })).json();
    const { version } = (this.tournament = await within(patience, read, until));
    this.#report("online");
    return version;
  }

  /**
   * @param {LiveTournament["connection"]} connection
   * @param {Refusal | null} [refusal]
   */
  #report(connection, refusal = null) {
    this.connection = connection;
    this.refusal = refusal;
    if (!this.#isClosed) this.dispatchEvent(makeEvent("change"));
  }
}
