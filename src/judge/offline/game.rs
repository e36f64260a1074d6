//! The packages' `Game`.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{parse, to_json};
use crate::{
    engine::{Attempt, Board, Forbidden, Game, MoveError, Point},
    judge::{
        self, Code, MovesBody, PointOrPass, Problem, VerdictBody,
        legal_moves::{check_can_be_listed, judge_points},
        level,
        verdict::rows_of_numbers,
    },
    notation::{MoveList, PlayerNumber, ResolvedRules, WrittenRules, whole},
    search::{self, Budget, Searcher},
};

/// A game with no seats and no clock. It refuses what an open game on the server refuses, and then is unchanged.
#[derive(Clone)]
pub struct LocalGame(Game);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SetUp {
    rules: Option<WrittenRules>,
    moves: Option<MoveList>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenMove {
    #[serde(default, deserialize_with = "whole::optional")]
    row: Option<i64>,
    #[serde(deserialize_with = "whole::required")]
    col: i64,
    player: Option<PlayerNumber>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BotRequest {
    #[serde(default, deserialize_with = "whole::optional")]
    level: Option<u64>,
    #[serde(default, deserialize_with = "whole::optional")]
    seed: Option<u64>,
}

impl LocalGame {
    /// From `{rules, moves}`, either of which may be left out.
    pub fn new(set_up: &[u8]) -> Result<Self, Problem> {
        // A long game may be saved in more bytes than a request can have.
        let SetUp { rules, moves } = judge::parse(set_up)?;
        Ok(Self(
            moves.unwrap_or_default().play(rules.unwrap_or_default().resolve()?, MoveList::MAX)?,
        ))
    }

    /// As `{rules, moves}`, from which [`Self::new`] makes it again.
    pub fn saved(&self) -> String {
        #[derive(Serialize)]
        struct Saved {
            rules: ResolvedRules,
            moves: MovesBody,
        }

        let rules = self.0.rules();
        to_json(&Saved {
            rules: rules.into(),
            moves: MovesBody(self.0.plies().collect(), rules.turns()),
        })
    }

    /// With every field given, as a game's `rules` are.
    pub fn rules(&self) -> String {
        to_json(&ResolvedRules::from(self.0.rules()))
    }

    /// For its moves, who is next and how it ended.
    #[inline]
    pub fn game(&self) -> &Game {
        &self.0
    }

    /// Places a stone, and says where it came to rest.
    #[inline]
    pub fn play(&mut self, attempt: Attempt) -> Result<Point, Problem> {
        self.check_length()?;
        Ok(self.0.play(attempt)?.point)
    }

    /// The same from `{row, col, player}`, for arguments that may be anything.
    pub fn play_written(&mut self, written: &[u8]) -> Result<Point, Problem> {
        let WrittenMove { row, col, player } = parse(written)?;
        self.play(Attempt { row, col, player: player.map(|number| number.0) })
    }

    /// Passes.
    pub fn skip(&mut self) -> Result<(), Problem> {
        self.check_length()?;
        // A live game says that it is over before it says that nobody may pass.
        self.0.outcome().map_or(Ok(()), |_| Err(MoveError::GameOver))?;
        Ok(self.0.pass().map(drop)?)
    }

    /// Takes back the last stone or pass.
    pub fn undo(&mut self) -> Result<(), Problem> {
        let nothing = || {
            Problem::new(
                Code::NothingToUndo,
                "no move has been made, so there is none to take back",
            )
        };
        self.0.take_back().map(drop).ok_or_else(nothing)
    }

    /// The points where the mover can play, in order, but for Renju's forbidden ones.
    pub fn legal_moves(&self) -> Result<Vec<Point>, Problem> {
        self.points_where(|kind| kind.is_none())
    }

    /// In Renju, where Black may play but would lose by it.
    pub fn forbidden(&self) -> Result<Vec<Point>, Problem> {
        self.points_where(|kind| kind.is_some())
    }

    /// Whether the game goes on, and its legal moves are just its open points.
    pub fn lists_every_open_point(&self) -> bool {
        let is_unrestricted = |player| !self.0.rules().win().restricts(player);
        self.0.next().is_some_and(is_unrestricted) && check_can_be_listed(&self.0).is_ok()
    }

    /// Under gravity, the point that a stone opens by filling the one below.
    pub fn opened_by(&self, Point { row, col }: Point) -> Option<Point> {
        (self.0.rules().gravity() && row > 0).then(|| Point::new(row - 1, col))
    }

    /// Rows of players' numbers, or null, as a game's `board` is.
    pub fn board(&self) -> String {
        #[derive(Serialize)]
        struct Rows(#[serde(serialize_with = "rows_of_numbers")] Option<Board>);

        to_json(&Rows(self.0.board()))
    }

    /// The fields that every answer about a position has.
    pub fn verdict(&self) -> String {
        to_json(&VerdictBody::from(&self.0.verdict()))
    }

    /// The point or the pass of a bot, from `{level, seed}`.
    pub fn bot_move(
        &self,
        request: &[u8],
        searcher: &mut Searcher,
        clock: impl Fn() -> Duration + Send + 'static,
    ) -> Result<String, Problem> {
        let BotRequest { level: number, seed } = parse(request)?;
        let (game, level) = (&self.0, level(number, "/level")?.unwrap_or_default());
        search::supports(game.rules())?;
        game.next().ok_or(MoveError::GameOver)?;
        let point = match seed {
            Some(seed) => searcher.choose_repeatably(game, level, seed, clock),
            None => searcher.choose(game, level, &mut Budget::time(Duration::MAX, clock)),
        };
        Ok(to_json(&PointOrPass::found(point.ok_or(MoveError::SearchLimit)?)))
    }

    fn points_where(&self, wants: fn(Option<Forbidden>) -> bool) -> Result<Vec<Point>, Problem> {
        check_can_be_listed(&self.0)?;
        let mut points = Vec::new();
        judge_points(&self.0, self.0.open_points(), |point, kind| {
            points.extend(wants(kind).then_some(point))
        })?;
        Ok(points)
    }

    #[inline]
    fn check_length(&self) -> Result<(), Problem> {
        if self.0.ply() < MoveList::MAX {
            return Ok(());
        }
        Err(Problem::new(Code::MoveLimit, "a game holds at most 1,000,000 moves; start another"))
    }
}
