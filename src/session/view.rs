//! What a client is shown of a game.

use super::Session;
use crate::engine::{Board, Move, Rules, Verdict};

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
}

impl Session {
    pub fn view(&self) -> View {
        let (rules, moves) = (*self.game.rules(), self.game.moves());
        let shown = rules.size().filter(|size| size.area() <= MAX_SHOWN_CELLS);
        View {
            rules,
            version: self.version,
            move_count: moves.len(),
            last_move: moves.last().copied(),
            board: shown.map(|size| Board::from_fn(size, |point| self.game.at(point))),
            verdict: self.game.verdict(),
        }
    }
}
