//! What the other player can guarantee without thinking, by answering each move in its own column.
//!
//! That shares out the empty cells in advance, by the parity of their rows. Columns with an odd
//! number of empty cells are answered in one another, once. Either player may get those cells, so
//! the mover is credited with all of them.

use super::{
    bits::Bits,
    position::{Position, Score},
    shape::Shape,
};

/// A score of `target` or more that the player who has just moved can guarantee, if the argument gives one.
#[inline]
pub fn floor<S: Shape>(shape: S, position: Position<S::Bits>, target: Score) -> Option<Score> {
    let ceiling = if !position.other_threats.any() && target > 1 {
        None
    } else if !position.safe_cells(shape).any() {
        Some(-(position.left / 2))
    } else if position.left % 2 == 0 {
        with_even_cells(shape, position)
    } else {
        with_odd_cells(shape, position)
    };
    ceiling.map(|ceiling| -ceiling).filter(|&floor| floor >= target)
}

/// The other gets the upper rows. The mover gets the rest, up to the other's threats.
#[inline]
fn with_even_cells<S: Shape>(shape: S, position: Position<S::Bits>) -> Option<Score> {
    let empty = shape.cells() & !position.taken();
    let answers = empty & shape.upper_rows() & !position.playable(shape);
    let out_of_reach = shape.and_above(position.other_threats & answers);
    let (own, other) =
        (position.own | (empty & !answers & !out_of_reach), position.other | answers);
    if has_line_first(shape, own, other) {
        None
    } else if out_of_reach.any() {
        Some(-1 - cells_to_spare(shape, position.other_threats & answers) / 2)
    } else {
        Some(if shape.has_line(other) { -1 } else { 0 })
    }
}

/// The other needs a threat on a lower row. In its column the rows swap owners, and the mover
/// runs out of other moves and must play under it.
#[inline]
fn with_odd_cells<S: Shape>(shape: S, position: Position<S::Bits>) -> Option<Score> {
    let (empty, playable) = (shape.cells() & !position.taken(), position.playable(shape));
    let mut threats = position.other_threats & !shape.upper_rows() & !playable;
    while threats.any() {
        let threat = threats.lowest();
        let column = shape.column(threat.trailing_zeros() / shape.stride());
        let answers = empty & (shape.upper_rows() ^ column) & !playable;
        let out_of_reach = shape.and_above(position.other_threats & answers);
        let own = position.own | (empty & !answers & !out_of_reach);
        if !has_line_first(shape, own, position.other | answers) {
            return Some(-1 - cells_to_spare(shape, position.other_threats & answers) / 2);
        }
        threats = threats & !column;
    }
    None
}

/// Whether `own` has a line that can be finished before one of `other`'s directly under it.
#[inline]
fn has_line_first<S: Shape>(shape: S, own: S::Bits, other: S::Bits) -> bool {
    let first =
        |step| shape.line_starts(own, step) & !shape.and_above(shape.line_starts(other, step));
    first(shape.stride()).any()
        || (shape.line_starts(own, 1) | first(shape.stride() - 1) | first(shape.stride() + 1)).any()
}

/// How many cells are still empty, at least, when one of `threats` is carried out.
#[inline]
fn cells_to_spare<S: Shape>(shape: S, threats: S::Bits) -> Score {
    shape.and_above((threats << 1) & shape.cells()).count()
}
