//! Quick match: a queue is all who want a game with the same settings.

use super::{GameSettings, SettingsError};
use crate::{
    engine::{Player, Preset},
    session::{
        identity::{Applicant, Hash},
        journal::{GameCreated, Occupant, Seat, Seats},
        time::Millis,
    },
};

const FIRST_MOVE_MS: Millis = 30_000;
/// For a game with no clock.
const MOVE_MS: Millis = 120_000;

const TOO_LONG_A_WAIT: Millis = 7 * 24 * 60 * 60 * 1000 + 1;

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
        // Players meet however long each will wait.
        let wait_ms = terms.wait_ms.take();
        match wait_ms {
            Some(_) if terms.is_fast(settings.clock) => {
                return Err(SettingsError::LongWaitInFastGame);
            }
            Some(..1 | TOO_LONG_A_WAIT..) => return Err(SettingsError::WaitOutOfRange),
            _ => {}
        }
        let players = settings.position.rules().players();
        let mut template = settings.checked(0, None)?;
        let id = Hash::of(serde_json::json!(template).to_string());
        (template.terms.queue, template.terms.wait_ms) = (Some(id), wait_ms);
        Ok(Self { id, players, template })
    }

    pub fn rated_in(&self) -> Option<Preset> {
        self.template.rated_in()
    }

    /// A game in which the applicant waits, in a random seat.
    pub fn new_game(&self, at: Millis, applicant: Applicant) -> GameCreated {
        let seat =
            Seat::starting_as(Player::from_index(rand::random_range(0..self.players).into()));
        let mut created = self.template.clone();
        created.at = at;
        created.seats = Some(Seats::new(None, vec![Occupant::new(seat, applicant)]));
        created
    }
}
