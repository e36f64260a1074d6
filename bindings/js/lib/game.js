import { GameHandle } from "../built/referee.js";
import { parsed, refusing, written } from "./calls.js";
import { GameState } from "./game-state.js";

/** @import { MoveList, Point, ResolvedRules, Rules, Verdict } from "./types.js" */
/** @typedef {Point | [row: number, col: number, player: number] | "pass"} PlayedMove */

/** A game with no seats and no clock. A refused call throws a `Refusal`, and changes nothing. */
export class Game {
  /** @type {GameState} */
  #state;

  /**
   * @param {Rules} [rules] A preset's name or a rules object. The default is tic-tac-toe.
   * @param {MoveList} [moves] The moves so far.
   */
  constructor(rules, moves) {
    const setUp = () => refusing(() => new GameHandle(written({ rules, moves })));
    const isCopy = rules instanceof Game && moves === undefined;
    this.#state = new GameState(isCopy ? rules.#state.handle.copy() : setUp());
  }

  /**
   * Places a stone. `player` is needed only under free turns.
   * @param {number} row
   * @param {number} col
   * @param {number} [player]
   */
  play(row, col, player) {
    return this.#place({ row, col, player });
  }

  /**
   * Drops a stone under gravity, and gives the point where it came to rest.
   * @param {number} col
   * @param {number} [player]
   */
  drop(col, player) {
    return this.#place({ col, player });
  }

  /** Passes, where the rules allow it. */
  skip() {
    refusing(() => this.#state.handle.skip());
    this.#state.grow();
  }

  /** Takes back the last stone or pass. */
  undo() {
    refusing(() => this.#state.handle.undo());
  }

  /** @returns {Game} */
  copy() {
    return new Game(/** @type {any} */ (this));
  }

  /**
   * Where the player to move can play, without Renju's forbidden points.
   * @returns {Point[]}
   */
  legalMoves() {
    return parsed(() => this.#state.handle.legalMoves());
  }

  /**
   * In Renju, where Black may play but would lose by it.
   * @returns {Point[]}
   */
  forbidden() {
    return parsed(() => this.#state.handle.forbidden());
  }

  /** The moves so far. Under free turns, each also names its player. */
  moves() {
    return this.toJSON().moves;
  }

  /**
   * Rows of players' numbers, with 0 for an empty cell. It is null past 1,024 cells.
   * @returns {number[][] | null}
   */
  board() {
    return parsed(() => this.#state.handle.board());
  }

  /** @returns {Verdict} */
  verdict() {
    return parsed(() => this.#state.handle.verdict());
  }

  /** @returns {ResolvedRules} */
  get rules() {
    return parsed(() => this.#state.handle.rules());
  }

  /** The player to move. It is null once the game is over, and under free turns. */
  get next() {
    return this.#state.handle.next() ?? null;
  }

  get winner() {
    return this.#state.handle.winner() ?? null;
  }

  get over() {
    return this.#state.handle.over();
  }

  /**
   * What a bot would play. It does not play it, and it holds this thread while it thinks.
   * @param {number} [level] From 1 to 5. The default is 3.
   * @param {number} [seed] With one, the same position gets the same move.
   * @returns {Point | "pass"}
   */
  botMove(level, seed) {
    const request = written({ level, seed });
    return parsed(() => this.#state.handle.botMove(request));
  }

  /**
   * What `new Game(rules, moves)`, `analyze` and `review` take.
   * @returns {{ rules: ResolvedRules, moves: PlayedMove[] }}
   */
  toJSON() {
    return parsed(() => this.#state.handle.saved());
  }

  /**
   * @param {object} move
   * @returns {Point}
   */
  #place(move) {
    const request = written(move);
    const point = parsed(() => this.#state.handle.play(request));
    this.#state.grow();
    return point;
  }
}
