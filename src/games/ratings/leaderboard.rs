//! The best in a preset. Provisional ratings are not in the index that a page is read from.

use super::{Columns, RatedUser};
use crate::{
    engine::Preset,
    games::{GameError, Games},
    session::{self, Hash},
    store::sql,
};

/// A place on a leaderboard, to go on from.
#[derive(Clone, Copy)]
pub struct Rung {
    pub rank: usize,
    pub rating: f64,
    /// Orders those with the same rating.
    pub holder: Hash,
}

impl Rung {
    pub const ABOVE_ALL: Self =
        Self { rank: 0, rating: f64::MAX, holder: Hash::from_bytes([0; 16]) };
}

impl Games {
    /// Up to `limit` players, each with their place.
    pub async fn leaderboard(
        &self,
        preset: Preset,
        below: Rung,
        limit: usize,
    ) -> Result<Vec<(Rung, RatedUser)>, GameError> {
        // With `+ 0` and `coalesce`, planners expect most rows to pass, and so walk the index in order.
        let page = sql!(
            "SELECT user_id, name, preset, rating, deviation, volatility, rated_at, wins, draws, losses FROM inarow_ratings
             WHERE preset = $1 AND (rating, holder) < ($2, $3) AND ranked_until IS NOT NULL AND ranked_until + 0 > $4
                 AND coalesce((SELECT false FROM inarow_bans WHERE banned = holder), true)
             ORDER BY rating DESC, holder DESC LIMIT $5",
            preset, below.rating, below.holder, session::now(), limit
        );
        let rows = self.store.query::<Columns>(page).await?.into_iter().map(RatedUser::from);
        let placed = |(above, row): (usize, RatedUser)| {
            let rank = below.rank.saturating_add(above + 1);
            (Rung { rank, rating: row.rating.glicko.rating, holder: row.user.key() }, row)
        };
        Ok(rows.enumerate().map(placed).collect())
    }

    /// Takes those whom idle weeks have made provisional out of the index, so that no page has to pass them.
    pub async fn unrank_the_idle(&self) {
        let unrank = || {
            sql!(
            "UPDATE inarow_ratings SET ranked_until = NULL WHERE (holder, preset) IN (
                 SELECT holder, preset FROM inarow_ratings WHERE ranked_until <= $1 LIMIT 500 FOR UPDATE SKIP LOCKED)
             RETURNING true",
            session::now()
        )
        };
        while self.store.query::<(bool,)>(unrank()).await.is_ok_and(|rows| !rows.is_empty()) {}
    }
}
