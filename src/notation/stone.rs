//! A stone as an object, in answers and in the journal.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::PlayerNumber;
use crate::engine::{Move, Point};

#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = Move)]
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

impl From<Stone> for Move {
    fn from(stone: Stone) -> Self {
        Self { point: Point::new(stone.row, stone.col), player: stone.player.0 }
    }
}
