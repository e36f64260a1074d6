//! Who may act for whom in a seated game.

use serde::{Deserialize, Serialize};

use super::number;
use crate::{
    engine::Player,
    session::identity::{Applicant, Caller, Hash, Name, UserId},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seats {
    /// There is none in a quick match, or when no seat was ever free.
    pub invite: Option<Hash>,
    pub taken: Vec<Occupant>,
}

/// A place at a game, known by the colour that it had at the start. An open game has them too,
/// though anyone may act for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat(#[serde(with = "number")] Player);

impl Seat {
    pub fn starting_as(player: Player) -> Self {
        Self(player)
    }

    pub fn first_colour(self) -> Player {
        self.0
    }

    pub fn index(self) -> usize {
        self.0.index()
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
    pub fn new(seat: Seat, Applicant { holder, name, address }: Applicant) -> Self {
        let Caller { token, user } = holder.into();
        Self { seat, token, user, name, address }
    }
}

impl Seats {
    pub fn held_by(&self, caller: &Caller) -> Option<Seat> {
        let by_token =
            |occupant: &&Occupant| caller.token.is_some() && occupant.token == caller.token;
        let by_user = |occupant: &&Occupant| caller.user.is_some() && occupant.user == caller.user;
        let taken = || self.taken.iter();
        taken().find(by_token).or_else(|| taken().find(by_user)).map(|occupant| occupant.seat)
    }

    pub fn occupant(&self, seat: Seat) -> Option<&Occupant> {
        self.taken.iter().find(|occupant| occupant.seat == seat)
    }
}
