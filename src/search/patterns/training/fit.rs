//! Fits the weights to played games, by gradient descent with AdamW.

use std::sync::LazyLock;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{PlayedGame, model::Batch, samples::samples};
use crate::search::{
    Searcher,
    patterns::network::{
        Weights,
        file::{self, WeightsError},
        parameters::Parameters,
    },
};

const BATCH: usize = 1024;
/// Each position is learnt once, or more often if that would take fewer steps than this.
const LEAST_STEPS: usize = 400;
/// It rises to this over the first steps, and falls to nothing by the last.
const LEARNING_RATE: f32 = 0.012;
const WARM_UP_STEPS: f32 = 50.0;
/// The decay rates of Adam's two moments: 1 - beta1 and 1 - beta2.
const FORGETTING: [f32; 2] = [0.1, 0.005];
/// Added to the size of a batch's gradient, so that a shape seen only now and then moves little.
const DAMPING: f32 = 0.3;
const WEIGHT_DECAY: f32 = 0.03;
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

/// The file that training starts from, whose numbers know nothing.
pub fn untrained_weights() -> Vec<u8> {
    let (mut parameters, mut random) = (Parameters::zeros(), Xoshiro256PlusPlus::seed_from_u64(0));
    let mut scatter =
        |numbers: &mut [f32], most: f32| numbers.fill_with(|| random.random_range(-most..most));
    parameters.parts.iter_mut().for_each(|row| scatter(&mut row.features, 0.01));
    scatter(parameters.hidden.as_flattened_mut(), 0.2);
    scatter(parameters.query_biases.as_flattened_mut(), 0.3);
    scatter(&mut parameters.outputs[0], 0.3);
    parameters.outputs = [parameters.outputs[0]; _];
    // So that every unit starts awake.
    parameters.hidden_biases.as_flattened_mut().fill(0.3);
    file::write(parameters)
}

/// A file of weights that fits the games better than `start` does.
pub fn fit(start: &[u8], games: &[PlayedGame]) -> Result<(Vec<u8>, Losses), WeightsError> {
    let mut parameters = file::read(start)?;
    let (mut random, mut searcher) = (Xoshiro256PlusPlus::seed_from_u64(0), Searcher::new(0, 0));
    // No weights matter to a sample, and the shipped ones may be of an older layout.
    static ANY: LazyLock<Weights> = LazyLock::new(|| Weights::new(Parameters::zeros()));
    searcher.weights = Some(&ANY);
    let (mut fitted, mut held_out) = (Vec::new(), Vec::new());
    for (index, game) in games.iter().enumerate() {
        let kept = if index % HELD_OUT == 0 { &mut held_out } else { &mut fitted };
        kept.extend(samples(game, &mut searcher).into_iter().flatten());
    }
    let (mut adam, mut unseen) = (Adam::new(), 0);
    let steps = (fitted.len() / BATCH).max(LEAST_STEPS);
    for step in 0..steps {
        if unseen < BATCH {
            fitted.shuffle(&mut random);
            unseen = fitted.len();
        }
        let (mut batch, rest) = (Batch::new(&parameters), unseen.saturating_sub(BATCH));
        fitted[rest..unseen].iter().for_each(|sample| _ = batch.learn(sample));
        unseen = rest;
        let share = (1.0 - step as f32 / steps as f32).min((step + 1) as f32 / WARM_UP_STEPS);
        adam.step(batch.gradient(), &mut parameters, LEARNING_RATE * share);
    }
    let mut batch = Batch::new(&parameters);
    let losses = Vec::from_iter(held_out.iter().map(|sample| batch.learn(sample)));
    let [value, appeal] =
        [0, 1].map(|kind| losses.iter().map(|both| both[kind]).sum::<f32>() / losses.len() as f32);
    Ok((file::write(parameters), Losses { positions: fitted.len(), value, appeal }))
}

struct Adam {
    /// Running means of the gradient, and of its square.
    means: Parameters,
    squares: Parameters,
    steps: i32,
}

impl Adam {
    fn new() -> Self {
        Self { means: Parameters::zeros(), squares: Parameters::zeros(), steps: 0 }
    }

    fn step(&mut self, mut gradient: Parameters, parameters: &mut Parameters, rate: f32) {
        self.steps += 1;
        let [mean_share, square_share] = FORGETTING.map(|rate| 1.0 - (1.0 - rate).powi(self.steps));
        let moments = self.means.slices().zip(self.squares.slices());
        for ((numbers, slopes), (means, squares)) in
            parameters.slices().zip(gradient.slices()).zip(moments)
        {
            for ((number, &slope), (mean, square)) in
                numbers.iter_mut().zip(&*slopes).zip(means.iter_mut().zip(squares))
            {
                // The small term keeps unused parameters from sinking into slow subnormal numbers.
                *mean += FORGETTING[0] * (slope + 1e-12 - *mean);
                *square += FORGETTING[1] * (slope * slope + 1e-12 - *square);
                *number -= rate
                    * (*mean / mean_share / ((*square / square_share).sqrt() + DAMPING)
                        + WEIGHT_DECAY * *number);
            }
        }
    }
}
