//! The selective searches prove only what the search of every move confirms.

use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IteratorRandom};

use super::{
    Budget, Finding, Searcher, Value, connect6::Connect6Search, general::GeneralSearch,
    patterns::PatternSearch, tactics,
};
use crate::engine::{Game, Rules, Turns, Win};

pub const WINS: [Win; 5] = [Win::AtLeast, Win::Exact, Win::Renju, Win::Caro, Win::CaroOverline];

/// Random play until so few cells are free, in which no move leaves a line ready if it can help it.
fn late_position(rules: Rules, free: usize, random: &mut SmallRng) -> Option<Game> {
    let mut game = Game::new(rules);
    for attempt in 0..2000 {
        let points = Vec::from_iter(game.open_points());
        if points.len() <= free {
            return Some(game);
        }
        let stone = game.play(*points.iter().choose(random)?).unwrap();
        let is_ready = !tactics::winning_points(&game, stone.player, &points).is_empty();
        if game.outcome().is_some() || (is_ready && attempt < 1000) {
            game.undo();
        }
    }
    None
}

/// Checks a finding and its move, and says whether it was a proof that took a search.
fn is_confirmed(game: &Game, found: Finding) -> bool {
    let truth = |choices: &[_]| {
        let mut searcher = Searcher::new(0, 1 << 22);
        let mut search =
            GeneralSearch::new(game, game.rules().size().unwrap(), choices, &mut searcher);
        search.solve(&mut Budget::nodes(u64::MAX)).unwrap()
    };
    if found.is_proven() {
        let exact = truth(&Vec::from_iter(game.open_points()));
        let plies = found.plies.or(exact.plies);
        assert_eq!((found.value, plies), (exact.value, exact.plies), "{game:?}");
        let is_sound = found.value == Value::Loss || truth(&[found.point]).value == Value::Win;
        assert!(is_sound, "{game:?}");
    }
    found.is_proven() && found.plies.is_none()
}

#[test]
fn the_prover_agrees_with_exhaustive_search() {
    let (mut random, mut searcher, mut proofs) =
        (SmallRng::seed_from_u64(1), Searcher::new(1, 1 << 22), 0);
    for win in WINS.into_iter().cycle().take(1500) {
        let k = if win == Win::Renju { 5 } else { random.random_range(4..6) };
        let cols = random.random_range(k..k + 3);
        let rules = Rules::bounded(k + 1, cols, k as u64).win(win).build().unwrap();
        let Some(game) = late_position(rules, random.random_range(6..15), &mut random) else {
            continue;
        };
        let mut budget = Budget::nodes(5000);
        let choices = tactics::choices(&game, &budget).points;
        let found =
            PatternSearch::new(&game, &mut searcher, &mut budget).unwrap().examine(&choices);
        proofs += usize::from(is_confirmed(&game, found));
    }
    assert!(proofs > 50, "{proofs}");
}

#[test]
fn connect6_proofs_agree_with_exhaustive_search() {
    let (mut random, mut searcher, mut proofs) =
        (SmallRng::seed_from_u64(2), Searcher::new(2, 1 << 22), 0);
    for _ in 0..600 {
        let k = random.random_range(4..6);
        let rules = Rules::bounded(k + 1, k + 1, k as u64).turns(Turns::Connect6).build().unwrap();
        let Some(game) = late_position(rules, random.random_range(6..15), &mut random) else {
            continue;
        };
        let found =
            Connect6Search::new(&game, &mut searcher, &mut Budget::nodes(2000)).unwrap().examine();
        proofs += usize::from(is_confirmed(&game, found));
    }
    assert!(proofs > 20, "{proofs}");
}
