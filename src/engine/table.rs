//! One small value for each column or track of a board.

use super::Size;

/// An array for a small board. For a large one a map, so that memory follows the moves.
#[derive(Clone, Debug)]
pub(super) enum Table<T> {
    Dense(Box<[T]>),
    Sparse(Box<foldhash::HashMap<u32, T>>),
}

impl<T: Copy + Default> Table<T> {
    /// A table with the keys `0..len`, all at their default.
    pub fn new(board: Size, len: u32) -> Self {
        if board.is_small() {
            Self::Dense(vec![T::default(); len as usize].into())
        } else {
            Self::Sparse(Box::default())
        }
    }

    pub fn get(&self, key: u32) -> T {
        match self {
            Self::Dense(values) => values[key as usize],
            Self::Sparse(values) => values.get(&key).copied().unwrap_or_default(),
        }
    }

    pub fn entry(&mut self, key: u32) -> &mut T {
        match self {
            Self::Dense(values) => &mut values[key as usize],
            Self::Sparse(values) => values.entry(key).or_default(),
        }
    }
}
