//! Who may act for whom in a seated game.

use serde::{Deserialize, Serialize};

use super::{Hash, journal::number};
use crate::engine::{Player, Rules};

const MAX_IDLE_REQUESTS: u8 = 50;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seats {
    /// There is none when a bot has the only other seat.
    invite: Option<Hash>,
    taken: Vec<Occupant>,
    /// By seat, the requests since the last move that placed no stone.
    #[serde(skip)]
    idle_requests: [u8; Player::MAX as usize],
}

/// A place at a game, known by the colour that it had at the start. An open game has them too,
/// though anyone may act for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat(#[serde(with = "number")] Player);

impl Seat {
    pub(super) fn starting_as(player: Player) -> Self {
        Self(player)
    }

    pub(super) fn first_colour(self) -> Player {
        self.0
    }

    pub(super) fn index(self) -> usize {
        self.0.index()
    }
}

/// Whoever has taken a seat.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Occupant {
    #[serde(rename = "player")]
    pub seat: Seat,
    pub token: Hash,
}

impl Seats {
    pub(super) fn new(creator: Occupant, invite: Option<Hash>) -> Self {
        Self { invite, taken: vec![creator], idle_requests: Default::default() }
    }

    pub(super) fn admits(&self, invite: Hash) -> bool {
        self.invite == Some(invite)
    }

    pub(super) fn held_by(&self, token: Hash) -> Option<Seat> {
        self.taken.iter().find(|occupant| occupant.token == token).map(|occupant| occupant.seat)
    }

    pub(super) fn free(&self, rules: &Rules) -> impl Iterator<Item = Seat> {
        rules.all_players().map(Seat).filter(|&seat| {
            self.invite.is_some() && self.taken.iter().all(|occupant| occupant.seat != seat)
        })
    }

    /// Without this limit, one seat could use up the game's changes and so stop the others from moving.
    pub(super) fn may_idle(&self, seat: Seat) -> bool {
        self.idle_requests[seat.index()] < MAX_IDLE_REQUESTS
    }

    pub(super) fn count_request(&mut self, seat: Seat, is_move: bool) {
        let count = &mut self.idle_requests[seat.index()];
        *count = count.saturating_add(1);
        if is_move {
            self.idle_requests = Default::default();
        }
    }

    pub(super) fn take(&mut self, occupant: Occupant) {
        self.taken.push(occupant);
    }
}
