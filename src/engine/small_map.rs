//! One small value for each column or track of a board.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::Size;

/// An array for a small board. A large one keeps only what is written, so that memory follows the moves.
#[derive(Clone, Debug)]
pub(super) enum SmallMap<T> {
    /// Tic-tac-toe's tracks and Connect Four's columns fit in place, which spares a cache miss.
    Dense(SmallVec<[T; 8]>),
    Sparse(Box<HashMap<u32, T>>),
}

impl<T: Copy + Default> SmallMap<T> {
    /// A table with the keys `0..len`, all at their default.
    pub fn new(board: Size, len: u32) -> Self {
        if board.is_small() {
            Self::Dense(SmallVec::from_elem(T::default(), len as usize))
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

    #[inline]
    pub fn entry(&mut self, key: u32) -> &mut T {
        match self {
            Self::Dense(values) => &mut values[key as usize],
            Self::Sparse(values) => values.entry(key).or_default(),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Dense(values) => usize::from(values.spilled()) * size_of_val(&**values),
            Self::Sparse(values) => map_bytes(values),
        }
    }
}

/// About what a map takes: it is at most 7/8 full, and has a control byte for each entry.
pub(super) fn map_bytes<Key, Value>(map: &HashMap<Key, Value>) -> usize {
    size_of_val(map) + map.capacity() * (size_of::<(Key, Value)>() + 1) * 8 / 7
}
