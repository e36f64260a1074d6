//! Constant-time bookkeeping for wins and inevitable draws. `docs/internals/algorithms.md` has the argument.

mod live_track;
mod masks;
mod runs;
mod stretch;
mod tallies;

use self::{masks::Masks, runs::Runs, stretch::LiveStretch, tallies::Tallies};
use super::{Line, Move, Rules, stones::Stones, tracks::Tracks};

#[derive(Clone, Debug)]
pub(super) enum Counters {
    /// k is the side of a square board, so only a whole track is a line.
    WholeTracks(Tallies),
    /// Any other k, on a small board.
    Small(Masks),
    /// Any other k and board. An unbounded one never runs out of stretches, so it follows none.
    Large(Box<Runs>, Option<Box<LiveStretch>>),
}

impl Counters {
    pub fn new(rules: &Rules) -> Self {
        let Some(size) = rules.size() else { return Self::Large(Box::default(), None) };
        let tracks = Tracks::new(size, rules.k());
        if size.rows() == size.cols() && size.rows() as u64 == rules.k() {
            Self::WholeTracks(Tallies::new(size, tracks))
        } else if size.is_small() {
            Self::Small(Masks::new(tracks, rules.players()))
        } else {
            Self::Large(Box::default(), Some(Box::new(LiveStretch::new(tracks))))
        }
    }

    /// Counts `stone`, which has just joined `stones`, and says whether it may have made a line.
    #[inline]
    pub fn place(&mut self, stones: &Stones, stone: Move, k: u64) -> bool {
        match self {
            Self::WholeTracks(tallies) => tallies.place(stone) >= k,
            Self::Small(masks) => masks.place(stone),
            Self::Large(runs, stretch) => {
                if let Some(stretch) = stretch {
                    stretch.place(stones, stone);
                }
                runs.place(stones, stone) >= k
            }
        }
    }

    /// Forgets `stone`, which has just left `stones`.
    pub fn take_back(&mut self, stones: &Stones, stone: Move) {
        match self {
            Self::WholeTracks(tallies) => tallies.take_back(stone),
            Self::Small(masks) => masks.take_back(stone),
            Self::Large(runs, stretch) => {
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
            Self::Small(masks) => masks.runs_through(newest),
            Self::Large(runs, _) => runs.through_newest(stones, newest),
        }
    }

    pub fn draw_inevitable(&self) -> bool {
        match self {
            Self::WholeTracks(tallies) => tallies.all_dead(),
            Self::Small(masks) => masks.all_dead(),
            Self::Large(_, stretch) => stretch.as_ref().is_some_and(|stretch| stretch.none_left()),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::WholeTracks(tallies) => tallies.heap_bytes(),
            Self::Small(masks) => masks.heap_bytes(),
            Self::Large(runs, stretch) => {
                runs.heap_bytes() + stretch.as_ref().map_or(0, |stretch| stretch.heap_bytes())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;
    use crate::engine::{Player, Size};

    /// Random play never fills or kills a large board, so its counters are tried on small ones.
    #[test]
    fn the_counters_of_large_boards_agree_with_the_masks() {
        let mut dice = StdRng::seed_from_u64(1);
        let (mut long_runs, mut dead_boards) = (0, 0);
        for _ in 0..400 {
            let size = Size::new(dice.random_range(1..20), dice.random_range(1..20)).unwrap();
            let (k, bias) = (dice.random_range(1..20), dice.random_range(0.5..1.0));
            let tracks = Tracks::new(size, k);
            let mut stones = Stones::new(None);
            let mut both = [
                Counters::Small(Masks::new(tracks, 2)),
                Counters::Large(Box::default(), Some(Box::new(LiveStretch::new(tracks)))),
            ];
            let mut free = Vec::from_iter(size.points());
            for _ in 0..3 * size.area() {
                if free.is_empty() || dice.random_bool(0.2) {
                    for _ in 0..dice.random_range(1..4) {
                        let Some(stone) = stones.pop() else { break };
                        both.iter_mut().for_each(|counters| counters.take_back(&stones, stone));
                        free.push(stone.point);
                    }
                } else {
                    let point = free.swap_remove(dice.random_range(0..free.len()));
                    let player =
                        if dice.random_bool(bias) { Player::FIRST } else { Player::SECOND };
                    let stone = Move { point, player };
                    stones.push(stone);
                    let [small, large] = both.each_mut().map(|counters| {
                        let is_long = counters.place(&stones, stone, k);
                        let runs = counters.newest_runs(&stones, stone);
                        let runs = runs.map(|run| run.filter(|run| run.length() >= k));
                        assert!(is_long || runs == [None; 4]);
                        runs
                    });
                    assert_eq!(small, large);
                    long_runs += small.iter().flatten().filter(|run| run.length() > 16).count();
                }
                assert_eq!(both[0].draw_inevitable(), both[1].draw_inevitable());
                dead_boards += usize::from(both[0].draw_inevitable() && tracks.count() > 0);
            }
        }
        assert!(long_runs > 100 && dead_boards > 100, "{long_runs} {dead_boards}");
    }
}
