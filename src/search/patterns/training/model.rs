//! The network on real numbers: its losses on a batch of samples, and their gradient.

use std::array::from_fn;

use strum::VariantArray;

use super::samples::{CellSample, Sample, sigmoid};
use crate::search::patterns::{
    crossing::SHAPE_SETS,
    network::{
        WIDTH,
        parameters::{
            INPUT_SCALE, Parameters, Role, Row, Vector, add, is_blank, parts_of, swapped,
        },
    },
};

/// What the network makes of a position.
pub struct Guess {
    /// Of each cell.
    features: Vec<Vector>,
    sum: Vector,
    hidden: Vector,
    query: Vector,
    /// That the mover wins.
    pub log_odds: f32,
    /// Of each move.
    pub appeals: Vec<f32>,
}

pub struct Batch<'a> {
    parameters: &'a Parameters,
    gradient: Parameters,
    /// By role and set, its row and that row's gradient, once a sample has used it.
    rows: Vec<Option<Box<[Row; 2]>>>,
}

impl<'a> Batch<'a> {
    pub fn new(parameters: &'a Parameters) -> Self {
        let rows = vec![None; Role::VARIANTS.len() * SHAPE_SETS.len()];
        Self { parameters, gradient: Parameters::zeros(), rows }
    }

    /// The row of the mover's set at a cell, or with `side` 1 the other's, and its gradient.
    #[inline]
    fn row(&mut self, sample: &Sample, cell: &CellSample, side: usize) -> &mut [Row; 2] {
        let (role, set) = (sample.roles[side], usize::from(cell.sets[side]));
        self.rows[set * Role::VARIANTS.len() + role as usize]
            .get_or_insert_with(|| Box::new([self.parameters.row(role, set), Row::default()]))
    }

    pub fn guess(&mut self, sample: &Sample) -> Guess {
        let (parameters, role) = (self.parameters, sample.roles[0] as usize);
        let (mut features, mut sum) = (Vec::with_capacity(sample.cells.len()), [0.0; WIDTH]);
        let (mut appeals, threat) =
            (Vec::with_capacity(sample.cells.len()), usize::from(sample.is_threatened));
        for cell in &sample.cells {
            let (own, other) = (self.row(sample, cell, 0)[0], self.row(sample, cell, 1)[0]);
            let others = swapped(&other.features);
            let here = from_fn(|lane| relu(own.features[lane] + others[lane]));
            add(&mut sum, &here, INPUT_SCALE * f32::from(cell.count));
            features.push(here);
            appeals.push(own.appeals[0][threat] + other.appeals[1][threat]);
        }
        let hidden: Vector = from_fn(|unit| {
            relu(dot(&sum, &parameters.hidden[unit]) + parameters.hidden_biases[role][unit])
        });
        let mut query = parameters.query_biases[threat];
        (0..WIDTH)
            .for_each(|unit| add(&mut query, &parameters.query[unit], INPUT_SCALE * hidden[unit]));
        appeals.iter_mut().zip(&features).for_each(|(appeal, here)| *appeal += dot(&query, here));
        let appeals = sample.moves.iter().map(|at| {
            let lines =
                at.surroundings.map(|index| parameters.surroundings[usize::from(index)][threat]);
            let nearness =
                [0, 1].map(|age| parameters.nearness[age][usize::from(at.nearness[age])]);
            appeals[usize::from(at.cell)] + lines.iter().chain(&nearness).sum::<f32>()
        });
        let log_odds = dot(&hidden, &parameters.outputs[role]) + parameters.output_biases[role];
        Guess { appeals: appeals.collect(), features, sum, hidden, query, log_odds }
    }

