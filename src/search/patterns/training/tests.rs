//! The network that is fitted is the one that is run, and the fit goes downhill.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    PlayedGame,
    model::Batch,
    opening,
    samples::{sample, samples},
    self_play, untrained_weights,
};
use crate::{
    engine::{Game, Preset},
    search::{
        Budget, Searcher,
        patterns::{
            PatternSearch,
            crossing::Threat,
            network::{MAX_GUESS, SCORE_UNIT, UNIT, file, parameters::Parameters},
        },
    },
};

fn games(count: usize) -> Vec<PlayedGame> {
    let (mut random, mut searcher) =
        (Xoshiro256PlusPlus::seed_from_u64(5), Searcher::new(5, 1 << 20));
    let presets = [Preset::Gomoku, Preset::Renju].into_iter().cycle().take(count);
    presets
        .map(|preset| self_play(&mut searcher, opening(preset.rules(), &mut random), 50))
        .collect()
}

#[test]
fn the_integers_stay_close_to_the_real_numbers() {
    let parameters = file::read(include_bytes!("../network/weights.bin")).unwrap();
    let (mut searcher, mut budget) = (Searcher::new(5, 0), Budget::nodes(u64::MAX));
    let (mut value_errors, mut appeal_errors) = (Vec::new(), Vec::new());
    for PlayedGame { game, .. } in games(8) {
        let empty = Game::new(*game.rules());
        let mut search = PatternSearch::new(&empty, &mut searcher, &mut budget).unwrap();
        for stone in game.moves() {
            let cell = search.field.size.index(stone.point).unwrap();
            if let Some(sample) = sample(&mut search, cell, 0.5) {
                let real = Batch::new(&parameters).guess(&sample);
                let most = MAX_GUESS as f32 / SCORE_UNIT as f32;
                let log_odds = search.evaluator.evaluate(&search.field) as f32 / SCORE_UNIT as f32;
                value_errors.push((log_odds - real.log_odds.clamp(-most, most)).abs());

                let mut moves = Vec::new();
                search.list_moves(&mut moves, Threat::Link);
                let appeal = moves.iter().find(|at| at.cell() == cell).unwrap().appeal();
                appeal_errors.push((appeal as f32 / UNIT as f32 - real.appeals[0]).abs());
            }
            search.field.play(cell);
        }
    }
    for errors in [value_errors, appeal_errors] {
        let mean = errors.iter().sum::<f32>() / errors.len() as f32;
        assert!(errors.len() > 100 && mean < 0.15, "{mean} over {}", errors.len());
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_losses() {
    const STEP: f32 = 0.002;
    let parameters = file::read(&untrained_weights()).unwrap();
    let samples = samples(&games(2)[1], &mut Searcher::new(5, 0)).unwrap();
    let learn = |parameters: &Parameters| {
        let mut batch = Batch::new(parameters);
        let loss: f32 = samples.iter().flat_map(|sample| batch.learn(sample)).sum();
        (loss, batch.gradient())
    };
    let slopes = Vec::from_iter(learn(&parameters).1.slices().flatten().map(|slope| *slope));
    let length = slopes.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
    let loss_after = |step: f32| {
        let mut moved = parameters.clone();
        for (number, slope) in moved.slices().flatten().zip(&slopes) {
            *number += step * slope / length;
        }
        learn(&moved).0
    };
    // A step each way cancels the curvature.
    let rise = (loss_after(STEP) - loss_after(-STEP)) / (2.0 * STEP);
    assert!((0.95..1.05).contains(&(rise / length)), "{rise} against {length}");
}
