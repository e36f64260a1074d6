//! One counter for each row, column and diagonal, where only a whole track is a line.

use crate::engine::{Line, Move, Player, Point, Size, small_map::SmallMap, tracks::Tracks};

#[derive(Clone, Debug)]
pub struct Tallies {
    tracks: Tracks,
    tallies: SmallMap<Tally>,
    alive: u16,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    /// Who played first on this track.
    owner: Option<Player>,
    /// The owner's stones, up to the first by anyone else.
    owned: u16,
    /// The stones since then, that one included. The track is dead while there are any.
    spoiled: u16,
}

impl Tallies {
    pub fn new(size: Size, tracks: Tracks) -> Self {
        Self { tracks, tallies: SmallMap::new(size, tracks.count()), alive: tracks.count() as u16 }
    }

    /// Counts a stone, and gives the most stones on a live track through it.
    pub fn place(&mut self, stone: Move) -> u64 {
        let mut most = 0;
        for track in self.tracks.through(stone.point).into_iter().flatten() {
            let tally = self.tallies.entry(track);
            if tally.spoiled == 0 && (tally.owned == 0 || tally.owner == Some(stone.player)) {
                tally.owner = Some(stone.player);
                tally.owned += 1;
                most = most.max(tally.owned);
            } else {
                self.alive -= u16::from(tally.spoiled == 0);
                tally.spoiled += 1;
            }
        }
        most.into()
    }

    pub fn take_back(&mut self, stone: Move) {
        for track in self.tracks.through(stone.point).into_iter().flatten() {
            let tally = self.tallies.entry(track);
            if tally.spoiled == 0 {
                tally.owned -= 1;
            } else {
                tally.spoiled -= 1;
                self.alive += u16::from(tally.spoiled == 0);
            }
        }
    }

    /// The tracks through a point that one player has filled.
    pub fn filled_tracks(&self, point: Point) -> [Option<Line>; 4] {
        let is_filled = |&track: &_| i64::from(self.tallies.get(track).owned) == self.tracks.k();
        let tracks = self.tracks.through(point);
        tracks.map(|track| track.filter(is_filled).map(|track| self.tracks.get(track).whole()))
    }

    pub fn all_dead(&self) -> bool {
        self.alive == 0
    }

    pub fn heap_bytes(&self) -> usize {
        self.tallies.heap_bytes()
    }
}
