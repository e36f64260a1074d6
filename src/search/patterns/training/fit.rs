//! Fits the weights to played games, by gradient descent with Adam.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{
    PlayedGame,
    model::{Flat, Model, appeal_loss, value_loss},
    samples::{Sample, samples},
};
use crate::search::Searcher;

const BATCH: usize = 2048;
const LEARNING_RATE: f32 = 0.004;
/// The decay rates of Adam's two moments: 1 - beta1 and 1 - beta2.
const FORGETTING: [f32; 2] = [0.1, 0.005];
/// Added to the size of a batch's gradient, so that a shape seen only now and then moves little.
const DAMPING: f32 = 1.0;
const WEIGHT_DECAY: f32 = 0.02;
/// One game in so many is kept out of the fit, to measure it on.
const HELD_OUT: usize = 25;

/// Mean cross-entropies on the games that were held out.
#[derive(Debug)]
pub struct Losses {
    /// How many positions were in the training set.
    pub positions: usize,
    /// The evaluation's loss.
    pub value: f32,
    /// The move policy's loss.
    pub appeal: f32,
}

/// The bytes of `weights.bin`, after so many steps.
pub fn fit(games: &[PlayedGame], steps: usize) -> (Vec<u8>, Losses) {
    let (mut random, mut searcher) = (Xoshiro256PlusPlus::seed_from_u64(0), Searcher::new(0, 0));
    let (mut fitted, mut held_out) = (Vec::new(), Vec::new());
    for (index, game) in games.iter().enumerate() {
        let kept = if index % HELD_OUT == 0 { &mut held_out } else { &mut fitted };
        kept.extend(samples(game, &mut searcher).into_iter().flatten());
    }
    let mut model = Model::new(&mut random);
    let mut means = vec![[0.0_f32; 2]; model.parameters.len()];
    let mut unseen = 0;
    for step in 0..steps {
        if unseen < BATCH {
            fitted.shuffle(&mut random);
            unseen = fitted.len();
        }
        let batch = &fitted[unseen.saturating_sub(BATCH)..unseen];
        unseen -= batch.len();
        let gradient = model.gathered(&measure(&model, batch).1);
        let rate = LEARNING_RATE * (1.0 - step as f32 / steps as f32).min((step + 1) as f32 / 50.0);
        let [mean_share, square_share] =
            FORGETTING.map(|rate| 1.0 - (1.0 - rate).powi(step as i32 + 1));
        for ((parameter, [mean, square]), slope) in
            model.parameters.iter_mut().zip(&mut means).zip(gradient)
        {
            // The small term keeps unused parameters from sinking into slow subnormal numbers.
            *mean += FORGETTING[0] * (slope + 1e-12 - *mean);
            *square += FORGETTING[1] * (slope * slope + 1e-12 - *square);
            *parameter -= rate
                * (*mean / mean_share / ((*square / square_share).sqrt() + DAMPING)
                    + WEIGHT_DECAY * *parameter);
        }
    }
    (model.bytes(), Losses { positions: fitted.len(), ..measure(&model, &held_out).0 })
}

fn measure(model: &Model, samples: &[Sample]) -> (Losses, Flat) {
    let flat = model.flat();
    let (mut gradient, mut value, mut appeal) = (vec![0.0; flat.len()], 0.0, 0.0);
    for sample in samples {
        value += value_loss(&flat, sample, &mut gradient) / samples.len() as f32;
        appeal += appeal_loss(&flat, sample, &mut gradient) / samples.len() as f32;
    }
    (Losses { positions: samples.len(), value, appeal }, gradient)
}
