//! One small value for each column or track of a board.

use super::Size;

const PAGE: usize = 64;

/// An array for a small board. A large one gets its pages as they are first written, so that
/// memory follows the moves.
#[derive(Clone, Debug)]
pub(super) enum Table<T> {
    Dense(Box<[T]>),
    Paged(Vec<Option<Box<[T; PAGE]>>>),
}

impl<T: Copy + Default> Table<T> {
    /// A table with the keys `0..len`, all at their default.
    pub fn new(board: Size, len: u32) -> Self {
        if board.is_small() {
            Self::Dense(vec![T::default(); len as usize].into())
        } else {
            Self::Paged(Vec::new())
        }
    }

    pub fn get(&self, key: u32) -> T {
        let key = key as usize;
        match self {
            Self::Dense(values) => values[key],
            Self::Paged(pages) => match pages.get(key / PAGE) {
                Some(Some(page)) => page[key % PAGE],
                _ => T::default(),
            },
        }
    }

    #[inline]
    pub fn entry(&mut self, key: u32) -> &mut T {
        let key = key as usize;
        match self {
            Self::Dense(values) => &mut values[key],
            Self::Paged(pages) => {
                if pages.len() <= key / PAGE {
                    pages.resize(key / PAGE + 1, None);
                }
                let page = pages[key / PAGE].get_or_insert_with(|| Box::new([T::default(); PAGE]));
                &mut page[key % PAGE]
            }
        }
    }
}
