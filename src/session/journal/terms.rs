//! The settings that few games have. A game stores nothing for those that it lacks.

use serde::{Deserialize, Serialize};

use super::{Metadata, StoredOpening};
use crate::session::{
    identity::{Hash, TournamentId},
    time::Millis,
};

const MINUTE: Millis = 60_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Terms {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metadata: Option<Metadata>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_ms: Option<Millis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_move_ms: Option<Millis>,
    /// How long the first mover has to start the clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub begin_ms: Option<Millis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<StoredOpening>,
    /// Whether it counts from the moment that it starts, and cannot be called off or taken back.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_official: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_rated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tournament: Option<TournamentRound>,
    /// The queue of a quick match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queue: Option<Hash>,
    /// Whether the set-up was a board, whose stones have no order in which to be taken back.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_setup_fixed: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_rematch: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_challenge: bool,
    /// Whether the operator seated someone against a bot. Without a bot, the seats show who made the game.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_paired_with_bot: bool,
    /// How long it waits for its players.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wait_ms: Option<Millis>,
    /// Whether it is a challenge to someone who blocks its sender. It matters only at creation.
    #[serde(skip)]
    pub is_unwelcome: bool,
}

impl Terms {
    pub fn is_empty(&self) -> bool {
        matches!(
            self,
            Self {
                metadata: None,
                move_ms: None,
                first_move_ms: None,
                begin_ms: None,
                opening: None,
                is_official: false,
                is_rated: false,
                tournament: None,
                queue: None,
                is_setup_fixed: false,
                is_rematch: false,
                is_challenge: false,
                is_paired_with_bot: false,
                wait_ms: None,
                is_unwelcome: _,
            }
        )
    }

    /// Whether its players must stay at the board.
    pub fn is_fast(&self, clock: Option<TimeControl>) -> bool {
        clock.is_some_and(|clock| clock.initial_ms <= 60 * MINUTE)
            || self.move_ms.is_some_and(|limit| limit <= 10 * MINUTE)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TournamentRound {
    pub id: TournamentId,
    /// From 1.
    pub round: usize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimeControl {
    pub initial_ms: Millis,
    pub increment_ms: Millis,
    /// The time at the start of each turn that the clock does not charge.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub delay_ms: Millis,
}

fn is_zero(time: &Millis) -> bool {
    *time == 0
}
