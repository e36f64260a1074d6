// A live game: shows it, follows it, and sends what the player does.

import { change, follow, gamePath, isFinal, post, request } from "./api.js";
import { Board } from "./board.js";
import { find, make, showRefusal, showScreen } from "./dom.js";
import { showPlayers } from "./players.js";
import { hasAskedToJoin, heldSeat, heldSeats, join } from "./seats.js";
import { describeHint, describeRules, describeStatus, nameOf } from "./words.js";
/** @import { Game, Schemas } from "./api.js" */

/** @param {string} id */
const button = (id) => find(`#${id}`, HTMLButtonElement);

/**
 * @param {string} id
 * @param {URLSearchParams} address
 * @param {AbortSignal} signal Aborts when the player leaves.
 */
export async function showTable(id, address, signal) {
  /** @type {Game} */
  const game = await request(gamePath(id));
  if (signal.aborted) return;
  if (!game.board) throw new Error("This page draws only boards of up to 1,024 cells.");
  const table = new Table(game, address, signal);
  const offline = find("#offline", HTMLElement);
  offline.hidden = true;
  follow(id, signal, {
    game: (game) => table.update(game),
    online: (isOnline) => (offline.hidden = isOnline),
    gone: (why) => {
      offline.hidden = true;
      showRefusal(why);
    },
  });
}

class Table {
  #game;
  #seat;
  #invite;
  #board;
  #signal;
  /** The version on which an action is under way. */
  #sentOn = -1;

  /**
   * @param {Game} game
   * @param {URLSearchParams} address
   * @param {AbortSignal} signal
   */
  constructor(game, address, signal) {
    this.#game = game;
    this.#signal = signal;
    this.#seat = heldSeat(game.id, address.get("seat"));
    this.#invite = address.get("invite");
    this.#board = new Board(game.rules, (row, col) =>
      this.#act("move", game.rules.gravity ? { col } : { row, col }),
    );
    button("hint").onclick = () => this.#hint().catch(showRefusal);
    button("undo").onclick = () => this.#act("undo", {});
    button("draw").onclick = () => this.#act("draw", {});
    button("resign").onclick = () => confirm("Resign this game?") && this.#act("resign", {});
    button("join").onclick = () => join(game.id, this.#invite ?? "").catch(showRefusal);
    find("#rules", HTMLElement).textContent = describeRules(game.rules);
    find("#downloads", HTMLElement).hidden = game.rules.players > 2;
    for (const format of ["sgf", "psq"]) {
      find(`#${format}`, HTMLAnchorElement).href = `${gamePath(game.id)}/record?format=${format}`;
    }
    showScreen("game");
    this.update(game);
  }

