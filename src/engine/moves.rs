//! Moves as they are asked for, as they are made, and as they are refused.

use super::{Player, Point, RenjuSearchLimit, Size};

/// A stone on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Where it stands.
    pub point: Point,
    /// Whose it is.
    pub player: Player,
}

/// One step of a game's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ply {
    /// A stone was placed.
    Stone(Move),
    /// This player passed.
    Pass(Player),
}

impl Ply {
    /// Who made it.
    pub fn player(self) -> Player {
        match self {
            Self::Stone(Move { player, .. }) | Self::Pass(player) => player,
        }
    }

    /// Its stone, unless it is a pass.
    pub fn stone(self) -> Option<Move> {
        if let Self::Stone(stone) = self { Some(stone) } else { None }
    }
}

/// A move that is yet to be judged. The game fills in what it leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// The row, which gravity can supply.
    pub row: Option<i64>,
    /// The column.
    pub col: i64,
    /// The player, whom the turn order can supply.
    pub player: Option<Player>,
}

impl Attempt {
    /// A stone on this point, by the player to move.
    pub fn at(row: i64, col: i64) -> Self {
        Self { row: Some(row), ..Self::column(col) }
    }

    /// A stone dropped into this column, by the player to move.
    pub fn column(col: i64) -> Self {
        Self { row: None, col, player: None }
    }

    /// The same move by a named player.
    pub fn by(self, player: Player) -> Self {
        Self { player: Some(player), ..self }
    }
}

impl From<Point> for Attempt {
    fn from(point: Point) -> Self {
        Self::at(point.row, point.col)
    }
}

impl From<Move> for Attempt {
    fn from(stone: Move) -> Self {
        Self::from(stone.point).by(stone.player)
    }
}

/// Why a move is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game has ended.
    #[error("the game is already over, so nothing more can be played")]
    GameOver,
    /// The rules have fewer players than the number given.
    #[error("this game has no {0}; name one of its players, counting from 1")]
    NoSuchPlayer(Player),
    /// It is this other player's turn.
    #[error("it is the turn of {0}, whose move must come first")]
    NotYourTurn(Player),
    /// The point is off a board of this size, or past the range of an unbounded one.
    #[error("the point is off the board; {}", bounds(*.0))]
    OutOfBounds(Option<Size>),
    /// The player was left out under free turns.
    #[error("turns are free, so name the player")]
    PlayerNeeded,
    /// The row was left out without gravity.
    #[error("this game has no gravity, so each move needs a row as well as a column")]
    RowNeeded,
    /// This point holds a stone.
    #[error("{0} is taken; choose an empty cell")]
    CellOccupied(Point),
    /// This column has no free cell.
    #[error("column {0}, counting from 0, is full; choose another")]
    ColumnFull(i64),
    /// The stone would fall further, to this point.
    #[error("a stone in this column falls to {0}; name that row or leave the row out")]
    FloatingStone(Point),
    /// Whether this Renju move is forbidden depends on too long a chain of other moves.
    #[error("whether this move is forbidden depends on too long a chain of threes; play elsewhere")]
    SearchLimit,
    /// The rules do not let a player pass.
    #[error("nobody can pass in this game; that needs `\"passes\": true` in `rules`")]
    NoPassing,
}

impl From<RenjuSearchLimit> for MoveError {
    fn from(_: RenjuSearchLimit) -> Self {
        Self::SearchLimit
    }
}

fn bounds(size: Option<Size>) -> String {
    match size {
        Some(size) => {
            format!(
                "rows run from 0 to {} and columns from 0 to {}",
                size.rows() - 1,
                size.cols() - 1
            )
        }
        None => format!("coordinates must be within ±{}", Point::MAX_COORDINATE),
    }
}
