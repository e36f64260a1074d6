//! The stones of a game, in the order played and by point.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::{Move, Point, Size};

/// A stone's place in the order of play, from 0.
pub(super) type Ply = u32;

#[derive(Clone, Debug)]
pub(super) struct Stones {
    moves: Vec<Move>,
    index: Index,
}

#[derive(Clone, Debug)]
enum Index {
    /// Each cell holds its stone's ply, or `VACANT`.
    Dense(Size, Box<[u16]>),
    /// Plies hashed by their point. Clients choose the points, so the hasher is seeded.
    Sparse(Box<(HashTable<Ply>, RandomState)>),
}

const VACANT: u16 = u16::MAX;

impl Stones {
    pub fn new(size: Option<Size>) -> Self {
        let index = match size.filter(|size| size.is_small()) {
            Some(size) => Index::Dense(size, vec![VACANT; size.area()].into()),
            None => Index::Sparse(Box::default()),
        };
        Self { moves: Vec::new(), index }
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn capacity(&self) -> usize {
        self.moves.capacity()
    }

    pub fn get(&self, ply: Ply) -> Move {
        self.moves[ply as usize]
    }

    #[inline]
    pub fn ply_at(&self, point: Point) -> Option<Ply> {
        match &self.index {
            Index::Dense(size, cells) => {
                Some(cells[size.index(point)?]).filter(|&ply| ply != VACANT).map(Ply::from)
            }
            Index::Sparse(sparse) => {
                let (plies, hasher) = &**sparse;
                plies.find(hasher.hash_one(point), |&ply| self.get(ply).point == point).copied()
            }
        }
    }

    /// Adds a stone on a free point of the board.
    pub fn push(&mut self, stone: Move) {
        let ply = self.moves.len();
        self.moves.push(stone);
        match &mut self.index {
            Index::Dense(size, cells) => {
                if let Some(index) = size.index(stone.point) {
                    cells[index] = ply as u16;
                }
            }
            Index::Sparse(sparse) => {
                let (plies, hasher) = &mut **sparse;
                let hash = |&ply: &Ply| hasher.hash_one(self.moves[ply as usize].point);
                plies.insert_unique(hasher.hash_one(stone.point), ply as Ply, hash);
            }
        }
    }

    pub fn pop(&mut self) -> Option<Move> {
        let stone = self.moves.pop()?;
        match &mut self.index {
            Index::Dense(size, cells) => cells[size.index(stone.point)?] = VACANT,
            Index::Sparse(sparse) => {
                let (plies, hasher) = &mut **sparse;
                let is_popped = |&ply: &Ply| ply as usize == self.moves.len();
                plies.find_entry(hasher.hash_one(stone.point), is_popped).ok()?.remove();
            }
        }
        Some(stone)
    }
}
