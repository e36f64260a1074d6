//! A quick proof that a gravity board has no move order, where a search would take long to run out.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::engine::{Board, Player, Point, Rules};

/// The stones below a stone set the earliest ply that it can have had, and those above the latest.
/// If each ply cannot be given one of its mover's stones within those bounds, there is no order.
pub fn is_possible(rules: &Rules, board: &Board, placed: usize) -> bool {
    rules.mover(0).is_none()
        || windows(rules, board, placed).is_some_and(|windows| fills_every_ply(rules, windows))
}

struct Window {
    player: Player,
    earliest: u32,
    latest: u32,
}

fn windows(rules: &Rules, board: &Board, placed: usize) -> Option<Vec<Window>> {
    let (size, mut windows) = (board.size(), Vec::with_capacity(placed));
    for col in 0..size.cols() as i64 {
        let (bottom, mut plies) = (windows.len(), 0..placed);
        for player in (0..size.rows() as i64).rev().map_while(|row| board.at(Point::new(row, col)))
        {
            let earliest = plies.find(|&ply| rules.mover(ply) == Some(player))? as u32;
            windows.push(Window { player, earliest, latest: earliest });
        }
        let mut plies = 0..placed;
        for window in windows[bottom..].iter_mut().rev() {
            window.latest = plies.rfind(|&ply| rules.mover(ply) == Some(window.player))? as u32;
        }
    }
    Some(windows)
}

/// Giving each ply the stone whose window closes first succeeds if anything does.
fn fills_every_ply(rules: &Rules, mut windows: Vec<Window>) -> bool {
    windows.sort_unstable_by_key(|window| Reverse(window.earliest));
    let mut open = vec![BinaryHeap::new(); rules.players().into()];
    (0..windows.len() as u32).all(|ply| {
        while let Some(window) = windows.pop_if(|window| window.earliest <= ply) {
            open[window.player.index()].push(Reverse(window.latest));
        }
        let soonest = rules.mover(ply as usize).and_then(|mover| open[mover.index()].pop());
        soonest.is_some_and(|Reverse(latest)| latest >= ply)
    })
}
