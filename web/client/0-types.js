// The inarow client: every route that a player uses, safe retries, and a game that stays current on a
// bad network. It runs in a browser on any origin, in Node, and in React Native.

/** @typedef {{ row: number, col: number, player: number }} Stone */
/** @typedef {{ from: number[], to: number[] }} Line */
/** @typedef {"win" | "draw" | "loss" | "unknown"} Value */
/** @typedef {"black" | "white" | "place_two"} Choice */
/** @typedef {"draw" | "undo" | "rematch"} Offer */
/** @typedef {"hello" | "good_luck" | "nice_move" | "oops" | "good_game" | "thanks"} Phrase */
/** @typedef {(boolean | null)[]} Connected By player. Null for a seat that has never shown its presence. */
/**
 * @typedef {"line" | "full_board" | "dead_position" | "forbidden_move" | "resignation" | "timeout"
 *   | "agreement" | "adjudication" | "aborted"} End
 */

/**
 * @typedef {object} Rules
 * @property {number | null} rows
 * @property {number | null} cols
 * @property {number} k
 * @property {number} players
 * @property {boolean} gravity
 * @property {boolean} misere
 * @property {string} win
 * @property {"alternate" | "connect6" | "free"} turns
 */

/**
 * @typedef {object} Verdict
 * @property {boolean} game_over
 * @property {number | null} winner
 * @property {End | null} end
 * @property {Line[]} lines
 * @property {number | null} next
 * @property {boolean} draw_inevitable
 */

/**
 * @typedef {object} Clock
 * @property {number} initial_ms
 * @property {number} increment_ms
 * @property {number} [delay_ms] The time in each turn before the clock starts to run.
 * @property {number[]} remaining_ms As of the answer. It does not fall during a delay or just after an outage.
 * @property {number | null} running
 */

/**
 * @typedef {object} GameFields
 * @property {string} id
 * @property {Rules} rules
 * @property {number} version
 * @property {number} position
 * @property {number} move_count
 * @property {number} setup
 * @property {number} fixed_stones
 * @property {boolean} abortable
 * @property {Stone | null} last_move
 * @property {number[][] | null} board
 * @property {string | null} forbidden
 * @property {number | null} ended_by
 * @property {"open" | "seats"} access
 * @property {{ player: number, user: string | null, name: string | null }[]} players
 * @property {number} open_seats
 * @property {Record<Offer, number[]>} offers
 * @property {string | null} rematch
 * @property {{ step: "place_three" | "choose" | "place_two" | "choose_again" | "done", swapped: boolean } | null} opening
 * @property {Clock | null} clock
 * @property {string | null} clock_deadline When the running clock reaches zero, including any delay.
 * @property {{ player: number, level: number } | null} bot
 * @property {number | null} move_ms
 * @property {number | null} first_move_ms
 * @property {string | null} deadline
 * @property {string} updated_at
 * @property {{ player: number, token: string | null } | null} [seat]
 * @property {string | null} [invite]
 * @property {string | null} [join_code]
 * @property {"match" | "challenge" | "admin" | "tournament" | "rematch"} [source]
 * @property {string | null} [challenge] The challenged user, or null once they are erased.
 * @property {string | null} [moved_to] The game that the user of this aborted quick match now sits in.
 */

/** @typedef {Verdict & GameFields} Game */
/** @typedef {{ games: Game[], cursor: string | null }} GameList */
/** @typedef {{ value: Value, plies: number | null, score: number, best: number[], continuation: number[][] }} Analysis */
/** @typedef {Stone & { value: Value, score: number, best: number[], best_value: Value, best_score: number }} ReviewedMove */
/** @typedef {{ moves: ReviewedMove[], turning_point: number | null }} Review */
/** @typedef {Verdict & { rules: Rules, moves: number[][], recorded: Pick<Verdict, "winner" | "end"> | null, games: number }} Imported */

/**
 * @typedef {object} Problem
 * @property {string} code
 * @property {string} detail
 * @property {number} [status]
 * @property {string} [pointer]
 * @property {boolean} [signed_in]
 */

export {};
