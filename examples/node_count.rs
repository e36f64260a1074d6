//! Searches a fixed set of positions, and prints how many nodes that took.
//! A change that was not meant to alter the search leaves the number as it is.

use std::{error::Error, time::Instant};

use inarow::{
    engine::{Preset, Rules},
    notation::read_moves,
    search::{Budget, Searcher, tools},
};

fn main() -> Result<(), Box<dyn Error>> {
    let started = Instant::now();
    let mut total = 0;
    for (rules, opening) in [
        (Preset::ConnectFour.rules(), "4444322561"),
        (Preset::Gomoku.rules(), "h8 i9 j8 c3"),
        (Preset::GomokuStandard.rules(), "h8 h9 k10"),
        (Preset::Renju.rules(), "h8 i9 j7 i7"),
        (Preset::Caro.rules(), "h8 i9 g9"),
        (Preset::Connect6.rules(), "j10 k11 k9"),
        (Rules::bounded(5, 5, 4).misere(true).build()?, "c3"),
    ] {
        // Each opening is played on, so the count also depends on every move that is found.
        let (mut game, mut searcher) = (read_moves(rules, opening)?, Searcher::new(0, 32 << 20));
        for _ in 0..30 {
            let Some((best, nodes)) = tools::solve(&mut searcher, &game, Budget::nodes(30_000))
            else {
                break;
            };
            game.play(best.point)?;
            total += nodes;
        }
    }
    println!("{total} nodes");
    eprintln!("in {:.1?}", started.elapsed());
    Ok(())
}
