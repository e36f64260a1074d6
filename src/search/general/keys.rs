//! A position's key, shared with its rotations and reflections.

use crate::{
    engine::{Game, Player, Point, Size},
    search::zobrist::Zobrist,
};

pub struct Keys {
    zobrist: Zobrist,
    /// For each symmetry, where each cell goes.
    images: Vec<Vec<usize>>,
    /// For each symmetry, the key of the position's image.
    sums: Vec<u128>,
}

impl Keys {
    pub fn new(size: Size, gravity: bool, zobrist: Zobrist) -> Self {
        let symmetries = match (size.area(), gravity) {
            // On a large board, a search hardly ever reaches two symmetric positions.
            (65.., _) => 1,
            (_, true) => 2,
            _ if size.rows() == size.cols() => 8,
            _ => 4,
        };
        let image = |symmetry: u8, Point { row, col }| {
            let col = if symmetry & 1 == 0 { col } else { size.cols() as i64 - 1 - col };
            let row = if symmetry & 2 == 0 { row } else { size.rows() as i64 - 1 - row };
            size.index(if symmetry & 4 == 0 { Point::new(row, col) } else { Point::new(col, row) })
        };
        Self {
            images: (0..symmetries)
                .map(|symmetry| size.points().filter_map(|point| image(symmetry, point)).collect())
                .collect(),
            sums: vec![zobrist.empty(); symmetries.into()],
            zobrist,
        }
    }

    /// Adds a stone, or removes it again.
    pub fn toggle(&mut self, cell: usize, player: Player) {
        for (sum, image) in self.sums.iter_mut().zip(&self.images) {
            *sum ^= self.zobrist.stone(image[cell], player);
        }
    }

    /// The canonical key, and the symmetry that maps this position to the canonical one.
    pub fn current(&self, game: &Game) -> (u128, usize) {
        let (key, symmetry) = self.sums.iter().copied().zip(0..).min().unwrap_or_default();
        (key ^ self.zobrist.of_passes(game), symmetry)
    }

    pub fn image(&self, symmetry: usize, cell: usize) -> usize {
        self.images[symmetry][cell]
    }
}
