//! What a client is shown of a game. Seats appear as the players that they are now.

use super::{Bot, Millis, Proposal, Session, TimeControl};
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
    pub draw_offers: Vec<Player>,
    pub undo_offers: Vec<Player>,
    pub clock: Option<ClockView>,
    pub bot: Option<Bot>,
}

#[derive(Clone, Copy, Debug)]
pub struct ClockView {
    pub control: TimeControl,
    pub remaining: [Millis; 2],
    pub running: Option<Player>,
}

impl Session {
    pub fn view(&self, now: Millis) -> View {
        let (rules, moves) = (*self.game.rules(), self.game.moves());
        let offering = |proposal| {
            let has_offered =
                |&player: &Player| self.state.offers.has(proposal, self.seat_of(player));
            rules.all_players().filter(has_offered).collect()
        };
        View {
            rules,
            version: self.state.version,
            move_count: moves.len(),
            last_move: moves.last().copied(),
            board: self.game.board(MAX_SHOWN_CELLS),
            verdict: self.game.verdict(),
            result: self.result(),
            is_final: self.is_final(),
            open_seats: self.state.seats.as_ref().map(|_| self.open_seats()),
            draw_offers: offering(Proposal::Draw),
            undo_offers: offering(Proposal::Undo),
            clock: self.clock_at(now).map(|clock| ClockView {
                control: clock.control,
                remaining: [Player::FIRST, Player::SECOND]
                    .map(|player| clock.remaining(self.seat_of(player))),
                running: self.running().map(|seat| self.player_in(seat)),
            }),
            bot: self.state.bot,
        }
    }
}
