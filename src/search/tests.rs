//! The selective searches prove only what the search of every move confirms.

use foldhash::HashMap;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use super::{
    Budget, Finding, PASS, Searcher, Value, connect6::Connect6Search, finding::Goal,
    general::GeneralSearch, patterns::PatternSearch, tactics,
};
use crate::engine::{Game, Point, Rules, Turns, Win};

pub const WINS: [Win; 5] = [Win::AtLeast, Win::Exact, Win::Renju, Win::Caro, Win::CaroOverline];

/// Random play until so few cells are free, in which no move leaves a line ready if it can help it.
fn late_position(rules: Rules, free: usize, random: &mut Xoshiro256PlusPlus) -> Option<Game> {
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
        (Xoshiro256PlusPlus::seed_from_u64(1), Searcher::new(1, 1 << 22), 0);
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
        (Xoshiro256PlusPlus::seed_from_u64(2), Searcher::new(2, 1 << 22), 0);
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

/// The free points, the mover's stones, whether the last move was a pass, and who is to move.
type Position = (Vec<Point>, Vec<Point>, bool, usize);

/// The mover's points from -1 to 1, by trying every stone and every pass.
fn minimax(game: &mut Game, known: &mut HashMap<Position, i8>) -> i8 {
    if let Some(outcome) = game.outcome() {
        return outcome
            .winner()
            .map_or(0, |winner| if winner == tactics::mover(game) { 1 } else { -1 });
    }
    let open = Vec::from_iter(game.open_points());
    let mut own = Vec::from_iter(
        game.moves().iter().filter(|at| Some(at.player) == game.next()).map(|at| at.point),
    );
    own.sort_unstable();
    let key = (open.clone(), own, game.ends_with_a_pass(), game.ply() % 2);
    if let Some(&points) = known.get(&key) {
        return points;
    }
    let after = |point| tactics::trying(game, point, |game| -minimax(game, known));
    let points = open.into_iter().chain([PASS]).filter_map(after).max().unwrap();
    *known.entry(key).or_insert(points)
}

#[test]
fn no_proof_rests_on_having_to_move_where_players_may_pass() {
    let (mut random, mut searcher) =
        (Xoshiro256PlusPlus::seed_from_u64(3), Searcher::new(3, 1 << 22));
    let mut passes = 0;
    for win in WINS.into_iter().cycle().take(1000) {
        let k = if win == Win::Renju { 5 } else { random.random_range(3..6) };
        let rules = Rules::bounded(k + 1, k + 2, k as u64).win(win).passes(true);
        let rules = rules.misere(win != Win::Renju && random.random_ratio(1, 8)).build().unwrap();
        let Some(mut game) = late_position(rules, random.random_range(2..8), &mut random) else {
            continue;
        };
        // The table keeps what it learns of the same stones before the pass.
        for _ in 0..2 {
            let known = &mut HashMap::default();
            let whole =
                searcher.examine(&game, Goal::Analyse, &mut Budget::nodes(u64::MAX)).unwrap();
            let mut budget = Budget::nodes(3000);
            let choices = tactics::choices(&game, &budget).points;
            let by_shapes = PatternSearch::new(&game, &mut searcher, &mut budget)
                .filter(|_| choices != [PASS] && !game.ends_with_a_pass())
                .map(|mut search| search.examine(&choices));
            for found in by_shapes.into_iter().filter(|found| found.is_proven()).chain([whole]) {
                let truth = minimax(&mut game, known);
                assert_eq!(
                    found.value,
                    [Value::Loss, Value::Draw, Value::Win][(truth + 1) as usize],
                    "{game:?}"
                );
                assert_eq!(
                    tactics::trying(&mut game, found.point, |game| -minimax(game, known)),
                    Some(truth)
                );
            }
            passes += usize::from(whole.point == PASS);
            game.pass().unwrap();
        }
    }
    assert!(passes > 20, "{passes}");
}
