// The first player's expected points after each move, as an area. The slider lies on top of it.

import { find, makeSvg } from "./dom.js";
/** @import { Review } from "./client.js" */

/**
 * @param {Review | null} review
 * @param {number} count The moves that are on the board.
 */
export function drawGraph(review, count) {
  const graph = find("#graph", SVGElement);
  const moves = review?.moves ?? [];
  if (moves.length === 0) return graph.replaceChildren();
  /** @type {(player: number, score: number) => number} */
  const depth = (player, score) => (player === 1 ? 1 - score : score);
  const depths = [
    depth(moves[0].player, moves[0].best_score),
    ...moves.map((move) => depth(move.player, move.score)),
  ];
  /** @type {(x: number, kind: string) => Element} */
  const upright = (x, kind) => makeSvg("line", { x1: x, x2: x, y1: 0, y2: 1, class: kind });
  const turn = review?.turning_point ?? null;
  graph.setAttribute("viewBox", `0 0 ${moves.length} 1`);
  graph.replaceChildren(
    makeSvg("polygon", {
      points: `0,1 ${depths.map((y, x) => `${x},${y}`).join(" ")} ${moves.length},1`,
    }),
    makeSvg("line", { x1: 0, x2: moves.length, y1: 0.5, y2: 0.5, class: "even" }),
    ...(turn === null ? [] : [upright(turn, "turning-point")]),
    upright(count, "now"),
  );
}
