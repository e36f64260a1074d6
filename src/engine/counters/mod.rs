//! Constant-time bookkeeping for wins and inevitable draws. `docs/algorithms.md` has the argument.

mod held;
mod runs;
mod stretch;
mod tallies;

use self::{runs::Runs, stretch::LiveStretch, tallies::Tallies};
use super::{Line, Move, Rules, stones::Stones, tracks::Tracks};

#[derive(Clone, Debug)]
pub(super) enum Counters {
    /// k is the side of a square board, so only a whole track is a line.
    WholeTracks(Tallies),
    /// Any other k. An unbounded board never runs out of stretches, so it follows none.
    Runs(Runs, Option<Box<LiveStretch>>),
}

impl Counters {
    pub fn new(rules: &Rules) -> Self {
        let Some(size) = rules.size() else { return Self::Runs(Runs::default(), None) };
        let tracks = Tracks::new(size, rules.k());
        if size.rows() == size.cols() && size.rows() as u64 == rules.k() {
            Self::WholeTracks(Tallies::new(size, tracks))
        } else {
            Self::Runs(Runs::default(), Some(Box::new(LiveStretch::new(size, tracks))))
        }
    }

    /// Counts `stone`, which has just joined `stones`, and gives the longest run through it
    /// that could be a line.
    pub fn place(&mut self, stones: &Stones, stone: Move) -> u64 {
        match self {
            Self::WholeTracks(tallies) => tallies.place(stone),
            Self::Runs(runs, stretch) => {
                if let Some(stretch) = stretch {
                    stretch.place(stones, stone);
                }
                runs.place(stones, stone)
            }
        }
    }

    /// Forgets `stone`, which has just left `stones`.
    pub fn take_back(&mut self, stones: &Stones, stone: Move) {
        match self {
            Self::WholeTracks(tallies) => tallies.take_back(stone),
            Self::Runs(runs, stretch) => {
                if let Some(stretch) = stretch {
                    stretch.take_back(stones, stone);
                }
                runs.take_back(stones, stone);
            }
        }
    }

    /// On each axis, the run through the newest stone, unless it cannot be a line.
    pub fn newest_runs(&self, stones: &Stones, newest: Move) -> [Option<Line>; 4] {
        match self {
            Self::WholeTracks(tallies) => tallies.filled_tracks(newest.point),
            Self::Runs(runs, _) => runs.newest(stones),
        }
    }

    pub fn draw_inevitable(&self) -> bool {
        match self {
            Self::WholeTracks(tallies) => tallies.all_dead(),
            Self::Runs(_, stretch) => stretch.as_ref().is_some_and(|stretch| stretch.none_left()),
        }
    }
}
