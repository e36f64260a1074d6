//! Join codes, and the games that they lead to.

use super::{GameError, Games};
use crate::{
    session::{self, GameId, JoinCode, Millis},
    store::{Statement, sql},
};

const LIFETIME: Millis = 60 * 60 * 1000;

/// Gives a game a code. The commit fails if another game's use of it has not expired.
pub(super) fn assign(code: &JoinCode, id: GameId, at: Millis) -> Statement {
    sql!(
        "INSERT INTO inarow_codes AS code VALUES ($1, $2, $3)
         ON CONFLICT (hash) DO UPDATE SET game = $2, expires_at = $3 WHERE code.expires_at <= $4",
        code.hash(),
        id,
        at + LIFETIME,
        at
    )
    .required()
}

impl Games {
    pub async fn with_code(&self, code: &JoinCode) -> Result<Option<GameId>, GameError> {
        let game = sql!(
            "SELECT game FROM inarow_codes WHERE hash = $1 AND expires_at > $2",
            code.hash(),
            session::now()
        );
        Ok(self.store.query(game).await?.pop().map(|(id,)| id))
    }
}