  get #mayAct() {
    return this.#game.access === "open" || this.#seat !== null;
  }

  /** @param {Game} game */
  update(game) {
    // An answer and the stream race, so the older of the two is dropped.
    if (game.version < this.#game.version || !game.board || this.#signal.aborted) return;
    if (game.version > this.#game.version) showRefusal();
    this.#game = game;
    const me = game.bot ? 3 - game.bot.player : this.#seat?.player;
    find("#advice", HTMLElement).hidden = true;
    const mayMove = this.#mayAct && !game.open_seats && (!me || me === game.next);
    this.#board.show({ ...game, board: game.board }, mayMove ? (game.next ?? 0) : 0);
    find("#status", HTMLElement).textContent = describeStatus(game, me);
    document.title = `${describeStatus(game, me)} · inarow`;
    showPlayers(game, me);
    this.#showControls();
    find("#offers", HTMLElement).replaceChildren(...this.#offer("undo"), ...this.#offer("draw"));
    if (game.rules.win === "renju" && game.next === 1) this.#markForbidden().catch(showRefusal);
  }

  async #hint() {
    const { id, rules, version } = this.#game;
    const advice = find("#advice", HTMLElement);
    /** @type {Schemas["MovePage"]} */
    const { moves } = await request(`${gamePath(id)}/moves?limit=10000`);
    const analysis = await post("/analyze", {
      rules,
      moves: moves.map(({ row, col }) => [row, col]),
    });
    if (version !== this.#game.version || this.#signal.aborted) return;
    this.#board.mark("hint", [analysis.best]);
    advice.textContent = describeHint(analysis);
    advice.hidden = false;
  }

  async #markForbidden() {
    const { id, version } = this.#game;
    const { forbidden } = await request(`${gamePath(id)}/legal-moves`);
    if (version === this.#game.version) this.#board.mark("forbidden", forbidden);
  }

  /**
   * @param {"move" | "undo" | "resign" | "draw"} route
   * @param {object} body
   */
  async #act(route, body) {
    showRefusal();
    if (!this.#mayAct) return showRefusal(new Error("You are watching this game."));
    // One action for each version, and only on that version, so neither a double tap nor a late retry acts twice.
    const { id, version } = this.#game;
    if (this.#sentOn === version) return;
    this.#sentOn = version;
    document.body.ariaBusy = "true";
    await change(id, route, { ...body, version }, this.#seat?.token).then(
      (game) => this.update(game),
      showRefusal,
    );
    if (this.#sentOn === version) this.#sentOn = -1;
    document.body.ariaBusy = "false";
    if (document.activeElement === document.body) this.#board.focus();
  }

  #showControls() {
    const game = this.#game;
    button("join").hidden = !this.#invite || !(game.open_seats || hasAskedToJoin(game.id));
    button("undo").disabled = isFinal(game) || game.open_seats > 0 || game.move_count === 0;
    button("draw").disabled = game.game_over || game.open_seats > 0;
    button("resign").disabled = button("draw").disabled || game.rules.players > 2;
    for (const id of ["undo", "draw", "resign"]) button(id).hidden = !this.#mayAct;
    button("draw").hidden ||= game.bot !== null;
    // Hints are for practice, so a game against another seat has none.
    button("hint").hidden =
      game.access === "seats" || game.rules.players > 2 || game.rules.turns !== "alternate";
    button("hint").disabled = game.game_over;

    const held = this.#seat ? [] : heldSeats(game);
    find("#resume", HTMLElement).replaceChildren(
      ...held.map((player) =>
        make(
          "a",
          { href: `#game=${game.id}&seat=${player}` },
          `Resume as ${nameOf(game.rules, player)}`,
        ),
      ),
    );

    // The secret goes in the fragment, which a browser sends to no server.
    const link = `${location.origin}/#game=${game.id}`;
    const invite = game.open_seats > 0 && this.#seat?.invite;
    showLink("invite", invite ? `${link}&invite=${invite}` : "");
    showLink("watch", game.access === "seats" ? link : "");
  }

  /**
   * @param {"undo" | "draw"} route
   * @returns {HTMLElement[]}
   */
  #offer(route) {
    const { offers, rules } = this.#game;
    const askers = offers[route];
    if (askers.length === 0) return [];
    const names = askers.map((player) => nameOf(rules, player)).join(" and ");
    const text = `${names} asked for ${route === "undo" ? "a takeback" : "a draw"}.`;
    // On one device, the answer is that of the first player who has not asked.
    let player = this.#seat?.player ?? 1;
    while (!this.#seat && askers.includes(player)) player++;
    const isMine = askers.includes(player);
    const acceptance = this.#seat ? {} : { player };
    const accept = make(
      "button",
      { hidden: isMine, onclick: () => this.#act(route, acceptance) },
      "Accept",
    );
    const decline = make(
      "button",
      { onclick: () => this.#act(route, { accept: false }) },
      isMine ? "Withdraw" : "Decline",
    );
    return [
      make(
        "div",
        { className: "notice" },
        text,
        make("div", { className: "actions", hidden: !this.#mayAct }, accept, decline),
      ),
    ];
  }
}

/**
 * @param {string} id
 * @param {string} url Empty to hide it.
 */
function showLink(id, url) {
  const [input, copy] = [
    find(`#${id} input`, HTMLInputElement),
    find(`#${id} button`, HTMLButtonElement),
  ];
  find(`#${id}`, HTMLElement).hidden = !url;
  input.value = url;
  copy.textContent = "Copy";
  copy.onclick = async () => {
    input.select();
    // The clipboard exists only on https and localhost.
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(url);
    copy.textContent = "Copied";
  };
}
