//! `POST /analyze`

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    Code, PointOrPass, Problem, Work, level, move_list,
    position::GivenPosition,
    searching::{Place, ScoreNumber, ValueWord, search_time},
};
use crate::{
    engine::{Game, MoveError, Player, Point, compose},
    notation::{
        LettersWord, Marks, MoveList, PlayerNumber, Word, WrittenBoard, WrittenRules, whole,
    },
    search::{self, Budget, Finding, OnProgress, Question, Searcher, Value},
};

const DEFAULT_MS: u64 = 1000;
const MAX_VARIATIONS: usize = 10;

/// Give either `moves` or `board`, for two players who take turns.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"rules": "connect-four", "moves": "32164625"})))]
pub struct AnalyzeRequest {
    moves: Option<MoveList>,
    board: Option<WrittenBoard>,
    /// Beside `board`: the player to move in a composed position, whatever the numbers of stones.
    next: Option<PlayerNumber>,
    rules: Option<WrittenRules>,
    marks: Option<Marks>,
    letters: Option<LettersWord>,
    /// As `GET /games/{id}/moves` answers it. If it is given, `moves` must be that long.
    #[serde(default, deserialize_with = "whole::optional")]
    total: Option<usize>,
    /// Ignored, so that the answer of `GET /games/{id}/moves` can be sent as it is.
    #[serde(rename = "version")]
    _version: Option<u64>,
    /// How long to search. The default is 1,000, and the most is the server's `--max-analysis-ms`.
    #[schema(minimum = 1)]
    #[serde(default, deserialize_with = "whole::optional")]
    time_ms: Option<u64>,
    /// Also judge each legal move.
    all_moves: Option<bool>,
    /// Also give this many of the best moves, each with its expected play.
    #[schema(minimum = 1, maximum = 10)]
    #[serde(default, deserialize_with = "whole::optional")]
    variations: Option<usize>,
    /// Answer with server-sent events: the answer so far as it deepens, and then one named `done` with the final answer.
    stream: Option<bool>,
    /// Makes `best` the move that a bot of this level would play.
    #[schema(minimum = 1, maximum = 5)]
    #[serde(default, deserialize_with = "whole::optional")]
    level: Option<u64>,
    /// With `max_nodes`, the same request gets the same answer, unless `time_ms` ends it first.
    #[serde(default, deserialize_with = "whole::optional")]
    seed: Option<u64>,
    /// Stop after about so many positions.
    #[schema(minimum = 1)]
    #[serde(default, deserialize_with = "whole::optional")]
    max_nodes: Option<u64>,
    /// Only the command line sets it.
    #[serde(skip)]
    is_exact: bool,
}

/// What the command line's flags say, for the fields that a request leaves out.
#[cfg(feature = "server")]
#[derive(Clone, Copy)]
pub(crate) struct AnalysisDefaults {
    pub rules: Option<WrittenRules>,
    pub time_ms: Option<u64>,
    pub is_exact: bool,
    pub all_moves: bool,
}

/// What a search found in its time.
#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"value": "win", "plies": 3, "score": 1.0, "best": [5, 4], "continuation": [[5, 4], [5, 5], [5, 1]], "depth": 0, "nodes": 1024})))]
pub struct Analysis {
    /// For the player to move. All but `unknown` are proven.
    value: ValueWord,
    /// The moves to a win or a loss, when the winner hurries and the loser delays, if that is proven too.
    #[schema(required)]
    plies: Option<u32>,
    score: ScoreNumber,
    best: PointOrPass,
    /// The expected play, starting with `best`. In a proven win it ends the game where time allows.
    continuation: Vec<PointOrPass>,
    /// The deepest finished iteration of the search. It is 0 where nothing was deepened, as in a solved position.
    depth: u32,
    /// How many positions were searched.
    nodes: u64,
    /// With `variations`: that many, or as many as are legal. The best is first, and each has another first move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    variations: Vec<Variation>,
    /// With `all_moves`: each legal move, best first, from the same player's side and counting that move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    moves: Option<Vec<JudgedMove>>,
}

/// A move and its expected play, from the side of the player who makes it.
#[derive(Serialize, ToSchema)]
struct Variation {
    value: ValueWord,
    #[schema(required)]
    plies: Option<u32>,
    score: ScoreNumber,
    continuation: Vec<PointOrPass>,
}

#[derive(Serialize, ToSchema)]
struct JudgedMove {
    #[serde(flatten)]
    place: Place,
    value: ValueWord,
    #[schema(required)]
    plies: Option<u32>,
    score: ScoreNumber,
}

impl Analysis {
    /// For the player to move.
    pub fn value(&self) -> Value {
        self.value.0
    }

    /// That player's expected points, from 0 to 1.
    pub fn score(&self) -> f64 {
        self.score.0
    }

    /// The best move, or that of the level that was asked for. There is none if that is a pass.
    pub fn best(&self) -> Option<Point> {
        self.best.point()
    }
}

/// What is the best move, and who wins with best play? `clock` gives the time since any fixed moment.
pub fn analyze(
    request: AnalyzeRequest,
    searcher: &mut Searcher,
    clock: impl Fn() -> Duration + Send + 'static,
) -> Result<Analysis, Problem> {
    request.answer(searcher, clock, None)
}

