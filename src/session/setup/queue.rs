//! Quick match: a queue is all who want a game with the same settings.

use super::{GameSettings, SettingsError};
use crate::{
    engine::Player,
    session::{
        identity::{Applicant, Hash},
        journal::{GameCreated, Occupant, Seat, Seats},
        time::Millis,
    },
};

const FIRST_MOVE_MS: Millis = 30_000;
/// For a game with no clock.
const MOVE_MS: Millis = 120_000;

pub struct Queue {
    pub id: Hash,
    players: u8,
    /// The template for its games, which lacks only their time and seats.
    template: GameCreated,
}

impl Queue {
    pub fn new(mut settings: GameSettings) -> Result<Self, SettingsError> {
        let terms = &mut settings.terms;
        terms.first_move_ms.get_or_insert(FIRST_MOVE_MS);
        terms.move_ms = terms.move_ms.or(settings.clock.is_none().then_some(MOVE_MS));
        let players = settings.position.rules().players();
        let mut template = settings.checked(0, None)?;
        let id = Hash::of(serde_json::json!(template).to_string());
        template.terms.queue = Some(id);
        Ok(Self { id, players, template })
    }

    /// A game in which the applicant waits, in a random seat.
    pub fn new_game(&self, at: Millis, applicant: Applicant) -> GameCreated {
        let seat =
            Seat::starting_as(Player::from_index(rand::random_range(0..self.players).into()));
        let mut created = self.template.clone();
        created.at = at;
        created.seats = Some(Seats { invite: None, taken: vec![Occupant::new(seat, applicant)] });
        created
    }
}
