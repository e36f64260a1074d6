//! The exact score of every position of up to seven plies.
//!
//! `scores.bin` is a signed byte for each position of [`openings`], in that order.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::{cells, key, root};
use crate::search::{
    Budget,
    gravity::{
        geometry::ConnectFour,
        position::{Position, Score},
    },
};

/// Judging every move of a position of six plies takes the scores at seven.
pub const PLIES: usize = 7;

static SCORES: LazyLock<HashMap<u64, Score>> = LazyLock::new(|| {
    let scores = include_bytes!("scores.bin").iter().map(|byte| byte.cast_signed().into());
    openings().concat().into_iter().map(key).zip(scores).collect()
});

pub fn score(position: Position<u64>) -> Option<Score> {
    SCORES.get(&key(position)).copied()
}

/// The unfinished positions after each number of plies, in the order of their keys.
fn openings() -> Vec<Vec<Position<u64>>> {
    let mut layers = vec![vec![Position::empty(ConnectFour)]];
    for ply in 0..PLIES {
        let next = layers[ply].iter().flat_map(|&position| sequels(position));
        let mut next = Vec::from_iter(next.map(|position| (key(position), position)));
        next.sort_unstable_by_key(|&(key, _)| key);
        next.dedup_by_key(|&mut (key, _)| key);
        layers.push(next.into_iter().map(|(_, position)| position).collect());
    }
    layers
}

/// The positions after each move that does not win.
fn sequels(position: Position<u64>) -> impl Iterator<Item = Position<u64>> {
    let quiet =
        cells(position).filter(move |&cell| cell & position.winning_cells(ConnectFour) == 0);
    quiet.map(move |cell| position.after(ConnectFour, cell))
}

fn solve(position: Position<u64>, table: &mut [u64]) -> Score {
    root(position, table, &mut Budget::nodes(u64::MAX)).score().expect("its budget has no end")
}

/// Works out `scores.bin`. Only the last ply is solved: the others follow from it.
pub fn write(table: &mut [u64], mut progress: impl FnMut(usize, usize)) -> Vec<u8> {
    let (layers, mut scores) = (openings(), HashMap::default());
    for (done, &position) in layers[PLIES].iter().enumerate() {
        scores.insert(key(position), solve(position, table));
        progress(done + 1, layers[PLIES].len());
    }
    for &position in layers[..PLIES].iter().rev().flatten() {
        let score = match position.winning_cells(ConnectFour) {
            0 => sequels(position).map(|next| -scores[&key(next)]).max().expect("there is room"),
            _ => position.soonest_win(),
        };
        scores.insert(key(position), score);
    }
    layers.concat().into_iter().map(|position| scores[&key(position)] as u8).collect()
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

    use super::*;

    #[test]
    fn a_sample_agrees_with_a_fresh_solve() {
        let (layers, mut random) = (openings(), Xoshiro256PlusPlus::seed_from_u64(1));
        assert_eq!(layers.concat().len(), include_bytes!("scores.bin").len());
        for &position in layers[PLIES - 1..].iter().flat_map(|layer| layer.sample(&mut random, 5)) {
            assert_eq!(score(position), Some(solve(position, &mut vec![0; 1 << 21])));
        }
    }
}
