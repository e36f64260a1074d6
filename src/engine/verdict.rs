//! The outcome of a position, and the state of play.

use super::{Line, Player, Rules};

/// How the stones ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A line was made.
    Line {
        /// Who won by it.
        winner: Player,
    },
    /// Black made a forbidden move in Renju, so White has won.
    ForbiddenMove,
    /// No cell is free, and nobody has a line.
    FullBoard,
    /// A cell is free but nobody can make a line, and the rules end the game there.
    DeadPosition,
    /// The two players passed, one after the other.
    Passes,
}

impl Outcome {
    /// The winner, unless the game was drawn.
    pub fn winner(self) -> Option<Player> {
        match self {
            Self::Line { winner } => Some(winner),
            Self::ForbiddenMove => Some(Player::SECOND),
            Self::FullBoard | Self::DeadPosition | Self::Passes => None,
        }
    }

    /// The draw, if any, in a position of `placed` stones where nobody has a line.
    pub(super) fn draw(rules: &Rules, placed: usize, draw_inevitable: bool) -> Option<Self> {
        if rules.size().is_some_and(|size| size.area() == placed) {
            Some(Self::FullBoard)
        } else {
            (rules.early_draw() && draw_inevitable).then_some(Self::DeadPosition)
        }
    }
}

/// The state of play in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// How the game ended, if it has.
    pub outcome: Option<Outcome>,
    /// Each whole run that ended the game, in order.
    pub lines: Vec<Line>,
    /// The player to move. There is none once the game is over, or under free turns.
    pub next: Option<Player>,
    /// Whether every stretch of k cells holds the marks of two players or more.
    pub draw_inevitable: bool,
}

impl Verdict {
    /// The winner, if there is one.
    pub fn winner(&self) -> Option<Player> {
        self.outcome.and_then(Outcome::winner)
    }
}
