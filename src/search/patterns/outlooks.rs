//! What each player would make on each cell, with a log of the changes that lets them be taken back.

use std::ops::Range;

use strum::VariantArray;

use super::{
    crossing::{Crossing, CrossingTable, Pairs, Threat},
    field::PLAYERS,
};
use crate::engine::{Player, Win};

/// The shapes that each player would make on a cell. A taken cell has none.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    pairs: Pairs,
    pub crossings: [Crossing; 2],
}

#[derive(Clone, Copy)]
pub struct CellChange {
    cell: u32,
    pub new: [Crossing; 2],
    pub old: Outlook,
}

pub struct Outlooks {
    tables: [CrossingTable; 2],
    cells: Vec<Outlook>,
    /// By player, each cell's threat as a byte, so that eight are scanned at once.
    ranks: [Vec<[u8; 8]>; 2],
    changes: Vec<CellChange>,
}

impl Outlooks {
    /// So many cells, with no shapes yet.
    pub fn new(area: usize, win: Win) -> Self {
        Self {
            tables: PLAYERS.map(|player| CrossingTable::new(win.restricts(player))),
            cells: vec![Outlook::default(); area],
            ranks: PLAYERS.map(|_| vec![[0; 8]; area.div_ceil(8)]),
            changes: Vec::with_capacity(4 * area),
        }
    }

    #[inline]
    pub fn pairs(&self, cell: usize) -> Pairs {
        self.cells[cell].pairs
    }

    #[inline]
    pub fn crossings(&self, cell: usize) -> [Crossing; 2] {
        self.cells[cell].crossings
    }

    /// A byte for each cell of a group of eight, with one bit set if the player has at least this threat there.
    #[inline]
    pub fn marks(&self, player: Player, group: usize, least: Threat) -> u64 {
        const ONES: u64 = u64::MAX / 255;
        let ranks = u64::from_le_bytes(self.ranks[player.index()][group]);
        // The sum carries into a byte's top bit when that byte is at least `least`.
        (ranks + (128 - least as u64) * ONES) & (128 * ONES)
    }

    /// Each player's strongest threat in these groups of cells.
    #[inline]
    pub fn strongest(&self, groups: Range<usize>) -> [Threat; 2] {
        let strongest = |ranks: &Vec<[u8; 8]>| {
            let ranks = ranks[groups.clone()].as_flattened();
            Threat::VARIANTS[usize::from(ranks.iter().copied().fold(0, u8::max))]
        };
        [strongest(&self.ranks[0]), strongest(&self.ranks[1])]
    }

    #[inline]
    pub fn changes(&self) -> &[CellChange] {
        &self.changes
    }

    /// Flips these bits in the shapes of these cells.
    #[inline(always)]
    pub fn reshape(&mut self, flips: impl Iterator<Item = (usize, Pairs)>) {
        let (tables, cells) = (self.tables, &mut self.cells[..]);
        let [first, second] =
            self.ranks.each_mut().map(|ranks| &mut ranks.as_flattened_mut()[..cells.len()]);
        for (cell, flip) in flips {
            let (old, pairs) = (cells[cell], cells[cell].pairs ^ flip);
            let new = [tables[0].get(pairs, Player::FIRST), tables[1].get(pairs, Player::SECOND)];
            cells[cell] = Outlook { pairs, crossings: new };
            (first[cell], second[cell]) = (new[0].rank(), new[1].rank());
            self.changes.push(CellChange { cell: cell as u32, new, old });
        }
    }

    /// Takes back all but so many changes.
    #[inline]
    pub fn rewind(&mut self, kept: usize) {
        let cells = &mut self.cells[..];
        let [first, second] =
            self.ranks.each_mut().map(|ranks| &mut ranks.as_flattened_mut()[..cells.len()]);
        for &CellChange { cell, old, .. } in &self.changes[kept..] {
            cells[cell as usize] = old;
            [first[cell as usize], second[cell as usize]] = old.crossings.map(Crossing::rank);
        }
        self.changes.truncate(kept);
    }
}