    /// The cross-entropies of the evaluation and of the choice of move. Adds their gradient to the batch's.
    pub fn learn(&mut self, sample: &Sample) -> [f32; 2] {
        let guess = self.guess(sample);
        let (points, target) = (sigmoid(guess.log_odds).clamp(1e-6, 1.0 - 1e-6), sample.target);
        let top = guess.appeals.iter().copied().fold(f32::MIN, f32::max);
        // The floor keeps slow subnormal numbers out.
        let mut shares =
            Vec::from_iter(guess.appeals.iter().map(|appeal| (appeal - top).max(-30.0).exp()));
        let total: f32 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= total);
        let losses =
            [-(target * points.ln() + (1.0 - target) * (1.0 - points).ln()), -shares[0].ln()];
        shares[0] -= 1.0;
        self.propagate(sample, &guess, points - target, &shares);
        losses
    }

    /// Backpropagation, from the errors in the log-odds and in each move's appeal.
    fn propagate(&mut self, sample: &Sample, guess: &Guess, error: f32, move_errors: &[f32]) {
        let (parameters, gradient) = (self.parameters, &mut self.gradient);
        let (role, threat) = (sample.roles[0] as usize, usize::from(sample.is_threatened));
        let (mut cell_errors, mut query_error) = (vec![0.0; sample.cells.len()], [0.0; WIDTH]);
        for (at, &error) in sample.moves.iter().zip(move_errors) {
            cell_errors[usize::from(at.cell)] += error;
            add(&mut query_error, &guess.features[usize::from(at.cell)], error);
            at.surroundings
                .iter()
                .for_each(|&index| gradient.surroundings[usize::from(index)][threat] += error);
            (0..2).for_each(|age| gradient.nearness[age][usize::from(at.nearness[age])] += error);
        }
        add(&mut gradient.query_biases[threat], &query_error, 1.0);
        add(&mut gradient.outputs[role], &guess.hidden, error);
        gradient.output_biases[role] += error;

        let mut sum_error = [0.0; WIDTH];
        for unit in (0..WIDTH).filter(|&unit| guess.hidden[unit] > 0.0) {
            add(&mut gradient.query[unit], &query_error, INPUT_SCALE * guess.hidden[unit]);
            let error = error * parameters.outputs[role][unit]
                + INPUT_SCALE * dot(&query_error, &parameters.query[unit]);
            gradient.hidden_biases[role][unit] += error;
            add(&mut gradient.hidden[unit], &guess.sum, error);
            add(&mut sum_error, &parameters.hidden[unit], INPUT_SCALE * error);
        }
        for ((cell, features), error) in sample.cells.iter().zip(&guess.features).zip(cell_errors) {
            let count = f32::from(cell.count);
            let errors: Vector = from_fn(|lane| {
                f32::from(features[lane] > 0.0)
                    * (count * sum_error[lane] + error * guess.query[lane])
            });
            for (side, errors) in [errors, swapped(&errors)].iter().enumerate() {
                let [_, gradient] = self.row(sample, cell, side);
                add(&mut gradient.features, errors, 1.0);
                gradient.appeals[side][threat] += error;
            }
        }
    }

    pub fn gradient(mut self) -> Parameters {
        for (index, row) in self.rows.iter().enumerate() {
            let Some([_, gradient]) = row.as_deref() else { continue };
            let (set, role) =
                (index / Role::VARIANTS.len(), Role::VARIANTS[index % Role::VARIANTS.len()]);
            let is_blank = is_blank(set);
            parts_of(role, set).for_each(|part| self.gradient.parts[part].add(gradient, is_blank));
        }
        self.gradient
    }
}

#[inline]
fn relu(number: f32) -> f32 {
    if number > 0.0 { number } else { 0.0 }
}

/// It keeps eight sums, since the compiler may not reorder one into vector instructions.
#[inline]
fn dot(left: &Vector, right: &Vector) -> f32 {
    let sums: [f32; 8] = from_fn(|lane| {
        (0..WIDTH / 8).map(|part| left[8 * part + lane] * right[8 * part + lane]).sum()
    });
    sums.iter().sum()
}
