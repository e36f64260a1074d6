//! Joining and leaving.

use serde::{Deserialize, Serialize};

use super::{Format, Stage, Tournament, TournamentRefusal};
use crate::session::{Millis, Name, UserId};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entrant {
    /// None once they are erased, and then they are withdrawn.
    pub user: Option<UserId>,
    pub name: Option<Name>,
    pub is_withdrawn: bool,
    /// Whether they missed their first move in the last round that is over.
    pub(super) was_absent: bool,
}

impl Tournament {
    pub fn users(&self) -> impl Iterator<Item = &UserId> {
        self.entrants.iter().filter_map(|entrant| entrant.user.as_ref())
    }

    /// Someone who has withdrawn from a Swiss comes back with their points.
    pub fn join(&mut self, user: &UserId, name: Option<Name>) -> Result<(), TournamentRefusal> {
        let (format, is_open) = (self.settings.format, self.stage == Stage::Open);
        match self.place_of(user) {
            _ if self.ended_at().is_some() => return Err(TournamentRefusal::Over),
            Some(place) if !self.entrants[place].is_withdrawn => {
                if is_open && name.is_some() {
                    self.entrants[place].name = name;
                }
            }
            _ if !is_open && format == Format::RoundRobin => {
                return Err(TournamentRefusal::Started);
            }
            Some(place) => {
                let entrant = &mut self.entrants[place];
                (entrant.is_withdrawn, entrant.was_absent) = (false, false);
            }
            None if self.entrants.len() == format.max_players() => {
                return Err(TournamentRefusal::Full(format.max_players()));
            }
            None => {
                let user = Some(user.clone());
                self.entrants.push(Entrant { user, name, is_withdrawn: false, was_absent: false });
            }
        }
        Ok(())
    }

    /// Before the start, no row is left. After the end, nothing changes.
    pub fn leave(&mut self, user: &UserId) {
        match (self.place_of(user), self.stage) {
            (Some(place), Stage::Open) => _ = self.entrants.remove(place),
            (Some(place), Stage::Pause { .. } | Stage::Round) => {
                self.entrants[place].is_withdrawn = true;
            }
            _ => {}
        }
    }

    /// Gives a guest's row, and their office, to the user that they have become. A user has one row at most.
    pub fn link(&mut self, guest: &UserId, user: &UserId) {
        if self.organiser.as_ref() == Some(guest) {
            self.organiser = Some(user.clone());
        }
        match self.place_of(guest) {
            Some(place) if self.place_of(user).is_none() => {
                self.entrants[place].user = Some(user.clone());
            }
            _ => self.anonymise(guest),
        }
    }

    pub fn erase(&mut self, user: &UserId, now: Millis) {
        self.anonymise(user);
        let was_organiser = self.organiser.take_if(|organiser| organiser == user).is_some();
        // Nobody would ever start it.
        if was_organiser && self.stage == Stage::Open && self.settings.starts_at.is_none() {
            self.stage = Stage::Cancelled { at: now };
        }
    }

    fn anonymise(&mut self, user: &UserId) {
        self.leave(user);
        if let Some(place) = self.place_of(user) {
            (self.entrants[place].user, self.entrants[place].name) = (None, None);
        }
    }

    fn place_of(&self, user: &UserId) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.user.as_ref() == Some(user))
    }
}
