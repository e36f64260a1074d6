//! The stones of a game, in the order played and by point.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::{Move, Player, Point, Size, small_map::map_bytes};

#[derive(Clone, Debug)]
pub(super) struct Stones {
    moves: Vec<Move>,
    index: Index,
}

#[derive(Clone, Debug)]
enum Index {
    Dense(Size, SmallVec<[Option<Player>; 16]>),
    /// The tiles that have held a stone. Clients choose the points, so the hasher is seeded.
    Sparse(Option<Size>, Box<HashMap<Point, Tile>>),
}

/// Four rows of four cells. A stone's neighbours mostly share its tile, and so its cache line.
type Tile = [Option<Player>; 16];

/// Which tile a point is in, and its place there.
fn tile_of(Point { row, col }: Point) -> (Point, usize) {
    (Point::new(row >> 2, col >> 2), (4 * (row & 3) + (col & 3)) as usize)
}

/// Each cell of a board, row by row, after these moves.
pub(super) fn picture(size: Size, moves: &[Move]) -> Vec<Option<Player>> {
    let mut cells = vec![None; size.area()];
    for stone in moves {
        if let Some(index) = size.index(stone.point) {
            cells[index] = Some(stone.player);
        }
    }
    cells
}

impl Stones {
    pub fn new(size: Option<Size>) -> Self {
        let index = match size.filter(|size| size.is_small()) {
            Some(size) => Index::Dense(size, SmallVec::from_elem(None, size.area())),
            None => Index::Sparse(size, Box::default()),
        };
        Self { moves: Vec::new(), index }
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn reserve(&mut self, count: usize) {
        self.moves.reserve_exact(count);
    }

    #[inline]
    pub fn at(&self, point: Point) -> Option<Player> {
        match &self.index {
            Index::Dense(size, cells) => cells[size.index(point)?],
            Index::Sparse(_, tiles) => {
                let (tile, place) = tile_of(point);
                tiles.get(&tile)?[place]
            }
        }
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.moves().len()
    }

    /// Adds a stone on a free point of the board.
    #[inline]
    pub fn push(&mut self, stone: Move) {
        self.moves.push(stone);
        match &mut self.index {
            Index::Dense(size, cells) => {
                if let Some(index) = size.index(stone.point) {
                    cells[index] = Some(stone.player);
                }
            }
            // Switch to an array: it is faster, and now at most half the map's size.
            &mut Index::Sparse(Some(size), ref tiles) if map_bytes(tiles) >= 2 * size.area() => {
                self.index = Index::Dense(size, picture(size, &self.moves).into());
            }
            Index::Sparse(_, tiles) => {
                let (tile, place) = tile_of(stone.point);
                tiles.entry(tile).or_default()[place] = Some(stone.player);
            }
        }
    }

    pub fn pop(&mut self) -> Option<Move> {
        let stone = self.moves.pop()?;
        match &mut self.index {
            Index::Dense(size, cells) => cells[size.index(stone.point)?] = None,
            Index::Sparse(_, tiles) => {
                let (tile, place) = tile_of(stone.point);
                tiles.get_mut(&tile)?[place] = None;
            }
        }
        Some(stone)
    }

    pub fn heap_bytes(&self) -> usize {
        let index = match &self.index {
            Index::Dense(_, cells) => cells.len(),
            Index::Sparse(_, tiles) => map_bytes(tiles),
        };
        size_of::<Move>() * self.moves.capacity() + index
    }
}
