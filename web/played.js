// A game to look back at, from the server or from a file.

import { colourAfter } from "/client.js";
import { anonymous } from "./server.js";
/** @import { Game, Rules, Stone, Verdict } from "./client.js" */

/** @typedef {Verdict & Partial<Game> & { rules: Rules, stones: (Stone | "pass")[], games?: number }} Played */
/** @typedef {{ name: string, bytes: ArrayBuffer, rules?: string, game: number }} Opened A file, and which of its games. */

/**
 * @param {string} id
 * @returns {Promise<Played>}
 */
export async function playedGame(id) {
  const [game, { moves }] = await Promise.all([anonymous.game(id), anonymous.moves(id)]);
  return { ...game, stones: moves };
}

/**
 * Uses the record's stated result, unless its moves already end the game.
 * @param {Opened} opened
 * @returns {Promise<Played>}
 */
export async function playedRecord({ name, bytes, rules, game }) {
  const file = new File([bytes], name);
  const { moves, recorded, ...record } = await anonymous.import(file, { rules, game });
  const stones = moves.map((move, ply) =>
    move === "pass"
      ? move
      : { row: move[0], col: move[1], player: move[2] ?? colourAfter(record.rules, ply) },
  );
  return {
    ...record,
    ...(!record.game_over && recorded && { ...recorded, game_over: true, next: null }),
    stones,
  };
}
