//! `POST /review`

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    Code, PointOrPass, Problem, move_list,
    searching::{Place, ScoreNumber, ValueWord, search_time},
};
use crate::{
    engine::{Game, Player},
    notation::{LettersWord, MoveList, PlayerNumber, Word, WrittenRules, whole},
    search::{self, Budget, Searcher},
};

const DEFAULT_MS: u64 = 3000;
const MAX_MOVES: usize = 1000;

/// A game of up to 1,000 moves, finished or not, of two players who take turns.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"rules": "connect-four", "moves": "4455667"})))]
pub struct ReviewRequest {
    moves: MoveList,
    rules: Option<WrittenRules>,
    letters: Option<LettersWord>,
    /// As `GET /games/{id}/moves` answers it. If it is given, `moves` must be that long.
    #[serde(default, deserialize_with = "whole::optional")]
    total: Option<usize>,
    /// Ignored, so that the answer of `GET /games/{id}/moves` can be sent as it is.
    #[serde(rename = "version")]
    _version: Option<u64>,
    /// How long to search, for all moves together. The default is 3,000, and the most is the server's `--max-analysis-ms`.
    #[schema(minimum = 1)]
    #[serde(default, deserialize_with = "whole::optional")]
    time_ms: Option<u64>,
    /// Who won a game that ended off the board, as by resignation or on time. That player gets no `turning_point`.
    winner: Option<PlayerNumber>,
}

/// What a search found of each move.
#[derive(Serialize, ToSchema)]
#[schema(examples(json!({
    "moves": [{"row": 5, "col": 3, "player": 1, "value": "win", "score": 1.0, "best": [5, 3], "best_value": "win", "best_score": 1.0}],
    "turning_point": null,
})))]
pub struct Review {
    moves: Vec<ReviewedMove>,
    /// The index of the loser's first move in the closing run of their moves that are all proven losses.
    #[schema(required)]
    pub turning_point: Option<usize>,
}

/// Values and scores are from the side of the player who made the move.
#[derive(Serialize, ToSchema)]
struct ReviewedMove {
    #[serde(flatten)]
    place: Place,
    player: PlayerNumber,
    value: ValueWord,
    score: ScoreNumber,
    /// The best move that was found in its place. It may be the same.
    best: PointOrPass,
    best_value: ValueWord,
    best_score: ScoreNumber,
}

impl From<search::ReviewedMove> for ReviewedMove {
    fn from(search::ReviewedMove { player, played, best }: search::ReviewedMove) -> Self {
        Self {
            place: played.point.into(),
            player: PlayerNumber(player),
            value: Word(played.value),
            score: played.score.into(),
            best: PointOrPass::found(best.point),
            best_value: Word(best.value),
            best_score: best.score.into(),
        }
    }
}

impl From<search::Review> for Review {
    fn from(search::Review { moves, turning_point }: search::Review) -> Self {
        Self { moves: moves.into_iter().map(ReviewedMove::from).collect(), turning_point }
    }
}

/// How good was each move, and where was the game lost? `clock` gives the time since any fixed moment.
pub fn review(
    request: ReviewRequest,
    searcher: &mut Searcher,
    clock: impl Fn() -> Duration + Send + 'static,
) -> Result<Review, Problem> {
    let task = request.check(None)?;
    let budget = Budget::time(task.time, clock);
    Ok(task.run(searcher, budget))
}

/// A request that has been checked, and needs only its search.
pub(crate) struct ReviewTask {
    pub time: Duration,
    game: Game,
    winner: Option<Player>,
}

impl ReviewRequest {
    pub(crate) fn check(self, most_ms: Option<u64>) -> Result<ReviewTask, Problem> {
        let time = search_time(self.time_ms, DEFAULT_MS, most_ms)?;
        let rules = self.rules.unwrap_or_default().resolve()?;
        search::supports(&rules)?;
        let game = move_list(self.moves, self.letters, self.total)?.play(rules, MAX_MOVES)?;
        let winner = self.winner.map(|number| number.0);
        let remedy = match (winner, game.outcome()) {
            (Some(winner), _) if winner > Player::SECOND => "`winner` is 1 or 2",
            (Some(_), Some(outcome)) if outcome.winner() != winner => {
                "the moves end the game with another result; leave `winner` out"
            }
            _ => return Ok(ReviewTask { time, game, winner }),
        };
        Err(Problem::new(Code::InvalidRequest, remedy).at("/winner"))
    }
}

impl ReviewTask {
    pub fn run(self, searcher: &mut Searcher, mut budget: Budget) -> Review {
        searcher.review(self.game, self.winner, &mut budget).into()
    }
}
