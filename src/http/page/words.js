// How a game looks, and what is said about it.

/** @import { Game, Schemas } from "./api.js" */
/** @typedef {Schemas["ResolvedRules"]} Rules */

/** @param {Rules} rules */
export function look(rules) {
  if (rules.gravity) return "discs";
  return Math.max(rules.rows ?? 0, rules.cols ?? 0) > 8 ? "stones" : "marks";
}

const NAMES = { marks: ["X", "O"], discs: ["Red", "Yellow"], stones: ["Black", "White"] };

/**
 * @param {Rules} rules
 * @param {number} player
 */
export const nameOf = (rules, player) => NAMES[look(rules)][player - 1] ?? `Player ${player}`;

/** @param {Rules} rules */
export function describeRules(rules) {
  const board = rules.unbounded ? "a board without edges" : `${rules.rows}×${rules.cols}`;
  const length = rules.win === "exact" || rules.win === "caro" ? `Exactly ${rules.k}` : rules.k;
  const notes = [
    `${length} in a row on ${board}${rules.gravity ? ", with gravity" : ""}.`,
    rules.win === "renju" && "Black needs exactly five, and loses on a point marked ×.",
    rules.win.startsWith("caro") && "A line blocked at both ends does not count.",
    rules.turns === "connect6" && "Two stones a turn, after the first.",
    rules.misere && "Whoever makes a line loses.",
  ];
  return notes.filter(Boolean).join(" ");
}

/** @type {Record<Schemas["End"], string>} */
const CAUSES = {
  line: "",
  full_board: ": the board is full",
  dead_position: ": nobody can make a line",
  forbidden_move: " by a forbidden move",
  resignation: " by resignation",
  timeout: " on time",
  agreement: " by agreement",
  aborted: "",
  adjudication: " by a ruling",
};

/**
 * @param {Schemas["Verdict"] & Pick<Game, "rules"> & Partial<Game>} game
 * @param {number} [me]
 */
export function describeStatus(game, me) {
  if (game.end === "aborted") return "The game was called off";
  if (game.end) {
    const winner =
      game.winner === me ? "You win" : game.winner && `${nameOf(game.rules, game.winner)} wins`;
    return (winner || "Draw") + CAUSES[game.end];
  }
  if (game.open_seats)
    return `Waiting for ${game.open_seats === 1 ? "a player" : `${game.open_seats} players`}`;
  const turn =
    game.next === me
      ? "Your move"
      : `${game.next ? nameOf(game.rules, game.next) : "Anyone"} to move`;
  return game.draw_inevitable ? `${turn}, but nobody can win` : turn;
}

/** @param {Schemas["Analysis"]} analysis */
export function describeHint({ value, plies, best: [row, col] }) {
  const moves = Math.ceil((plies ?? 0) / 2);
  const when = plies ? ` in ${moves} ${moves === 1 ? "move" : "moves"}` : "";
  const outlook = {
    win: `It wins${when}.`,
    draw: "With best play it is a draw.",
    loss: `Against best play, the game is lost${when}.`,
    unknown: "It looks best, but nothing is proven.",
  };
  return `Try row ${row}, column ${col}. ${outlook[value]}`;
}
