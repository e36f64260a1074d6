//! For this repository's own benchmarks and tools. It may change in any release.

use std::time::{Duration, Instant};

use crate::{
    engine::Game,
    search::{self, Analysis, Budget},
};

pub struct Searcher(search::Searcher);

impl Default for Searcher {
    fn default() -> Self {
        Self(search::Searcher::new(0, 32 << 20))
    }
}

impl Searcher {
    pub fn forget(&mut self) {
        self.0.forget();
    }

    pub fn analyse(&mut self, game: &Game, time: Duration, all_moves: bool) -> Option<Analysis> {
        let started = Instant::now();
        self.0.analyse(game, Budget::time(time, move || started.elapsed()), all_moves)
    }
}

pub fn opening_book() -> String {
    search::opening_book()
}
