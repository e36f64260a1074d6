//! A stone as an object, as answers have it.

use serde::Serialize;

use super::PlayerNumber;
use crate::engine::Move;

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "judge", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "judge", schema(as = Move))]
pub struct Stone {
    pub row: i64,
    pub col: i64,
    pub player: PlayerNumber,
}

impl From<&Move> for Stone {
    fn from(stone: &Move) -> Self {
        Self { row: stone.point.row, col: stone.point.col, player: PlayerNumber(stone.player) }
    }
}
