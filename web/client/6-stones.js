// As much of the rules as it takes to show a move before the server confirms it.

/** @import { Game, Rules, Stone } from "./0-types.js" */

/** @typedef {{ ply: number, stone: Stone | null }} Turn A pass has no stone. `ply` is the `move_count` before it. */

/**
 * The colour of the next stone, after so many stones. A pass counts as one.
 * @param {Rules} rules
 * @param {number} stones
 */
export const colourAfter = (rules, stones) =>
  ((rules.turns === "connect6" ? Math.ceil(stones / 2) : stones) % rules.players) + 1;

/**
 * The game with a stone or a pass that the server has not shown yet. Whether it ends the game is
 * left to the server.
 * @param {Game} game
 * @param {Turn} turn
 * @returns {Game}
 */
export function withTurn(game, { ply, stone }) {
  if (ply !== game.move_count) return game;
  const board = game.board?.map((cells, row) =>
    cells.map((mark, col) => (row === stone?.row && col === stone.col ? stone.player : mark)),
  );
  return {
    ...game,
    ...afterMove(game),
    board: board ?? null,
    last_move: stone,
    move_count: ply + 1,
  };
}

/**
 * Who acts after one more move, and what is known of the opening then.
 * @param {Game} game
 * @returns {Pick<Game, "next" | "opening">}
 */
function afterMove({ rules, move_count, next, opening }) {
  const alternating = next && colourAfter(rules, move_count + 1);
  if (!opening || opening.step === "done") return { next: alternating, opening };
  const { rule, step, swapped, stones_left } = opening;
  if (step === "pick") return { next: alternating, opening: { rule, step: "done", swapped } };
  if (!stones_left) return { next: null, opening };
  // Only the server knows the next stone's zone, and who takes the next step.
  const rest = { ...opening, stones_left: stones_left - 1 };
  delete rest.zone;
  return { next: rest.stones_left ? next : null, opening: rest };
}
