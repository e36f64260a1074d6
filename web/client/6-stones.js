// As much of the rules as it takes to show a move before the server confirms it.

/** @import { Game, Rules, Stone } from "./0-types.js" */

/**
 * The colour of the next stone, when `stones` are on the board.
 * @param {Rules} rules
 * @param {number} stones
 */
export const colourAfter = (rules, stones) =>
  ((rules.turns === "connect6" ? Math.ceil(stones / 2) : stones) % rules.players) + 1;

/**
 * The game with a stone that the server has not shown yet. Whether it wins is left to the server.
 * @param {Game} game
 * @param {Stone & { ply: number }} stone
 * @returns {Game}
 */
export function withStone(game, { ply, ...stone }) {
  if (ply !== game.move_count) return game;
  const board = game.board?.map((cells, row) =>
    cells.map((mark, col) => (row === stone.row && col === stone.col ? stone.player : mark)),
  );
  const stepEnd =
    game.opening &&
    { place_three: 3, place_two: 5, choose: 0, choose_again: 0, done: 0 }[game.opening.step];
  const next = stepEnd
    ? ply + 1 < stepEnd
      ? game.next
      : null
    : game.next && colourAfter(game.rules, ply + 1);
  return { ...game, board: board ?? null, last_move: stone, move_count: ply + 1, next };
}
