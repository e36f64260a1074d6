//! Who may act for whom in a seated game.

use serde::{Deserialize, Serialize};

use super::{Applicant, Caller, Hash, Name, UserId, journal::number};
use crate::engine::Player;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seats {
    /// There is none in a quick match, or when no seat was ever free.
    pub(super) invite: Option<Hash>,
    pub(super) taken: Vec<Occupant>,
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

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SeatSet(u16);

impl SeatSet {
    pub fn contains(self, seat: Seat) -> bool {
        self.0 & (1 << seat.index()) != 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn insert(&mut self, seat: Seat) {
        self.0 |= 1 << seat.index();
    }

    pub fn keep_only(&mut self, seat: Seat) {
        self.0 &= 1 << seat.index();
    }
}

/// Whoever has taken a seat. They have a token or are a user.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Occupant {
    #[serde(rename = "player")]
    pub seat: Seat,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    token: Option<Hash>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub user: Option<UserId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    /// It goes to the table of seats, and never into the journal.
    #[serde(skip)]
    pub address: Option<Hash>,
}

impl Occupant {
    pub(super) fn new(seat: Seat, Applicant { holder, name, address }: Applicant) -> Self {
        let Caller { token, user } = holder.into();
        Self { seat, token, user, name, address }
    }
}

impl Seats {
    pub(super) fn held_by(&self, caller: &Caller) -> Option<Seat> {
        let by_token =
            |occupant: &&Occupant| caller.token.is_some() && occupant.token == caller.token;
        let by_user = |occupant: &&Occupant| caller.user.is_some() && occupant.user == caller.user;
        let taken = || self.taken.iter();
        taken().find(by_token).or_else(|| taken().find(by_user)).map(|occupant| occupant.seat)
    }

    pub(super) fn occupant(&self, seat: Seat) -> Option<&Occupant> {
        self.taken.iter().find(|occupant| occupant.seat == seat)
    }
}
