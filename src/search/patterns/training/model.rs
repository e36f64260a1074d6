//! The weights while they are fitted, as real numbers.
//!
//! Most sets of shapes are rare, so a set's row is the sum of a row for each of its parts: every one,
//! two and three of its shapes. Each role adds rows of its own for the ones and twos.

use foldhash::HashMap;
use rand::{RngExt, rngs::Xoshiro256PlusPlus};
use strum::VariantArray;

use super::samples::{Sample, sigmoid};
use crate::search::patterns::{
    crossing::SHAPE_SETS,
    shapes::Shape,
    weights::{self, HIDDEN, HeadLayout, Role, Row, UNIT},
};

/// Numbers laid out as in `weights.bin`.
pub type Flat = Vec<f32>;

/// An empty stretch of board must add nothing, or its size would sway the evaluation.
pub fn is_blank(shapes: [Shape; 4]) -> bool {
    shapes.iter().all(|shape| matches!(shape, Shape::Weak | Shape::OpenOne))
}

fn head_at(role: Role) -> usize {
    role as usize * (HeadLayout::LENGTH + SHAPE_SETS.len() * Row::LENGTH)
}

fn row_at(role: Role, set: usize) -> usize {
    head_at(role) + HeadLayout::LENGTH + set * Row::LENGTH
}

/// Maps a range of parameters onto the range of flat weights that it is added to.
struct Share {
    flat: usize,
    parameter: usize,
    length: usize,
}

pub struct Model {
    pub parameters: Vec<f32>,
    shares: Vec<Share>,
}

impl Model {
    pub fn new(random: &mut Xoshiro256PlusPlus) -> Self {
        let (mut parts, mut shares, mut count) =
            (HashMap::default(), Vec::new(), HeadLayout::LENGTH);
        let mut allot = |length| {
            count += length;
            count - length
        };
        for &role in Role::VARIANTS {
            shares.extend([0, allot(HeadLayout::LENGTH)].map(|parameter| Share {
                flat: head_at(role),
                parameter,
                length: HeadLayout::LENGTH,
            }));
            for (set, &shapes) in SHAPE_SETS.iter().enumerate() {
                let skipped = if is_blank(shapes) { Row::INPUTS } else { 0 };
                for chosen in 1..15_u8 {
                    let part = Vec::from_iter(
                        (0..4).filter(|axis| chosen >> axis & 1 == 1).map(|axis| shapes[axis]),
                    );
                    // A part with nothing in it would count once for every cell near a stone.
                    let skipped = if part.iter().all(|&shape| is_blank([shape; 4])) {
                        Row::INPUTS
                    } else {
                        skipped
                    };
                    for owner in
                        [None, Some(role)].into_iter().take(if part.len() < 3 { 2 } else { 1 })
                    {
                        let start = *parts
                            .entry((owner, part.clone()))
                            .or_insert_with(|| allot(Row::LENGTH));
                        shares.push(Share {
                            flat: row_at(role, set) + skipped,
                            parameter: start + skipped,
                            length: Row::LENGTH - skipped,
                        });
                    }
                }
            }
        }
        let mut parameters = Vec::from_iter((0..count).map(|_| random.random_range(-0.002..0.002)));
        for lane in 0..HIDDEN {
            parameters[HeadLayout::HIDDEN_BIAS + lane] = 0.5;
            parameters[HeadLayout::OUTPUT + lane] = if lane % 2 == 0 { 0.2 } else { -0.2 };
        }
        Self { parameters, shares }
    }

    pub fn flat(&self) -> Flat {
        let mut flat = vec![0.0; weights::count()];
        for &Share { flat: to, parameter, length } in &self.shares {
            add(&mut flat[to..to + length], &self.parameters[parameter..], 1.0);
        }
        flat
    }

    /// The gradient of the parameters, from that of the flat numbers.
    pub fn gathered(&self, gradient: &Flat) -> Vec<f32> {
        let mut gathered = vec![0.0; self.parameters.len()];
        for &Share { flat, parameter, length } in &self.shares {
            add(&mut gathered[parameter..parameter + length], &gradient[flat..], 1.0);
        }
        gathered
    }

    pub fn bytes(&self) -> Vec<u8> {
        weights::write(self.flat().into_iter().map(|weight| (weight * UNIT as f32).round() as i16))
    }
}

#[inline]
fn add(sums: &mut [f32], terms: &[f32], factor: f32) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}

/// The cross-entropy of the evaluation. Adds its gradient to `gradient`.
pub fn value_loss(flat: &Flat, sample: &Sample, gradient: &mut Flat) -> f32 {
    let head = head_at(sample.roles[0]);
    let inputs = || {
        (0..2).flat_map(|side| {
            let start = move |set: u16| row_at(sample.roles[side], set.into()) + side * HIDDEN;
            sample.sets[side].iter().map(move |&(set, count)| (start(set), f32::from(count)))
        })
    };
    let mut hidden: [f32; HIDDEN] =
        std::array::from_fn(|lane| flat[head + HeadLayout::HIDDEN_BIAS + lane]);
    inputs().for_each(|(start, count)| add(&mut hidden, &flat[start..start + HIDDEN], count));
    let (hidden, output) =
        (hidden.map(|sum| sum.max(0.0)), &flat[head + HeadLayout::OUTPUT..][..HIDDEN]);
    let log_odds = flat[head + HeadLayout::OUTPUT_BIAS]
        + hidden.iter().zip(output).map(|(a, b)| a * b).sum::<f32>();
    let guess = sigmoid(log_odds).clamp(1e-6, 1.0 - 1e-6);

    let error = guess - sample.target;
    let back: [f32; HIDDEN] =
        std::array::from_fn(|lane| if hidden[lane] > 0.0 { error * output[lane] } else { 0.0 });
    gradient[head + HeadLayout::OUTPUT_BIAS] += error;
    add(&mut gradient[head + HeadLayout::OUTPUT..], &hidden, error);
    add(&mut gradient[head + HeadLayout::HIDDEN_BIAS..], &back, 1.0);
    inputs().for_each(|(start, count)| add(&mut gradient[start..start + HIDDEN], &back, count));
    -(sample.target * guess.ln() + (1.0 - sample.target) * (1.0 - guess).ln())
}

/// The cross-entropy of the choice of move. Adds its gradient to `gradient`.
pub fn appeal_loss(flat: &Flat, sample: &Sample, gradient: &mut Flat) -> f32 {
    let (head, rows) = (head_at(sample.roles[0]), sample.roles.map(|role| row_at(role, 0)));
    let places = Vec::from_iter(sample.moves.iter().map(|at| {
        let row = |side: usize| {
            rows[side]
                + usize::from(at.sets[side]) * Row::LENGTH
                + Row::INPUTS
                + Row::appeal(side == 0, sample.is_threatened)
        };
        [row(0), row(1), head + usize::from(at.nearness[0]), head + usize::from(at.nearness[1])]
    }));
    let odds = Vec::from_iter(
        places.iter().map(|places| places.iter().map(|&place| flat[place]).sum::<f32>().exp()),
    );
    let total: f32 = odds.iter().sum();
    for (index, (places, odds)) in places.iter().zip(&odds).enumerate() {
        let error = odds / total - f32::from(index == 0);
        places.iter().for_each(|&place| gradient[place] += error);
    }
    -(odds[0] / total).ln()
}
