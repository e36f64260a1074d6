//! The fields that every answer about a position carries.

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use crate::{
    engine::{Board, Forbidden, Line, Player, Ply, Point, Turns, Verdict},
    notation::{End, GameResult, Pass, PassWord, PlayerNumber, Word},
    search::PASS,
};

/// `[row, col]`, counting from 0. Row 0 is the top.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[schema(as = Point, min_items = 2, max_items = 2)]
pub struct PointBody(pub [i64; 2]);

impl From<Point> for PointBody {
    fn from(point: Point) -> Self {
        Self([point.row, point.col])
    }
}

/// A point, or `"pass"` where the rules allow one.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(untagged)]
pub enum PointOrPass {
    #[schema(value_type = Vec<i64>)]
    Point(PointBody),
    Pass(PassWord),
}

impl PointOrPass {
    /// A move as a search names it.
    pub fn found(point: Point) -> Self {
        if point == PASS { Self::Pass(Word(Pass::Pass)) } else { Self::Point(point.into()) }
    }

    pub fn point(self) -> Option<Point> {
        let Self::Point(PointBody([row, col])) = self else { return None };
        Some(Point::new(row, col))
    }
}

/// Moves as `[row, col]` or `"pass"`, or under free turns as `[row, col, player]`.
pub struct MovesBody(pub Vec<Ply>, pub Turns);

impl Serialize for MovesBody {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stones = self.0.iter().map(|ply| ply.stone());
        match self.1 {
            Turns::Free => serializer.collect_seq(
                stones
                    .flatten()
                    .map(|stone| (stone.point.row, stone.point.col, stone.player.number())),
            ),
            _ => serializer.collect_seq(
                stones.map(|stone| PointOrPass::found(stone.map_or(PASS, |stone| stone.point))),
            ),
        }
    }
}

/// A whole run, with `from` the smaller point.
#[derive(Serialize, ToSchema)]
#[schema(as = Line)]
pub struct LineBody {
    pub from: PointBody,
    pub to: PointBody,
}

impl LineBody {
    pub fn list(lines: &[Line]) -> Vec<Self> {
        lines.iter().map(|line| Self { from: line.from.into(), to: line.to.into() }).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Status {
    Pending,
    Won,
    Draw,
    Aborted,
}

pub type EndWord = Word<End>;
pub type ForbiddenWord = Word<Forbidden>;

#[derive(Serialize, ToSchema)]
#[schema(as = Verdict)]
pub struct VerdictBody {
    status: Status,
    game_over: bool,
    #[schema(required)]
    pub winner: Option<PlayerNumber>,
    #[schema(required)]
    pub end: Option<EndWord>,
    /// Each whole run that ended the game.
    pub lines: Vec<LineBody>,
    /// The player to move. Null once the game is over, and under free turns.
    #[schema(required)]
    pub next: Option<PlayerNumber>,
    /// True when no stretch of k cells is left that holds at most one player's marks.
    pub draw_inevitable: bool,
}

impl From<&Verdict> for VerdictBody {
    fn from(verdict: &Verdict) -> Self {
        Self::new(verdict, verdict.outcome.map(GameResult::from))
    }
}

impl VerdictBody {
    /// The verdict of the stones, with the result of the game, which something else may have ended.
    pub fn new(verdict: &Verdict, result: Option<GameResult>) -> Self {
        let (end, winner) =
            result.map_or((None, None), |result| (result.end.map(Word), result.winner));
        Self {
            status: match (end, winner) {
                (None, _) => Status::Pending,
                (Some(Word(End::Aborted)), _) => Status::Aborted,
                (Some(_), Some(_)) => Status::Won,
                (Some(_), None) => Status::Draw,
            },
            game_over: end.is_some(),
            winner: winner.map(PlayerNumber),
            end,
            lines: LineBody::list(&verdict.lines),
            next: verdict.next.filter(|_| end.is_none()).map(PlayerNumber),
            draw_inevitable: verdict.draw_inevitable,
        }
    }

    /// The winner's letter, `Draw` or `Pending`.
    pub fn result(&self) -> String {
        match self.winner {
            Some(PlayerNumber(winner)) => char::from(b'A' + winner.index() as u8).into(),
            None if self.game_over => "Draw".into(),
            None => "Pending".into(),
        }
    }
}

/// Writes a board with 0 for a free cell.
pub fn rows_of_numbers<S: Serializer>(
    board: &Option<Board>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    struct Row<'a>(&'a [Option<Player>]);

    impl Serialize for Row<'_> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq(self.0.iter().map(|cell| cell.map_or(0, Player::number)))
        }
    }

    match board {
        Some(board) => serializer.collect_seq(board.rows().map(Row)),
        None => serializer.serialize_none(),
    }
}
