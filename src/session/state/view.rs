//! What a client is shown of a game. Seats appear as the players that they are now.

use super::Session;
use crate::{
    engine::{Board, Forbidden, Move, Opening, Outcome, Player, Rules, Verdict},
    notation::GameResult,
    session::{
        identity::{GameId, Name, UserId},
        journal::{Bot, Proposal, Terms, TimeControl},
        time::Millis,
    },
};

/// A game at one moment. Its size does not grow with the board or the game.
#[derive(Clone, Debug)]
pub struct View {
    pub rules: Rules,
    pub terms: Terms,
    pub created_at: Millis,
    pub updated_at: Millis,
    pub version: u32,
    pub position: u32,
    /// The version at which it ended for good.
    pub final_version: Option<u32>,
    pub setup: u32,
    pub move_count: usize,
    pub last_move: Option<Move>,
    pub board: Option<Board>,
    pub verdict: Verdict,
    pub forbidden: Option<Forbidden>,
    pub result: Option<GameResult>,
    pub ended_by: Option<Player>,
    /// None in an open game.
    pub open_seats: Option<usize>,
    pub participants: Vec<Participant>,
    pub draw_offers: Vec<Player>,
    pub undo_offers: Vec<Player>,
    pub rematch_offers: Vec<Player>,
    pub rematch: Option<GameId>,
    pub moved_to: Option<GameId>,
    pub challenged: Option<UserId>,
    pub source: Option<Source>,
    pub opening: Option<Opening>,
    pub clock: Option<ClockView>,
    /// When a limit other than the clock ends it.
    pub limit_at: Option<Millis>,
    pub is_abortable: bool,
    pub fixed_stones: usize,
    pub flag_at: Option<Millis>,
    pub bot: Option<Bot>,
}

/// Who has a seat. Nothing is known of a bot, or of someone with only a token and no name.
#[derive(Clone, Debug)]
pub struct Participant {
    pub player: Player,
    pub user: Option<UserId>,
    pub name: Option<Name>,
    pub rating: Option<f64>,
}

/// How a game came about, where that was not by a host's invite.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Source {
    Match,
    Challenge,
    Admin,
    Tournament,
    Rematch,
}

impl View {
    pub fn player_of(&self, user: &UserId) -> Option<Player> {
        self.participants
            .iter()
            .find(|seat| seat.user.as_ref() == Some(user))
            .map(|seat| seat.player)
    }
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
            let offered = self.state.offers.of(proposal);
            rules.all_players().filter(|&player| offered.contains(self.seat_of(player))).collect()
        };
        let mut verdict = self.game.verdict();
        verdict.next = self.next_seat().map(|seat| self.player_in(seat));
        let losing_move = moves.last().filter(|_| verdict.outcome == Some(Outcome::ForbiddenMove));
        View {
            rules,
            terms: self.terms.as_deref().cloned().unwrap_or_default(),
            created_at: self.created_at,
            updated_at: self.state.updated_at,
            version: self.state.version,
            position: self.state.position,
            final_version: self.state.final_version,
            setup: self.setup,
            move_count: self.game.ply(),
            last_move: moves.last().copied().filter(|_| !self.game.ends_with_a_pass()),
            board: self.game.board(),
            verdict,
            forbidden: losing_move.and_then(|&stone| self.game.forbidden(stone).ok()?),
            result: self.result(),
            ended_by: self.state.ended_by.map(|seat| self.player_in(seat)),
            open_seats: self.seating().map(|_| self.open_seats()),
            participants: self.participants(),
            draw_offers: offering(Proposal::Draw),
            undo_offers: offering(Proposal::Undo),
            rematch_offers: offering(Proposal::Rematch),
            rematch: self.seating().and_then(|seating| seating.rematch),
            moved_to: self.seating().and_then(|seating| seating.moved_to),
            challenged: self.challenged().cloned(),
            source: self.source(),
            opening: self.opening(),
            clock: self.clock_at(now).map(|clock| ClockView {
                control: clock.control,
                remaining: [Player::FIRST, Player::SECOND]
                    .map(|player| clock.remaining(self.seat_of(player))),
                running: self.running().map(|seat| self.player_in(seat)),
            }),
            limit_at: self.limit_at(),
            flag_at: self.flag_at(),
            is_abortable: !self.is_over()
                && !self.is_binding()
                && self.seating().is_some_and(|seating| !seating.have_all_moved()),
            fixed_stones: self.fixed_stones(),
            bot: self.bot(),
        }
    }

    pub fn challenged(&self) -> Option<&UserId> {
        self.seating()?.seats.challenged.as_ref()
    }

    fn source(&self) -> Option<Source> {
        let seats = &self.seating()?.seats;
        match self.terms.as_deref() {
            Some(Terms { is_rematch: true, .. }) => Some(Source::Rematch),
            Some(Terms { tournament: Some(_), .. }) => Some(Source::Tournament),
            Some(Terms { is_challenge: true, .. }) => Some(Source::Challenge),
            Some(Terms { queue: Some(_), .. }) => Some(Source::Match),
            Some(Terms { is_paired_with_bot: true, .. }) => Some(Source::Admin),
            _ => (seats.invite.is_none() && self.state.bot.is_none()).then_some(Source::Admin),
        }
    }

    pub fn participants(&self) -> Vec<Participant> {
        let Some(seating) = self.seating() else { return Vec::new() };
        let participant = |player| match seating.seats.occupant(self.seat_of(player)) {
            Some(occupant) => Some(Participant {
                player,
                user: occupant.user.clone(),
                name: occupant.name.clone(),
                rating: occupant.rating,
            }),
            None => {
                self.state.bot.map(|_| Participant { player, user: None, name: None, rating: None })
            }
        };
        self.game.rules().all_players().filter_map(participant).collect()
    }
}
