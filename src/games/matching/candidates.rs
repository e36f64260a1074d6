//! Which of a queue's waiting games are worth a look, and in what order. However long the queue, they are few.

use crate::{
    games::{GameError, Games},
    session::{self, GameId, Hash, Millis},
    store::{Statement, sql},
};

/// A queue's newest games are looked at, since those who have gone are mostly among the older ones.
const NEWEST: usize = 32;
/// In a rated queue, so are this many on each side of a rating.
const NEAREST: usize = 16;
/// How far apart two ratings may be, and what each second of the older wait adds to that.
const REACH: f64 = 150.0;
const REACH_PER_SECOND: f64 = 15.0;

/// A row of the table `waiting`.
#[derive(Clone, Copy)]
pub struct Wait {
    pub game: GameId,
    pub slot: i64,
    pub seeker: Seeker,
}

/// What decides whom a player may meet.
#[derive(Clone, Copy)]
pub struct Seeker {
    /// None in an unrated queue.
    pub rating: Option<f64>,
    pub since: Millis,
}

impl Seeker {
    pub fn gap(self, other: Self) -> f64 {
        self.rating.zip(other.rating).map_or(0.0, |(one, other)| (one - other).abs())
    }

    fn reaches(self, other: Self, now: Millis) -> bool {
        let seconds = (now - self.since.min(other.since)).max(0) as f64 / 1000.0;
        self.gap(other) <= REACH + REACH_PER_SECOND * seconds
    }
}

impl Games {
    pub(super) async fn newest_waits(&self, queue: Hash) -> Result<Vec<Wait>, GameError> {
        let newest = sql!(
            "SELECT game, slot, rating, since FROM inarow_waiting WHERE queue = $1 ORDER BY slot DESC LIMIT $2",
            queue,
            NEWEST
        );
        self.waits(newest).await
    }

    /// Those within reach, among the `newest` and the nearest. The closest rating is first, and then the oldest.
    pub(super) async fn candidates(
        &self,
        queue: Hash,
        newest: &[Wait],
        seeker: Seeker,
    ) -> Result<Vec<Wait>, GameError> {
        let mut waits = newest.to_vec();
        if let Some(rating) = seeker.rating.filter(|_| newest.len() == NEWEST) {
            let nearest = sql!(
                "SELECT * FROM (SELECT game, slot, rating, since FROM inarow_waiting WHERE queue = $1 AND rating >= $2
                     ORDER BY rating LIMIT $3) AS above
                 UNION ALL SELECT * FROM (SELECT game, slot, rating, since FROM inarow_waiting WHERE queue = $1 AND rating < $2
                     ORDER BY rating DESC LIMIT $3) AS below",
                queue, rating, NEAREST
            );
            waits.extend(self.waits(nearest).await?);
        }
        let now = session::now();
        waits.retain(|wait| seeker.reaches(wait.seeker, now));
        waits.sort_by(|a, b| {
            seeker.gap(a.seeker).total_cmp(&seeker.gap(b.seeker)).then(a.slot.cmp(&b.slot))
        });
        waits.dedup_by_key(|wait| wait.game);
        Ok(waits)
    }

    async fn waits(&self, query: Statement) -> Result<Vec<Wait>, GameError> {
        let wait =
            |(game, slot, rating, since)| Wait { game, slot, seeker: Seeker { rating, since } };
        Ok(self.store.query(query).await?.into_iter().map(wait).collect())
    }
}
