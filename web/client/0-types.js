// The inarow client: every route that a player uses, safe retries, and a game that stays current on a
// bad network. It runs in a browser on any origin, in Node, and in React Native.

/** @typedef {{ row: number, col: number, player: number }} Stone */
/** @typedef {{ from: number[], to: number[] }} Line */
/** @typedef {"win" | "draw" | "loss" | "unknown"} Value */
/** @typedef {"black" | "white" | "place_two" | "offer_ten"} Choice */
/** @typedef {number[] | "pass"} PointOrPass */
/** @typedef {"draw" | "undo" | "rematch"} Offer */
/** @typedef {"hello" | "good_luck" | "nice_move" | "oops" | "good_game" | "thanks"} Phrase */
/** @typedef {(boolean | null)[]} Connected By player. Null for a seat that has never shown its presence. */
/**
 * @typedef {"line" | "full_board" | "dead_position" | "forbidden_move" | "resignation" | "timeout"
 *   | "agreement" | "adjudication" | "aborted" | "passes"} End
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
 * @property {boolean} [passes]
 */

/**
 * @typedef {object} Opening The game's `next` is the colour that the one who must act holds now.
 * @property {"swap2" | "swap" | "pro" | "long_pro" | "rif" | "yamaguchi" | "soosyrv8" | "taraguchi10"} rule
 * @property {"place_three" | "choose" | "place_two" | "choose_again" | "place" | "declare" | "offer" | "pick" | "done"} step
 * @property {boolean} swapped Whether the opener holds White.
 * @property {{ min: number, max: number | null }} [zone] The next stone's distance from the centre, in king's moves.
 * @property {number} [stones_left] In a step that places stones, but not in `pick`.
 * @property {Choice[]} [choices]
 * @property {number} [max_count] In `declare`.
 * @property {number} [count] How many fifth moves are offered.
 * @property {number[][]} [offers] In `pick`.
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
 * @property {boolean} [official]
 * @property {Stone | null} last_move
 * @property {number[][] | null} board
 * @property {string | null} forbidden
 * @property {number | null} ended_by
 * @property {"open" | "seats"} access
 * @property {{ player: number, user: string | null, name: string | null, rating?: number | null }[]} players
 * @property {number} open_seats
 * @property {Record<Offer, number[]>} offers
 * @property {string | null} rematch
 * @property {Opening | null} opening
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
 * @property {boolean} [rated]
 * @property {{ id: string, round: number }} [tournament]
 * @property {string | null} [challenge] The challenged user, or null once they are erased.
 * @property {string | null} [moved_to] The game that the user of this aborted quick match now sits in.
 */

/** @typedef {Verdict & GameFields} Game */
/** @typedef {{ games: Game[], cursor: string | null }} GameList */
/** @typedef {{ value: Value, plies: number | null, score: number, continuation: PointOrPass[] }} Variation */
/** @typedef {Variation & { best: PointOrPass, depth: number, variations?: Variation[] }} Analysis */
/** @typedef {{ onProgress?: (soFar: Analysis) => void, signal?: AbortSignal }} AnalysisOptions */
/** @typedef {{ row?: number, col?: number, pass?: boolean, player: number, value: Value, score: number, best: PointOrPass, best_value: Value, best_score: number }} ReviewedMove */
/** @typedef {{ moves: ReviewedMove[], turning_point: number | null }} Review */
/** @typedef {Verdict & { rules: Rules, moves: PointOrPass[], recorded: Pick<Verdict, "winner" | "end"> | null, games: number }} Imported */

/** @typedef {{ rating: number, deviation: number, wins: number, draws: number, losses: number }} Rating */
/** @typedef {{ user: string, name: string | null, ratings: (Rating & { rules: string, provisional: boolean })[] }} Profile */
/** @typedef {{ players: (Rating & { rank: number, user: string, name: string | null })[], cursor: string | null }} Leaderboard */
/** @typedef {{ game: string, rules: string, rating: number, change: number }} RatingChange */

/**
 * @typedef {object} TournamentGame
 * @property {Rules} rules
 * @property {Omit<Clock, "remaining_ms" | "running"> | null} clock
 * @property {number | null} move_ms
 * @property {number | null} first_move_ms
 * @property {Opening["rule"] | null} opening
 * @property {boolean} rated
 */

/**
 * @typedef {object} TournamentSummary
 * @property {string} id
 * @property {number} version
 * @property {string} name
 * @property {"swiss" | "round_robin"} format
 * @property {number | null} rounds Null until the start, unless the organiser named a number.
 * @property {number} legs
 * @property {TournamentGame} game
 * @property {string | null} starts_at
 * @property {number} pause_ms
 * @property {boolean} listed
 * @property {string | null} organiser
 * @property {"open" | "running" | "finished" | "cancelled"} status
 * @property {number} round The latest that has begun, or 0.
 * @property {string | null} next_round_at
 * @property {number} players How many have joined and not withdrawn.
 */

/** @typedef {{ rank: number, user: string | null, name: string | null, points: number, buchholz: number, berger: number, withdrawn: boolean }} Standing */
/** @typedef {TournamentSummary & { standings: Standing[] }} Tournament */
/** @typedef {{ first: string | null, second: string | null, bye?: boolean, games: string[], points: number[] | null }} Pairing */
/** @typedef {{ pairings: Pairing[] }} Round */

/**
 * @typedef {object} Problem
 * @property {string} code
 * @property {string} detail
 * @property {number} [status]
 * @property {string} [pointer]
 * @property {number} [move_index]
 * @property {boolean} [signed_in]
 */

export {};
