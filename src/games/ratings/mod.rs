//! Ratings, which outlive the games that made them, and what is shown of them.

pub mod leaderboard;
pub mod ledger;
pub mod live;

use skillratings::glicko2::Glicko2Rating;
use strum::VariantArray;

use super::{GameError, Games};
use crate::{
    engine::Preset,
    rating::Rating,
    session::{GameCreated, Hash, Millis, Name, UserId},
    store::{Statement, StoreError, sql},
};

/// A row of the table `ratings`.
pub struct RatedUser {
    pub user: UserId,
    /// That of their last rated seat.
    pub name: Option<Name>,
    pub preset: Preset,
    pub rating: Rating,
}

type Columns = (UserId, Option<Name>, Preset, f64, f64, f64, Millis, usize, usize, usize);

impl From<Columns> for RatedUser {
    fn from(columns: Columns) -> Self {
        let (user, name, preset, rating, deviation, volatility, rated_at, wins, draws, losses) =
            columns;
        let glicko = Glicko2Rating { rating, deviation, volatility };
        Self { user, name, preset, rating: Rating { glicko, rated_at, wins, draws, losses } }
    }
}

impl RatedUser {
    fn save(&self) -> [Statement; 2] {
        let Self { user, name, preset, rating } = self;
        let Rating { glicko, rated_at, wins, draws, losses } = *rating;
        let row = sql!(
            "INSERT INTO inarow_ratings VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)
             ON CONFLICT (holder, preset) DO UPDATE SET name = $4, rating = $5, deviation = $6, volatility = $7,
                 rated_at = $8, wins = $9, draws = $10, losses = $11, ranked_until = $12",
            user.key(), *preset, user, name.as_ref(), glicko.rating, glicko.deviation, glicko.volatility,
            rated_at, wins, draws, losses, rating.ranked_until()
        );
        [row, spread_latest_name(user.key())]
    }
}

/// A user has one name, on every leaderboard.
fn spread_latest_name(holder: Hash) -> Statement {
    sql!(
        "UPDATE inarow_ratings SET name = latest.name
         FROM (SELECT name FROM inarow_ratings WHERE holder = $1 ORDER BY rated_at DESC LIMIT 1) AS latest
         WHERE holder = $1 AND inarow_ratings.name IS DISTINCT FROM latest.name",
        holder
    )
}

impl Games {
    /// In the order of the presets.
    pub async fn ratings_of(&self, user: &UserId) -> Result<Vec<RatedUser>, StoreError> {
        let ratings = sql!(
            "SELECT user_id, name, preset, rating, deviation, volatility, rated_at, wins, draws, losses
             FROM inarow_ratings WHERE holder = $1",
            user.key()
        );
        let mut rows = Vec::from_iter(
            self.store.query::<Columns>(ratings).await?.into_iter().map(RatedUser::from),
        );
        rows.sort_by_key(|row| Preset::VARIANTS.iter().position(|&preset| preset == row.preset));
        Ok(rows)
    }

    async fn rating_of(&self, user: &UserId, preset: Preset) -> Result<Rating, StoreError> {
        let row = self.ratings_of(user).await?.into_iter().find(|row| row.preset == preset);
        Ok(row.map_or_else(Rating::default, |row| row.rating))
    }

    pub(super) fn check_may_be_rated(&self, user: &UserId) -> Result<(), GameError> {
        (self.limits().rates_guests || !user.is_guest())
            .then_some(())
            .ok_or(GameError::GuestsUnrated)
    }

    /// A user's rating, with every game counted that has ended so far.
    pub(super) async fn rating_to_sit_with(
        &self,
        user: &UserId,
        preset: Preset,
    ) -> Result<f64, GameError> {
        self.check_may_be_rated(user)?;
        self.count_rated_games().await?;
        Ok(self.rating_of(user, preset).await?.glicko.rating)
    }

    /// Gives each seat of a new rated game its user's rating, unless it has that already.
    pub(super) async fn rate_seats(
        &self,
        created: &mut GameCreated,
        preset: Preset,
    ) -> Result<(), GameError> {
        for occupant in created.seats.iter_mut().flat_map(|seats| &mut seats.taken) {
            if let (Some(user), None) = (&occupant.user, occupant.rating) {
                occupant.rating = Some(self.rating_to_sit_with(user, preset).await?);
            }
        }
        Ok(())
    }
}
