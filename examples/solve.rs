//! Solves Connect Four positions from an empty table, for `benches/solver.py`.
//!
//! Each input line is a string of columns. Each output line is the value, the plies, the nodes and the seconds.

use std::{
    io,
    time::{Duration, Instant},
};

use inarow::{
    engine::{Attempt, Game, Preset},
    search::{Budget, Searcher, tools},
};

// The server's, which asks for huge pages.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut searcher = Searcher::new(0, 32 << 20);
    for line in io::stdin().lines() {
        let mut game = Game::new(Preset::ConnectFour.rules());
        for digit in line?.bytes() {
            game.play(Attempt::column(i64::from(digit) - i64::from(b'1')))?;
        }
        tools::forget(&mut searcher);
        let started = Instant::now();
        let budget = Budget::time(Duration::from_hours(24), move || started.elapsed());
        let (best, nodes) = tools::solve(&mut searcher, &game, budget).ok_or("the game is over")?;
        let seconds = started.elapsed().as_secs_f64();
        println!("{:?} {} {nodes} {seconds}", best.value, best.plies.unwrap_or(0));
    }
    Ok(())
}
