//! Who may act for whom in a seated game.

use serde::{Deserialize, Serialize};

use super::number;
use crate::{
    engine::Player,
    session::{
        identity::{Applicant, Caller, Hash, Name, UserId},
        time::Millis,
    },
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seats {
    /// There is none in a quick match, or when no seat was ever free.
    pub invite: Option<Hash>,
    pub taken: Vec<Occupant>,
    /// The only user who may take the second seat of a challenge.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub challenged: Option<UserId>,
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

/// Whoever has taken a seat. They have a token, are a user, or both once a guest is linked. With neither, they were erased.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Occupant {
    #[serde(rename = "player")]
    pub seat: Seat,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub token: Option<Hash>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub user: Option<UserId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    /// In a rated game, theirs as they sat down.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<f64>,
    /// It goes to the table of seats, and never into the journal.
    #[serde(skip)]
    pub address: Option<Hash>,
    /// These two follow from the times of the changes.
    #[serde(skip)]
    pub seated_at: Millis,
    #[serde(skip)]
    pub acted_at: Millis,
}

impl Occupant {
    pub fn new(seat: Seat, Applicant { holder, name, address, rating }: Applicant) -> Self {
        let Caller { token, user } = holder.into();
        Self { seat, token, user, name, rating, address, seated_at: 0, acted_at: 0 }
    }

    pub fn hand_over(&mut self, user: Option<UserId>, token: Option<Hash>) {
        if user.is_none() && token.is_none() {
            (self.name, self.rating) = (None, None);
        }
        (self.user, self.token) = (user, token);
    }
}

impl Seats {
    pub fn new(invite: Option<Hash>, taken: Vec<Occupant>) -> Self {
        Self { invite, taken, challenged: None }
    }

    /// The seat that is kept for this user, whether or not they have taken it.
    pub fn kept_for(&self, user: &UserId) -> Option<Seat> {
        let host = self.taken.first().filter(|_| self.challenged.as_ref() == Some(user))?;
        Some(Seat(host.seat.0.opponent()))
    }

    pub fn hand_over(&mut self, seat: Seat, user: Option<UserId>, token: Option<Hash>) {
        if self.challenged.as_ref().and_then(|challenged| self.kept_for(challenged)) == Some(seat) {
            self.challenged.clone_from(&user);
        }
        if let Some(occupant) = self.occupant_mut(seat) {
            occupant.hand_over(user, token);
        }
    }

    pub fn occupant_mut(&mut self, seat: Seat) -> Option<&mut Occupant> {
        self.taken.iter_mut().find(|occupant| occupant.seat == seat)
    }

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
