//! From the start, through each round's games, to the end.

use super::{Format, Leg, Pairing, Stage, Tournament, TournamentRefusal};
use crate::session::{
    Applicant, GameCreated, GameId, Hash, Holder, Millis, Score, TournamentRound,
};

/// Where a leg is in a tournament. All three count from 0.
#[derive(Clone, Copy)]
pub struct Fixture {
    round: usize,
    board: usize,
    leg: usize,
}

impl Pairing {
    fn forfeit_due_legs(&mut self, score: Score) {
        if let Self::Games(_, legs) = self {
            let due = legs.iter_mut().filter(|leg| **leg == Leg::Due);
            due.for_each(|leg| *leg = Leg::Forfeit(score));
        }
    }
}

impl Tournament {
    pub fn start(&mut self, now: Millis) -> Result<(), TournamentRefusal> {
        match (self.stage, self.entrants.len()) {
            (Stage::Open, ..2) => self.stage = Stage::Cancelled { at: now },
            (Stage::Open, players) => {
                self.settings.rounds.get_or_insert(self.settings.format.rounds_for(players));
                self.stage = Stage::Pause { until: now };
            }
            (Stage::Pause { .. } | Stage::Round, _) => {}
            _ => return Err(TournamentRefusal::Over),
        }
        Ok(())
    }

    pub fn cancel(&mut self, now: Millis) -> Result<(), TournamentRefusal> {
        match self.stage {
            Stage::Finished { .. } => return Err(TournamentRefusal::Over),
            Stage::Cancelled { .. } => {}
            _ => self.stage = Stage::Cancelled { at: now },
        }
        for pairing in self.rounds.last_mut().into_iter().flatten() {
            pairing.forfeit_due_legs(Score::Void);
        }
        Ok(())
    }

    /// When there is next something to do, other than to record a result.
    pub fn due_at(&self) -> Option<Millis> {
        let is_due = self.games_to_make().next().is_some() || !self.games_to_abort().is_empty();
        if is_due { Some(0) } else { self.next_round_at() }
    }

    pub fn awaits_pairing(&self, now: Millis) -> bool {
        matches!(self.stage, Stage::Pause { until } if until <= now)
    }

    /// Takes what `pair` gave when `earlier` rounds were shown, unless that round has begun meanwhile.
    pub fn begin_round(&mut self, earlier: usize, pairings: Option<Vec<Pairing>>, now: Millis) {
        if self.rounds.len() == earlier && matches!(self.stage, Stage::Pause { .. }) {
            self.stage =
                if pairings.is_some() { Stage::Round } else { Stage::Finished { at: now } };
            self.rounds.extend(pairings);
        }
    }

    /// Does what follows from the time, the results and who has withdrawn. It comes after every change.
    pub fn advance(&mut self, now: Millis) {
        if self.stage == Stage::Open && self.settings.starts_at.is_some_and(|at| at <= now) {
            _ = self.start(now);
        }
        if self.stage == Stage::Round {
            self.declare_forfeits();
            if self.current_round().iter().all(Pairing::is_over) {
                self.close_round(now);
            }
        }
    }

    /// The legs whose turn has come.
    pub fn games_to_make(&self) -> impl Iterator<Item = Fixture> {
        self.undecided(Leg::Due).filter(|_| self.stage == Stage::Round)
    }

    pub fn games_to_abort(&self) -> Vec<GameId> {
        let is_cancelled = matches!(self.stage, Stage::Cancelled { .. });
        let in_play = self.undecided(Leg::InPlay).filter(|_| is_cancelled);
        in_play.map(|fixture| self.game_id(fixture)).collect()
    }

