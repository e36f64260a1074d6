//! The loop over the root's moves that the alpha-beta searches share. Noise weakens the lower levels.

use rand::{RngExt, rngs::Xoshiro256PlusPlus};

use super::{budget::OutOfBudget, transpositions::WIN};

/// The moves of the position, best first, and the score of the first.
pub struct Root<Move> {
    pub moves: Vec<Move>,
    pub score: i32,
}

pub trait RootSearch {
    /// A score beyond this is a win or a loss, and gets no noise.
    const MAX_GUESS: i32;
    /// A guess is clamped to this once noise is added.
    const MAX_NOISY_GUESS: i32 = WIN;

    fn random(&mut self) -> &mut Xoshiro256PlusPlus;

    /// Brings the best move to the front, misjudging each by up to `noise`, and gives its score.
    /// The closures get a move and its index. Nothing is pruned while the best score is a win or a loss.
    fn search_moves<Move: Copy>(
        &mut self,
        root: &mut Root<Move>,
        (alpha, beta): (i32, i32),
        noise: i32,
        is_pruned: impl Fn(Move, usize) -> bool,
        mut score_of: impl FnMut(&mut Self, Move, usize, (i32, i32)) -> Result<i32, OutOfBudget>,
    ) -> Result<i32, OutOfBudget> {
        let is_guess = |score: i32| score.abs() <= Self::MAX_GUESS;
        let (mut best, limit) = (-WIN, Self::MAX_NOISY_GUESS);
        for index in 0..root.moves.len() {
            let (at, floor) = (root.moves[index], alpha.max(best));
            if is_guess(best) && is_pruned(at, index) {
                continue;
            }
            let error =
                if is_guess(floor) { self.random().random_range(-noise..=noise) } else { 0 };
            let score = score_of(self, at, index, (floor - error, beta))?;
            let noisy = if is_guess(score) { score + error } else { score };
            best = best.max(if is_guess(score) { noisy.clamp(-limit, limit) } else { score });
            if noisy > floor {
                root.moves[..=index].rotate_right(1);
                root.score = best;
            }
            if best >= beta {
                break;
            }
        }
        root.score = best;
        Ok(best)
    }
}
