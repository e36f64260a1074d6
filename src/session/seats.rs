//! Who may act for whom in a seated game.

use serde::{Deserialize, Serialize};

use super::Hash;
use crate::{
    engine::{Player, Rules},
    notation::PlayerNumber,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seats {
    invite: Hash,
    taken: Vec<Seat>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seat {
    pub player: PlayerNumber,
    pub token: Hash,
}

impl Seats {
    pub fn new(creator: Seat, invite: Hash) -> Self {
        Self { invite, taken: vec![creator] }
    }

    pub(super) fn admits(&self, invite: Hash) -> bool {
        self.invite == invite
    }

    pub(super) fn held_by(&self, token: Hash) -> Option<Player> {
        self.taken.iter().find(|seat| seat.token == token).map(|seat| seat.player.0)
    }

    pub(super) fn free(&self, rules: &Rules) -> impl Iterator<Item = Player> {
        rules.all_players().filter(|&player| self.taken.iter().all(|seat| seat.player.0 != player))
    }

    pub(super) fn take(&mut self, seat: Seat) {
        self.taken.push(seat);
    }
}
