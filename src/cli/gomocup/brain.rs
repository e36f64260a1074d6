//! What the engine knows of its game, and how it chooses. A command that fails changes nothing.

use std::{
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use super::{limits::Limits, position::Position};
use crate::{
    engine::{Choice, Game, Opening, OpeningRule, Point, Win},
    search::{Budget, Level, OpeningPlay, Searcher},
};

/// Managers kill an engine a second after `END`. A script that sends it at once still gets a fair move.
const THOUGHT_AFTER_END: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Brain {
    /// When `END` came, which may be during a search.
    pub ended_at: Arc<OnceLock<Instant>>,
    /// None before `START`.
    position: Option<Position>,
    /// The bits of `INFO rule`.
    rule: u64,
    limits: Limits,
    /// With the size of its table.
    searcher: Option<(usize, Searcher)>,
}

pub enum Swap2Reply {
    /// The engine takes Black.
    Swap,
    Stones(Vec<Point>),
}

impl Brain {
    /// Takes an `INFO`, which gets no answer, so one that is unknown or unreadable is passed over.
    pub fn note(&mut self, key: &str, value: &str) {
        let Ok(number) = value.parse::<f64>().map(|number| number as u64) else {
            return;
        };
        let (limits, time) = (&mut self.limits, Duration::from_millis(number));
        match key {
            "rule" => self.rule = number,
            "timeout_turn" => limits.turn = time,
            "timeout_match" => limits.whole_match = (number > 0).then_some(time),
            "time_left" => limits.set_left(Some(time)),
            "max_memory" => limits.memory_bytes = (number > 0).then_some(number),
            _ => {}
        }
    }

    pub fn start(&mut self, position: Position) {
        self.position = Some(position);
        self.limits.set_left(None);
    }

    pub fn restart(&mut self) -> Result<(), String> {
        let empty = self.position()?.emptied();
        self.start(empty);
        Ok(())
    }

    pub fn position(&mut self) -> Result<&mut Position, String> {
        self.position.as_mut().ok_or_else(|| "there is no board yet; send START first".into())
    }

    pub fn play(&mut self, asked_at: Instant) -> Result<Point, String> {
        let position = self.position()?.clone();
        self.play_in(position, asked_at)
    }

    pub fn reply_to(&mut self, point: Point, asked_at: Instant) -> Result<Point, String> {
        let mut position = self.position()?.clone();
        position.place(point)?;
        self.play_in(position, asked_at)
    }

    /// Moves in a position, which becomes the present one.
    pub fn play_in(&mut self, mut position: Position, asked_at: Instant) -> Result<Point, String> {
        let (game, thought) = (position.game(self.win())?, self.limits.thought());
        let budget = self.until(asked_at, thought);
        let point = self.searcher().best_move(&game, budget);
        self.limits.spend(asked_at.elapsed());
        let point = point.map_err(|why| why.to_string())?;
        position.place(point)?;
        self.position = Some(position);
        Ok(point)
    }

    /// Opens an empty board with three stones, or takes a colour after three or five. As White it also moves.
    pub fn swap2(&mut self, points: &[Point], asked_at: Instant) -> Result<Swap2Reply, String> {
        let mut position = self.position()?.emptied();
        points.iter().try_for_each(|&point| position.place(point))?;
        let opening =
            swap2_after(points.len()).ok_or("SWAP2BOARD takes no stones, three or five")?;
        let reply = match self.open(&position.game(self.win())?, opening, asked_at) {
            Some(OpeningPlay::Choice(Choice::Black)) => Swap2Reply::Swap,
            Some(OpeningPlay::Stones(stones)) => {
                stones.iter().try_for_each(|stone| position.place(stone.point))?;
                Swap2Reply::Stones(stones.iter().map(|stone| stone.point).collect())
            }
            _ => return Ok(Swap2Reply::Stones(vec![self.play_in(position, asked_at)?])),
        };
        self.limits.spend(asked_at.elapsed());
        self.position = Some(position);
        Ok(reply)
    }

    /// It leaves half of the time for a move.
    fn open(&mut self, game: &Game, opening: Opening, asked_at: Instant) -> Option<OpeningPlay> {
        let mut budget = self.until(asked_at, self.limits.thought() / 2);
        self.searcher().open(game, opening, Level::STRONGEST, &mut budget)
    }

    /// A budget that ends so long after the manager asked.
    fn until(&self, asked_at: Instant, thought: Duration) -> Budget {
        let ended_at = Arc::clone(&self.ended_at);
        let clock = move || match ended_at.get() {
            Some(end) if end.elapsed() > THOUGHT_AFTER_END => Duration::MAX,
            _ => asked_at.elapsed(),
        };
        Budget::time(thought.saturating_sub(asked_at.elapsed()), clock)
    }

    fn win(&self) -> Win {
        let [is_exact, is_renju, is_caro] = [1, 4, 8].map(|bit| self.rule & bit != 0);
        match (is_renju, is_caro, is_exact) {
            (true, ..) => Win::Renju,
            (_, true, true) => Win::Caro,
            (_, true, false) => Win::CaroOverline,
            (_, false, true) => Win::Exact,
            (_, false, false) => Win::AtLeast,
        }
    }

    fn searcher(&mut self) -> &mut Searcher {
        let bytes = self.limits.table_bytes();
        self.searcher.take_if(|(held, _)| *held != bytes);
        // These games use only the table that is a quarter of the given size.
        &mut self
            .searcher
            .get_or_insert_with(|| (bytes, Searcher::new(rand::random(), 4 * bytes)))
            .1
    }
}

fn swap2_after(stones: usize) -> Option<Opening> {
    let mut opening = Opening::new(OpeningRule::Swap2);
    for placed in 0..stones {
        if placed == 3 {
            opening = opening.choose(Choice::PlaceTwo).ok()?;
        }
        opening.place();
    }
    matches!(stones, 0 | 3 | 5).then_some(opening)
}
