//! Whether two moves give the same position, turned or mirrored.

use crate::engine::{Move, Point};

/// Whether a rotation or reflection maps the stones onto stones of the same colours, and one point
/// onto the other. It may be about any point or axis, and the board's edges do not count.
pub fn are_symmetrical(stones: &[Move], one: Point, other: Point) -> bool {
    // Any such map keeps the stones' centroid, so points are measured from there, scaled to stay whole.
    let count = stones.len() as i64;
    let (rows, cols) = stones
        .iter()
        .fold((0, 0), |(rows, cols), stone| (rows + stone.point.row, cols + stone.point.col));
    let offset = |point: Point| (count * point.row - rows, count * point.col - cols);
    (0..8).any(|symmetry| {
        let image = |point| {
            let (row, col) = offset(point);
            let row = if symmetry & 1 == 0 { row } else { -row };
            let col = if symmetry & 2 == 0 { col } else { -col };
            if symmetry & 4 == 0 { (row, col) } else { (col, row) }
        };
        let has_twin = |stone: &Move| {
            stones
                .iter()
                .any(|twin| twin.player == stone.player && offset(twin.point) == image(stone.point))
        };
        image(one) == offset(other) && stones.iter().all(has_twin)
    })
}