/// A request that has been checked, and needs only its search.
pub(crate) struct AnalysisTask {
    pub time: Duration,
    #[cfg_attr(not(feature = "server"), expect(dead_code))]
    pub is_streamed: bool,
    game: Game,
    question: Question,
    seed: Option<u64>,
    max_nodes: Option<u64>,
}

impl AnalyzeRequest {
    #[cfg(feature = "server")]
    pub(crate) fn or(self, defaults: AnalysisDefaults) -> Self {
        let is_exact = defaults.is_exact && self.time_ms.or(self.max_nodes).is_none();
        Self {
            rules: self.rules.or(defaults.rules),
            time_ms: if is_exact { Some(u64::MAX) } else { self.time_ms.or(defaults.time_ms) },
            all_moves: self.all_moves.or(Some(defaults.all_moves)),
            is_exact,
            ..self
        }
    }

    pub(super) fn answer(
        self,
        searcher: &mut Searcher,
        clock: impl Fn() -> Duration + Send + 'static,
        on_progress: Option<OnProgress>,
    ) -> Result<Analysis, Problem> {
        let task = self.work(None)?.finish()?;
        let budget = Budget::time(task.time, clock);
        task.run(searcher, budget, on_progress)
    }

    pub(crate) fn work(self, most_ms: Option<u64>) -> Result<Work<AnalysisTask>, Problem> {
        let Self { seed, max_nodes, .. } = self;
        if max_nodes == Some(0) {
            return Err(Problem::new(Code::InvalidRequest, "`max_nodes` must be 1 or more")
                .at("/max_nodes"));
        }
        if self.variations.is_some_and(|count| !(1..=MAX_VARIATIONS).contains(&count)) {
            let remedy = format!("`variations` runs from 1 to {MAX_VARIATIONS}");
            return Err(Problem::new(Code::InvalidRequest, remedy).at("/variations"));
        }
        let is_streamed = self.stream == Some(true);
        let time = search_time(self.time_ms, DEFAULT_MS, most_ms)?;
        let question = Question {
            all_moves: self.all_moves == Some(true),
            variations: self.variations.unwrap_or(0),
            is_exact: self.is_exact,
            level: level(self.level, "/level")?,
        };
        let task = move |game: Game| {
            let remedy = "the game is already over, so there is no move to find; ask /winner";
            let game =
                game.outcome().map_or(Ok(game), |_| Err(Problem::new(Code::GameOver, remedy)))?;
            Ok(AnalysisTask { time, is_streamed, game, question, seed, max_nodes })
        };
        let moves =
            self.moves.map(|moves| move_list(moves, self.letters, self.total)).transpose()?;
        match (GivenPosition::read(self.rules, moves, self.board, self.marks)?, self.next) {
            (GivenPosition::Played(game), None) => {
                search::supports(game.rules())?;
                task(game).map(Work::Done)
            }
            (GivenPosition::Pictured(rules, board), None) => {
                search::supports(&rules)?;
                Work::reaching(rules, board, move |reached| task(reached?.into_game(rules)?))
            }
            (GivenPosition::Pictured(rules, board), Some(PlayerNumber(next)))
                if next <= Player::SECOND =>
            {
                search::supports(&rules)?;
                Work::new(true, move || task(compose(rules, &board, next)?))
            }
            (_, Some(_)) => {
                let remedy = "`next` is 1 or 2, and goes with `board`; a list of moves says who is next by itself";
                Err(Problem::new(Code::InvalidRequest, remedy).at("/next"))
            }
        }
    }
}

impl AnalysisTask {
    /// At most how many moves its answer lists.
    #[cfg(feature = "server")]
    pub fn listed_moves(&self) -> usize {
        if self.question.all_moves { self.game.open_points().count() } else { 0 }
    }

    pub fn run(
        self,
        searcher: &mut Searcher,
        budget: Budget,
        on_progress: Option<OnProgress>,
    ) -> Result<Analysis, Problem> {
        let mut budget = match self.max_nodes {
            Some(count) => budget.with_nodes(count, self.time, self.seed.is_some()),
            None => budget,
        };
        let analyse = |searcher: &mut Searcher| {
            searcher.analyse(&self.game, self.question, on_progress, &mut budget)
        };
        let analysis = match self.seed {
            Some(seed) => searcher.seeded(seed, analyse),
            None => analyse(searcher),
        };
        Ok(analysis.ok_or(MoveError::SearchLimit)?.into())
    }
}

impl From<search::Variation> for Variation {
    fn from(search::Variation { finding, continuation }: search::Variation) -> Self {
        Self {
            value: Word(finding.value),
            plies: finding.plies,
            score: finding.score.into(),
            continuation: continuation.into_iter().map(PointOrPass::found).collect(),
        }
    }
}

impl From<search::Analysis> for Analysis {
    fn from(search::Analysis { best, variations, moves, depth, nodes }: search::Analysis) -> Self {
        let judged = |Finding { point, value, plies, score }| JudgedMove {
            place: point.into(),
            value: Word(value),
            plies,
            score: score.into(),
        };
        let point = best.finding.point;
        let Variation { value, plies, score, continuation } = best.into();
        Self {
            value,
            plies,
            score,
            best: PointOrPass::found(point),
            continuation,
            depth,
            nodes,
            variations: variations.into_iter().map(Variation::from).collect(),
            moves: moves.map(|moves| moves.into_iter().map(judged).collect()),
        }
    }
}
