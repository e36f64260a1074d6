//! A stone as an object, as answers have it.

use serde::Serialize;
use utoipa::ToSchema;

use super::Time;
use crate::{engine::Move, notation::PlayerNumber};

#[derive(Clone, Copy, Serialize, ToSchema)]
#[schema(as = Move)]
pub struct Stone {
    pub row: i64,
    pub col: i64,
    pub player: PlayerNumber,
    /// When it was made. Only `moves?times=true` answers with it.
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Time>,
}

impl From<&Move> for Stone {
    fn from(stone: &Move) -> Self {
        Self {
            row: stone.point.row,
            col: stone.point.col,
            player: PlayerNumber(stone.player),
            at: None,
        }
    }
}
