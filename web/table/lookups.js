// What the table asks the server about a position.

import { moverOf, pointOf } from "../rules.js";
import { anonymous, quiet } from "../server.js";
/** @import { Game } from "../client.js" */

/** @typedef {{ point: number[], kind: string | null }} Foul */

/** Before this many moves Black has under four stones, and so no point is forbidden. */
const FIRST_FOUL = 8;

/** @param {Game} game */
export const mayHaveFouls = ({ rules, next, move_count }) =>
  rules.win === "renju" && next === 1 && move_count >= FIRST_FOUL;

/**
 * @param {Game} game
 * @returns {Promise<Foul[]>}
 */
export async function findFouls({ id, board, rules: { k, win } }) {
  /** @param {number[]} point */
  const named = async ([row, col]) => {
    const after = board?.with(row, board[row].with(col, 1));
    const body = JSON.stringify({ board: after, row, col, k, win });
    // A server may keep this route for those with its key. The foul then has no name.
    const answer = await quiet.send("/winning-move", { body, once: true }).catch(() => null);
    return { point: [row, col], kind: answer?.forbidden ?? null };
  };
  return Promise.all((await quiet.legalMoves(id)).forbidden.map(named));
}

/** @param {Game} game */
export async function findHint({ id }) {
  const { moves, rules } = await anonymous.moves(id);
  return anonymous.analyze({ rules, moves });
}

/**
 * The moves that the takeback on offer would remove: the asker's last, and all since.
 * @param {Game} game
 */
export async function findDisputed({ id, rules, offers }) {
  const { moves } = await quiet.moves(id);
  const first = moves.findLastIndex((move, ply) => moverOf(rules, move, ply) === offers.undo[0]);
  return moves.slice(first).map(pointOf);
}
