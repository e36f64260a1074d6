//! Guesses from the weights: who stands better, and which moves deserve a look.
//!
//! Each free cell adds a row of weights for each player's shapes there. The sums pass through one
//! hidden layer, and come out as the log-odds that the mover wins.

use super::{
    field::{CellChange, Field, PLAYERS},
    weights::{HIDDEN, HeadLayout, Role, RoleWeights, Row, UNIT, Weights},
};

/// A score of this much multiplies the odds of winning by e.
pub const SCORE_UNIT: i32 = 200;
pub const MAX_GUESS: i32 = 10 * SCORE_UNIT;

/// The accumulator: the sum of one player's input rows.
type Sum = [i16; Row::INPUTS];

pub struct Evaluator {
    weights: [&'static RoleWeights; 2],
    /// The sums at each ply. Most positions are never evaluated, so they are updated lazily.
    sums: Vec<[Sum; 2]>,
    /// Each cell's row and column.
    points: Vec<[u16; 2]>,
}

impl Evaluator {
    pub fn new(field: &Field, weights: &'static Weights) -> Self {
        Self {
            weights: PLAYERS.map(|player| weights.of(Role::of(player, field.shapes.win))),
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
        for ply in self.sums.len()..=field.ply() {
            let [first, second] = self.sums.last().copied().unwrap_or([[0; _]; 2]);
            let changes = field.changes_at(ply);
            self.sums.push([self.changed(first, 0, changes), self.changed(second, 1, changes)]);
        }
        let (sums, mover) = (&self.sums[field.ply()], field.mover().index());
        let head = &self.weights[mover].head;
        let hidden = |lane: usize| {
            let inputs = [
                sums[mover][lane],
                sums[1 - mover][HIDDEN + lane],
                head[HeadLayout::HIDDEN_BIAS + lane],
            ];
            inputs.into_iter().fold(0, i16::saturating_add).max(0)
        };
        let output: i32 = (0..HIDDEN)
            .map(|lane| i32::from(hidden(lane)) * i32::from(head[HeadLayout::OUTPUT + lane]) / UNIT)
            .sum();
        ((output + i32::from(head[HeadLayout::OUTPUT_BIAS])) * SCORE_UNIT / UNIT)
            .clamp(-MAX_GUESS, MAX_GUESS)
    }

    #[inline(never)]
    fn changed(&self, mut sums: Sum, side: usize, changes: &[CellChange]) -> Sum {
        let inputs = &self.weights[side].inputs[..];
        for change in changes {
            let (old, new) =
                (&inputs[change.old.crossings[side].set()].0, &inputs[change.new[side].set()].0);
            for lane in 0..Row::INPUTS {
                sums[lane] = sums[lane].wrapping_add(new[lane]).wrapping_sub(old[lane]);
            }
        }
        sums
    }

    /// Gives each cell's log-odds of being the best move, in [`UNIT`]s and up to a constant.
    #[inline]
    pub fn appeal(&self, field: &Field, is_threatened: bool) -> impl Fn(usize) -> i32 {
        let (mover, other) = (field.mover(), field.mover().opponent());
        let (own, others) = (self.weights[mover.index()], self.weights[other.index()]);
        let nearness = self.nearness(field);
        #[inline(always)]
        move |cell| {
            let weights = [
                own.appeals[field.crossing(mover, cell).set()][Row::appeal(true, is_threatened)],
                others.appeals[field.crossing(other, cell).set()]
                    [Row::appeal(false, is_threatened)],
                own.head[nearness(cell, 0)],
                own.head[nearness(cell, 1)],
            ];
            weights.into_iter().map(i32::from).sum()
        }
    }

    /// Gives the place in a [head](HeadLayout) for a cell's distance from the last move, or the one before.
    #[inline]
    pub fn nearness(&self, field: &Field) -> impl Fn(usize, usize) -> usize {
        let recent =
            field.recent().map(|cell| cell.map_or([u16::MAX; 2], |cell| self.points[cell]));
        move |cell, age| {
            let apart = |axis: usize| self.points[cell][axis].abs_diff(recent[age][axis]).into();
            HeadLayout::nearness(age, apart(0), apart(1))
        }
    }
}
