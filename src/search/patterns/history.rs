//! The history heuristic: a move that has refuted others in this search is tried sooner elsewhere.

use super::{alpha_beta::PLY, moves::Candidate, network::UNIT};
use crate::engine::Player;

/// A record stays within this on either side of zero.
const FULL: i32 = 1024;
/// What a full record adds to a move's appeal.
const FULL_APPEAL: i32 = 2 * UNIT;
/// The part of the way to a full record that a cutoff goes: a base, and more for each ply of depth.
const BONUS: (i32, i32) = (45, 30);

/// By cell and player.
pub struct History(Vec<[i16; 2]>);

impl History {
    pub fn new(area: usize) -> Self {
        Self(vec![[0; 2]; area])
    }

    /// The last of the moves that were tried gave a cutoff, and the others did not.
    #[inline]
    pub fn note_cutoff(&mut self, player: Player, tried: &[usize], depth: i32) {
        let bonus = (BONUS.0 + BONUS.1 * depth.max(0) / PLY).min(FULL / 2);
        for (age, &cell) in tried.iter().rev().enumerate() {
            let change = if age == 0 { bonus } else { -bonus * 3 / 2 };
            let record = &mut self.0[cell][player.index()];
            *record += (change - i32::from(*record) * change.abs() / FULL) as i16;
        }
    }

    #[inline]
    pub fn adjust(&self, player: Player, moves: &mut [Candidate]) {
        for at in moves {
            let record = i32::from(self.0[at.cell()][player.index()]);
            *at = Candidate::new(at.cell(), at.appeal() + record * FULL_APPEAL / FULL);
        }
    }
}
