//! Negamax with null windows, over the moves that do not lose at once.

use super::{
    bits::Bits,
    geometry::Geometry,
    parity,
    position::{Position, Score},
    table::{Bound, SolverTable},
};
use crate::search::budget::{Budget, OutOfBudget};

/// With so few cells left, searching again is cheaper than a read from the table.
const TABLE_FLOOR: i32 = 7;
/// With this many left, it pays to look up every reply before searching any.
const LOOKAHEAD_FLOOR: i32 = 12;
/// Mirror images share a key only this early in a game. Later they seldom both occur.
const MIRROR_PLIES: i32 = 12;

pub struct Solver<'a, G: Geometry> {
    pub geometry: G,
    pub table: SolverTable<'a, G::Bits>,
    pub budget: &'a mut Budget,
}

impl<G: Geometry> Solver<'_, G> {
    /// A lower bound on the score if that is `target` or more, and otherwise an upper bound.
    /// The mover must not be able to win at once.
    pub fn probe(
        &mut self,
        position: Position<G::Bits>,
        target: Score,
    ) -> Result<Score, OutOfBudget> {
        let (geometry, left) = (self.geometry, position.left);
        self.budget.nodes += 1;
        let safe = position.safe_cells(geometry);
        if !safe.any() {
            return Ok(-(left / 2));
        }
        let (least, most) = (-((left - 2).max(0) / 2), (left - 1) / 2);
        if least >= target {
            return Ok(least);
        }
        if most < target {
            return Ok(most);
        }
        if !safe.has_several() {
            self.prefetch_after(position, safe);
            let next = position.after(geometry, safe);
            return Ok(match parity::floor(geometry, next, target) {
                Some(floor) => floor,
                None => -self.probe(next, 1 - target)?,
            });
        }
        // Keeps the move list small for all but very wide boards.
        if geometry.cols() <= 8 {
            self.branch::<8>(position, safe, target)
        } else {
            self.branch::<64>(position, safe, target)
        }
    }

    fn branch<const WIDTH: usize>(
        &mut self,
        position: Position<G::Bits>,
        safe: G::Bits,
        target: Score,
    ) -> Result<Score, OutOfBudget> {
        let (geometry, left) = (self.geometry, position.left);
        let key = self.key(position);
        self.prefetch_after(position, safe);
        let known = if left > TABLE_FLOOR { self.table.get(key) } else { None };
        if let Some(known) =
            known.filter(|known| known.col().is_some() == (known.score() >= target))
        {
            return Ok(known.score());
        }
        let nodes_before = self.budget.nodes;
        if self.budget.is_spent() {
            return Err(OutOfBudget);
        }

        // A rank packs a move's merit in the high bits, and its column's place in the low ones.
        let (mut ranks, mut threats, mut count) = ([0; WIDTH], [G::Bits::ZERO; WIDTH], 0);
        for place in 0..geometry.cols() {
            let col = geometry.central_column(place);
            let cell = safe & geometry.column(col);
            if !cell.any() {
                continue;
            }
            let next = position.after(geometry, cell);
            if let Some(floor) = parity::floor(geometry, next, target) {
                return Ok(floor);
            }
            let bonus = if known.and_then(Bound::col) == Some(col) { 1000 } else { 0 };
            let rank = (merit(geometry, position, next, place) + bonus) << 6 | (63 - place as i32);
            threats[place as usize % WIDTH] = next.other_threats;
            let mut at = count;
            while at > 0 && ranks[at - 1] < rank {
                ranks[at] = ranks[at - 1];
                at -= 1;
            }
            ranks[at] = rank;
            count += 1;
        }
        let after = |rank: &i32| {
            let place = 63 - (rank & 63) as u32;
            let col = geometry.central_column(place);
            let other = position.own | (safe & geometry.column(col));
            (
                col,
                Position {
                    own: position.other,
                    other,
                    other_threats: threats[place as usize % WIDTH],
                    left: left - 1,
                },
            )
        };
        if left > LOOKAHEAD_FLOOR {
            // With no branch between these reads, their cache misses overlap.
            let floors =
                ranks[..count].iter().map(|rank| self.table.ceiling(self.key(after(rank).1)));
            if let Some(floor) =
                floors.min().map(|ceiling| -ceiling).filter(|&floor| floor >= target)
            {
                return Ok(floor);
            }
        }

        let (mut best, mut proof) = (Score::MIN, None);
        for (col, next) in ranks[..count].iter().map(after) {
            best = best.max(-self.probe(next, 1 - target)?);
            if best >= target {
                proof = Some(col);
                break;
            }
        }
        if left > TABLE_FLOOR {
            self.table.put(key, Bound::new(best, proof, self.budget.nodes - nodes_before));
        }
        Ok(best)
    }

    /// Most of a solve is spent waiting for the table, so the entries after these moves are sent for early.
    #[inline]
    fn prefetch_after(&self, position: Position<G::Bits>, mut cells: G::Bits) {
        let Position { own, other, left, .. } = position;
        while left - 1 > TABLE_FLOOR && cells.any() {
            let cell = cells.lowest();
            let next = Position { own: other, other: own | cell, left: left - 1, ..position };
            self.table.prefetch(self.key(next));
            cells = cells ^ cell;
        }
    }

    /// A mirror image shares its key. The move kept with it is only a hint, so it may be the wrong way round.
    #[inline]
    fn key(&self, position: Position<G::Bits>) -> G::Bits {
        let geometry = self.geometry;
        let plies = (geometry.rows() * geometry.cols()) as i32 - position.left;
        if plies <= MIRROR_PLIES { position.shared_key(geometry) } else { position.key(geometry) }
    }
}

/// How promising the move from `position` to `next` looks.
#[inline]
pub fn merit<G: Geometry>(
    geometry: G,
    position: Position<G::Bits>,
    next: Position<G::Bits>,
    place: u32,
) -> i32 {
    // A threat right above one of the other's is never carried out.
    let threats = next.other_threats & !(position.other_threats << 1);
    // When the board fills up move for move, these rows fall to the mover.
    let own_rows =
        if position.left % 2 == 0 { !geometry.upper_rows() } else { geometry.upper_rows() };
    let cell = next.other ^ position.own;
    let row = (cell.trailing_zeros() % geometry.stride()) as i32;
    let mut merit = 4 * i32::from((cell & own_rows).any())
        - 6 * place.div_ceil(2) as i32
        - (2 * row + 1 - geometry.rows() as i32).abs();
    if threats.any() {
        merit += 16 * threats.count()
            + 4 * (threats & own_rows & !next.playable(geometry)).count()
            + 20 * i32::from((threats & (threats >> 1)).any());
    }
    merit
}
