//! Runs the network on a field, and keeps its sums up to date from move to move.

use fearless_simd::{Level, dispatch, i16x32, prelude::*};

use super::{
    parameters::DISTANCES,
    vectors::{Lanes, WEIGHT_UNIT, dot, relu},
    weights::{Side, UNIT, Weights},
};
use crate::search::patterns::{crossing::Crossing, field::Field, moves::Candidate};

/// A score of this much multiplies the odds of winning by e.
pub const SCORE_UNIT: i32 = 200;
pub const MAX_GUESS: i32 = 10 * SCORE_UNIT;

pub struct Evaluator {
    pub instructions: Level,
    sides: &'static [Side; 2],
    /// The accumulator: the sum of all cells' features at each ply. Many positions are never evaluated, so it is updated lazily.
    sums: Vec<Lanes>,
    /// Each cell's row and column.
    points: Vec<[u16; 2]>,
}

impl Evaluator {
    pub fn new(field: &Field, weights: &'static Weights) -> Self {
        Self {
            instructions: Level::new(),
            sides: weights.sides(field.shapes.win),
            sums: Vec::new(),
            points: field.size.points().map(|point| [point.row as u16, point.col as u16]).collect(),
        }
    }

    /// Drops the sums of positions that have been taken back.
    #[inline]
    pub fn rewind(&mut self, field: &Field) {
        self.sums.truncate(field.ply() + 1);
    }

    /// How well the mover stands.
    pub fn evaluate(&mut self, field: &Field) -> i32 {
        let side = &self.sides[field.mover().index()];
        let output = dispatch!(self.instructions, simd => dot(self.hidden(simd, field), side.output.load(simd)));
        let log_odds = output / WEIGHT_UNIT + i32::from(side.output_bias);
        (log_odds * SCORE_UNIT / UNIT).clamp(-MAX_GUESS, MAX_GUESS)
    }

    /// Gives each move its appeal: its log-odds of being the best, in [`UNIT`]s and up to a constant.
    pub fn appraise(&mut self, field: &Field, is_threatened: bool, moves: &mut [Candidate]) {
        dispatch!(self.instructions, simd => self.appraise_with(simd, field, is_threatened.into(), moves));
    }

    #[inline(always)]
    fn appraise_with<S: Simd>(
        &mut self,
        simd: S,
        field: &Field,
        threat: usize,
        moves: &mut [Candidate],
    ) {
        let (mover, sides) = (field.mover().index(), self.sides);
        let (own, other) = (&sides[mover], &sides[1 - mover]);
        let query = own.queries[threat].apply(simd, self.hidden(simd, field));
        let distances = self.distances(field);
        for candidate in moves {
            let cell = candidate.cell();
            let crossings = field.crossings(cell);
            let mut appeal = dot(query, features(simd, sides, crossings)) / UNIT
                + i32::from(own.appeals[crossings[mover].set()][0][threat])
                + i32::from(other.appeals[crossings[1 - mover].set()][1][threat]);
            for axis in 0..4 {
                appeal += i32::from(own.surroundings[threat][field.surroundings(cell, axis)]);
            }
            for age in 0..2 {
                let [rows, cols] = distances(cell, age);
                appeal += i32::from(own.nearness[age][rows][cols]);
            }
            *candidate = Candidate::new(cell, appeal);
        }
    }

    /// Gives a cell's rows and columns from the last move, or with an age of 1 from the one before.
    #[inline(always)]
    pub fn distances(&self, field: &Field) -> impl Fn(usize, usize) -> [usize; 2] {
        let recent =
            field.recent().map(|cell| cell.map_or([u16::MAX; 2], |cell| self.points[cell]));
        #[inline(always)]
        move |cell, age| {
            let apart =
                |axis: usize| usize::from(self.points[cell][axis].abs_diff(recent[age][axis]));
            [apart(0).min(DISTANCES - 1), apart(1).min(DISTANCES - 1)]
        }
    }

    #[inline(always)]
    fn hidden<S: Simd>(&mut self, simd: S, field: &Field) -> i16x32<S> {
        let (sides, mut sum) =
            (self.sides, self.sums.last().copied().unwrap_or_default().load(simd));
        for ply in self.sums.len()..field.ply() + 1 {
            for change in field.changes_at(ply) {
                sum +=
                    features(simd, sides, change.new) - features(simd, sides, change.old.crossings);
            }
            self.sums.push(Lanes(sum.to_array()));
        }
        relu(sides[field.mover().index()].hidden.apply(simd, sum))
    }
}

#[inline(always)]
fn features<S: Simd>(simd: S, sides: &[Side; 2], [first, second]: [Crossing; 2]) -> i16x32<S> {
    relu(sides[0].features[first.set()].load(simd) + sides[1].features[second.set()].load(simd))
}