    /// Gives a leg's game, which must be stored with this change.
    pub fn make_game(&mut self, fixture: Fixture, now: Millis) -> Option<(GameId, GameCreated)> {
        let Pairing::Games(mut players, _) = self.rounds[fixture.round][fixture.board] else {
            return None;
        };
        players.rotate_left(fixture.leg);
        let [first, second] = players.map(|place| {
            let entrant = &self.entrants[place];
            Some(Applicant::new(Holder::User(entrant.user.clone()?), entrant.name.clone()))
        });
        let mut game = self.settings.game.between([first?, second?], now);
        game.terms.tournament = Some(TournamentRound { id: self.id, round: fixture.round + 1 });
        self.set(fixture, Leg::InPlay);
        Some((self.game_id(fixture), game))
    }

    /// Takes results in which whoever began the game is named first. One that it has already is ignored.
    pub fn record(&mut self, results: &[(GameId, Leg)]) {
        for fixture in Vec::from_iter(self.undecided(Leg::InPlay)) {
            let game = self.game_id(fixture);
            if let Some(&(_, leg)) = results.iter().find(|&&(id, _)| id == game) {
                self.set(fixture, if fixture.leg == 0 { leg } else { leg.reversed() });
            }
        }
    }

    /// The games that a pairing has had so far. `round` and `board` count from 0.
    pub fn games_of(&self, round: usize, board: usize) -> Vec<GameId> {
        let legs = self.rounds[round][board].legs().iter().enumerate();
        let made = legs.filter(|(_, leg)| leg.has_a_game());
        made.map(|(leg, _)| self.game_id(Fixture { round, board, leg })).collect()
    }

    /// Every replica gives a leg the same id, and none has to be stored.
    fn game_id(&self, Fixture { round, board, leg }: Fixture) -> GameId {
        GameId(Hash::of(format!("game {} {round} {board} {leg}", self.id)).to_bytes())
    }

    fn current_round(&self) -> &[Pairing] {
        self.rounds.last().map_or(&[], Vec::as_slice)
    }

    /// Each pairing's first leg without a score, where that is in this state.
    fn undecided(&self, state: Leg) -> impl Iterator<Item = Fixture> {
        self.current_round().iter().enumerate().filter_map(move |(board, pairing)| {
            let leg = pairing.legs().iter().position(|leg| leg.score().is_none())?;
            let round = self.rounds.len() - 1;
            (pairing.legs()[leg] == state).then_some(Fixture { round, board, leg })
        })
    }

    fn set(&mut self, Fixture { round, board, leg }: Fixture, state: Leg) {
        if let Pairing::Games(_, legs) = &mut self.rounds[round][board] {
            legs[leg] = state;
        }
    }

    /// While a first leg is in play, whoever has left may still come back for the second.
    fn declare_forfeits(&mut self) {
        for pairing in self.rounds.last_mut().into_iter().flatten() {
            let Pairing::Games(players, legs) = pairing else { continue };
            let score = match players.map(|place| self.entrants[place].is_withdrawn) {
                _ if legs.contains(&Leg::InPlay) => continue,
                [false, false] => continue,
                [false, true] => Score::FirstWins,
                [true, false] => Score::SecondWins,
                [true, true] => Score::Void,
            };
            pairing.forfeit_due_legs(score);
        }
    }

    fn close_round(&mut self, now: Millis) {
        let no_shows = Vec::from_iter(self.current_round().iter().flat_map(Pairing::no_shows));
        for (place, entrant) in self.entrants.iter_mut().enumerate() {
            let is_absent = no_shows.contains(&place);
            entrant.is_withdrawn |= is_absent && entrant.was_absent;
            entrant.was_absent = is_absent;
        }
        let mut legs = self.current_round().iter().flat_map(Pairing::legs);
        let active = self.entrants.iter().filter(|entrant| !entrant.is_withdrawn).count();
        // Nobody comes back to a round robin, so only forfeits are left there.
        let is_deserted = self.settings.format == Format::RoundRobin && active < 2;
        let pause = if legs.any(|leg| leg.has_a_game()) && !is_deserted {
            self.settings.pause_ms
        } else {
            0
        };
        self.stage = if Some(self.rounds.len()) == self.settings.rounds {
            Stage::Finished { at: now }
        } else {
            Stage::Pause { until: now + pause }
        };
    }
}
