//! The incrementally updated field agrees with a fresh one and with the referee, on any processor.

use fearless_simd::Level;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use super::{PatternSearch, alpha_beta::PLY, crossing::Threat, field::PLAYERS, training};
use crate::{
    engine::{Game, Move, Preset, Rules, Win},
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
            assert_eq!(field.has(player, least), !cells.is_empty());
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

/// Every set of vector instructions that this processor has.
fn instruction_sets() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser: [Option<Level>; 0] = [];
    [Level::baseline(), best].into_iter().chain(lesser.into_iter().flatten()).collect()
}

#[test]
fn every_instruction_set_searches_alike() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    for preset in [Preset::Gomoku, Preset::Renju, Preset::Caro] {
        let game = training::opening(preset.rules(), &mut random);
        let searched_with = |instructions| {
            let (mut searcher, mut budget) = (Searcher::new(4, 1 << 20), Budget::nodes(u64::MAX));
            let mut search = PatternSearch::new(&game, &mut searcher, &mut budget).unwrap();
            search.evaluator.instructions = instructions;
            let mut root = search.root(&Vec::from_iter(game.open_points()));
            assert!(search.search_depth(&mut root, 5 * PLY).is_ok());
            let moves = Vec::from_iter(root.moves.iter().map(|at| (at.cell(), at.appeal())));
            (root.score, moves, budget.nodes)
        };
        let expected = searched_with(Level::baseline());
        for instructions in instruction_sets() {
            assert_eq!(searched_with(instructions), expected, "{instructions:?}");
        }
    }
}
