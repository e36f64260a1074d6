//! Zugzwang: what the opponent can guarantee without search, by answering each move in its column.
//!
//! That shares out the empty cells in advance, by the parity of their rows. Columns with an odd
//! number of empty cells are answered in one another, once. Either player may get those cells, so
//! the mover is credited with all of them.

use super::{
    bits::Bits,
    geometry::Geometry,
    position::{Position, Score},
};

/// A score of `target` or more that the player who has just moved can guarantee, if the argument gives one.
#[inline]
pub fn floor<G: Geometry>(
    geometry: G,
    position: Position<G::Bits>,
    target: Score,
) -> Option<Score> {
    let ceiling = if !position.other_threats.any() && target > 1 {
        None
    } else if !position.safe_cells(geometry).any() {
        Some(-(position.left / 2))
    } else if position.left % 2 == 0 {
        with_even_cells(geometry, position)
    } else {
        with_odd_cells(geometry, position)
    };
    ceiling.map(|ceiling| -ceiling).filter(|&floor| floor >= target)
}

/// The other gets the upper rows. The mover gets the rest, up to the other's threats.
#[inline]
fn with_even_cells<G: Geometry>(geometry: G, position: Position<G::Bits>) -> Option<Score> {
    let empty = geometry.cells() & !position.taken();
    let answers = empty & geometry.upper_rows() & !position.playable(geometry);
    let out_of_reach = geometry.and_above(position.other_threats & answers);
    let (own, other) =
        (position.own | (empty & !answers & !out_of_reach), position.other | answers);
    if has_line_first(geometry, own, other) {
        None
    } else if out_of_reach.any() {
        Some(-1 - cells_to_spare(geometry, position.other_threats & answers) / 2)
    } else {
        Some(if geometry.has_line(other) { -1 } else { 0 })
    }
}

/// The other needs a threat on a lower row. In its column the rows swap owners, and the mover
/// runs out of other moves and must play under it.
#[inline]
fn with_odd_cells<G: Geometry>(geometry: G, position: Position<G::Bits>) -> Option<Score> {
    let (empty, playable) = (geometry.cells() & !position.taken(), position.playable(geometry));
    let mut threats = position.other_threats & !geometry.upper_rows() & !playable;
    while threats.any() {
        let threat = threats.lowest();
        let column = geometry.column(threat.trailing_zeros() / geometry.stride());
        let answers = empty & (geometry.upper_rows() ^ column) & !playable;
        let out_of_reach = geometry.and_above(position.other_threats & answers);
        let own = position.own | (empty & !answers & !out_of_reach);
        if !has_line_first(geometry, own, position.other | answers) {
            return Some(-1 - cells_to_spare(geometry, position.other_threats & answers) / 2);
        }
        threats = threats & !column;
    }
    None
}

/// Whether `own` has a line that can be finished before one of `other`'s directly under it.
#[inline]
fn has_line_first<G: Geometry>(geometry: G, own: G::Bits, other: G::Bits) -> bool {
    let first = |step| {
        geometry.line_starts(own, step) & !geometry.and_above(geometry.line_starts(other, step))
    };
    first(geometry.stride()).any()
        || (geometry.line_starts(own, 1)
            | first(geometry.stride() - 1)
            | first(geometry.stride() + 1))
        .any()
}

/// How many cells are still empty, at least, when one of `threats` is carried out.
#[inline]
fn cells_to_spare<G: Geometry>(geometry: G, threats: G::Bits) -> Score {
    geometry.and_above((threats << 1) & geometry.cells()).count()
}
