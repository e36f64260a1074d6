//! The incrementally updated field agrees with a fresh one, and with the referee.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use super::{PatternSearch, crossing::Threat, field::PLAYERS};
use crate::{
    engine::{Game, Move, Rules, Win},
    search::{Budget, Searcher, tests::WINS},
};

fn assert_is_as_new(search: &mut PatternSearch, game: &Game, searcher: &mut Searcher) {
    let mut budget = Budget::nodes(0);
    let mut new = PatternSearch::new(game, searcher, &mut budget).unwrap();
    assert_eq!(search.field.key(), new.field.key());
    assert_eq!(search.evaluator.evaluate(&search.field), new.evaluator.evaluate(&new.field));
    let field = &search.field;
    for player in PLAYERS {
        for least in [Threat::Three, Threat::Four, Threat::Five] {
            let cells = Vec::from_iter(
                (0..field.size.area()).filter(|&cell| field.threat(player, cell) >= least),
            );
            assert_eq!(usize::from(field.count(player, least)), cells.len());
            assert_eq!(Vec::from_iter(field.cells_with(player, least)), cells);
        }
        for (cell, point) in
            field.size.points().enumerate().filter(|&(_, point)| game.at(point).is_none())
        {
            let stone = Move { point, player };
            assert_eq!(field.crossing(player, cell), new.field.crossing(player, cell));
            assert_eq!(
                field.threat(player, cell) == Threat::Five,
                game.would_complete_a_line(stone)
            );
            assert_eq!(field.is_forbidden(player, cell), game.forbidden(stone).unwrap().is_some());
        }
    }
}

#[test]
fn incremental_state_equals_recomputation() {
    let (mut random, mut other) = (Xoshiro256PlusPlus::seed_from_u64(3), Searcher::new(3, 0));
    for win in WINS.into_iter().cycle().take(40) {
        let k = if win == Win::Renju {
            5
        } else {
            random.random_range(4..6 + u64::from(win == Win::AtLeast))
        };
        let rules = Rules::bounded(random.random_range(1..13), random.random_range(6..13), k);
        let mut game = Game::new(rules.win(win).build().unwrap());
        let (mut searcher, mut budget) = (Searcher::new(3, 0), Budget::nodes(0));
        let mut search = PatternSearch::new(&game, &mut searcher, &mut budget).unwrap();
        for _ in 0..150 {
            match game.open_points().choose(&mut random).filter(|_| random.random_ratio(3, 4)) {
                Some(point) => {
                    game.play(point).unwrap();
                    search.field.play(search.field.size.index(point).unwrap());
                }
                None => {
                    game.undo();
                    search.undo();
                }
            }
            // Skipping some leaves the evaluator several plies to catch up on.
            if game.outcome().is_none() && random.random_ratio(1, 3) {
                search.after_passing(|search| search.evaluator.evaluate(&search.field));
                assert_is_as_new(&mut search, &game, &mut other);
            }
        }
    }
}
