//! Who may act for whom in a seated game.

use serde::{Deserialize, Serialize};

use super::Hash;
use crate::{
    engine::{Player, Rules},
    notation::PlayerNumber,
};

const MAX_IDLE_REQUESTS: u8 = 50;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seats {
    /// There is none when a bot has the only other seat.
    invite: Option<Hash>,
    taken: Vec<Seat>,
    /// By player, the requests since the last move that placed no stone.
    #[serde(skip)]
    idle_requests: [u8; Player::MAX as usize],
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seat {
    pub player: PlayerNumber,
    pub token: Hash,
}

impl Seats {
    pub fn new(creator: Seat, invite: Option<Hash>) -> Self {
        Self { invite, taken: vec![creator], idle_requests: Default::default() }
    }

    pub(super) fn admits(&self, invite: Hash) -> bool {
        self.invite == Some(invite)
    }

    pub(super) fn held_by(&self, token: Hash) -> Option<Player> {
        self.taken.iter().find(|seat| seat.token == token).map(|seat| seat.player.0)
    }

    pub(super) fn free(&self, rules: &Rules) -> impl Iterator<Item = Player> {
        rules.all_players().filter(|&player| {
            self.invite.is_some() && self.taken.iter().all(|seat| seat.player.0 != player)
        })
    }

    /// Without this limit, one seat could use up the game's changes and so stop the others from moving.
    pub(super) fn may_idle(&self, player: Player) -> bool {
        self.idle_requests[player.index()] < MAX_IDLE_REQUESTS
    }

    pub(super) fn count_request(&mut self, player: Player, is_move: bool) {
        let count = &mut self.idle_requests[player.index()];
        *count = count.saturating_add(1);
        if is_move {
            self.idle_requests = Default::default();
        }
    }

    pub(super) fn take(&mut self, seat: Seat) {
        self.taken.push(seat);
    }
}
