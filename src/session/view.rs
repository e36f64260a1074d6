//! What a client is shown of a game.

use super::{Bot, Clock, Millis, Offers, Session};
use crate::{
    engine::{Board, Move, Player, Rules, Verdict},
    notation::GameResult,
};

const MAX_SHOWN_CELLS: usize = 1024;

/// A game at one moment. Its size does not grow with the board or the game.
#[derive(Clone, Debug)]
pub struct View {
    pub rules: Rules,
    pub version: u32,
    pub move_count: usize,
    pub last_move: Option<Move>,
    pub board: Option<Board>,
    pub verdict: Verdict,
    pub result: Option<GameResult>,
    /// Whether it is over, and cannot be reopened.
    pub is_final: bool,
    /// None in an open game.
    pub open_seats: Option<usize>,
    pub offers: Offers,
    pub clock: Option<Clock>,
    pub bot: Option<Bot>,
    /// The player whose clock runs.
    pub running: Option<Player>,
}

impl Session {
    pub fn view(&self, now: Millis) -> View {
        let (rules, moves) = (*self.game.rules(), self.game.moves());
        View {
            rules,
            version: self.version,
            move_count: moves.len(),
            last_move: moves.last().copied(),
            board: self.game.board(MAX_SHOWN_CELLS),
            verdict: self.game.verdict(),
            result: self.result(),
            is_final: self.is_final(),
            open_seats: self.seats.as_ref().map(|_| self.open_seats()),
            offers: self.offers,
            bot: self.bot,
            clock: self.clock_at(now),
            running: self.running(),
        }
    }
}
