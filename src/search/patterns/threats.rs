//! What a field says of threats, and of the ways to meet them. All of it is exact: proofs rest on it.

use smallvec::SmallVec;

use super::{
    crossing::Threat,
    field::Field,
    shapes::{EDGE, Shape, free, seen_by},
};
use crate::engine::{Allowance, Player, forbidden_within};

/// How many positions the referee may look at to judge one of Black's moves in Renju.
const ALLOWANCE: u32 = 128;

pub type Cells = SmallVec<[usize; 8]>;

impl Field {
    /// Whether the point is surely allowed. One that is slow to judge is neither this nor forbidden.
    #[inline]
    pub fn is_allowed(&self, player: Player, cell: usize) -> bool {
        !self.is_suspect(player, cell) || self.ask_referee(cell) == Some(false)
    }

    #[inline]
    pub fn is_forbidden(&self, player: Player, cell: usize) -> bool {
        self.is_suspect(player, cell) && self.ask_referee(cell) == Some(true)
    }

    /// Whether it takes the referee to say if the point is forbidden. Then stones far away can matter.
    #[inline]
    pub fn is_suspect(&self, player: Player, cell: usize) -> bool {
        self.shapes.win.restricts(player) && self.crossing(player, cell).is_suspect()
    }

    #[cold]
    fn ask_referee(&self, cell: usize) -> Option<bool> {
        let content = |point| self.size.index(point).map_or(EDGE, |cell| self.lines.content(cell));
        let cells = |point| seen_by(Player::FIRST, content(point));
        let verdict =
            forbidden_within(&cells, self.size.point(cell), &mut Allowance::new(ALLOWANCE));
        verdict.ok().map(|why| why.is_some())
    }

    /// A point at which the player wins at once.
    #[inline]
    pub fn five(&self, player: Player) -> Option<usize> {
        self.has(player, Threat::Five).then(|| self.cells_with(player, Threat::Five).next())?
    }

    /// A point at which the player makes a four that cannot be stopped.
    #[inline]
    pub fn open_four(&self, player: Player) -> Option<usize> {
        self.has(player, Threat::OpenFour).then_some(())?;
        self.cells_with(player, Threat::OpenFour).find(|&cell| self.is_allowed(player, cell))
    }

    /// The moves that stop the other player from winning at `five`: that point, and under Caro the
    /// end of a line whose other end is blocked.
    #[inline]
    pub fn blocks(&self, five: usize) -> Cells {
        let mut blocks = Cells::from_slice(&[five]);
        if self.shapes.win.can_be_blocked() {
            let owner = self.mover().opponent();
            let axis = (0..4).find(|&axis| self.shape(owner, five, axis) == Shape::Five);
            blocks.extend(axis.into_iter().flat_map(|axis| self.last_end(five, axis)));
        }
        blocks
    }

    fn last_end(&self, five: usize, axis: usize) -> Option<usize> {
        let (mover, neighbours) = (self.mover(), self.neighbours(five, axis));
        let is_end = |&offset: &i64| neighbours.at(offset) != mover.opponent().number();
        let end = |way: i64| (1..=self.shapes.reach).map(|count| way * count).find(is_end);
        let ends = [end(-1)?, end(1)?];
        let with = |content| ends.into_iter().find(|&end| neighbours.at(end) == content);
        with(mover.number()).and(with(0)).map(|end| self.along(five, axis, end))
    }

    /// The cells at which an opposing stone would keep `owner` from making an open four at `cell`.
    pub fn spoilers(&self, owner: Player, cell: usize) -> Cells {
        let shapes = [0, 1, 2, 3].map(|axis| self.shape(owner, cell, axis));
        let weight = |shape| usize::from(shape >= Shape::Four) + usize::from(shape > Shape::Four);
        let total: usize = shapes.into_iter().map(weight).sum();
        let mut spoilers = Cells::from_slice(&[cell]);
        for axis in (0..4).filter(|&axis| shapes[axis] >= Shape::Four) {
            let (neighbours, elsewhere) =
                (self.neighbours(cell, axis), total - weight(shapes[axis]));
            let spoils = |&offset: &i64| {
                let shape = self.shapes.shape(neighbours.with(offset, owner.opponent()), owner);
                elsewhere + weight(shape) < 2
            };
            let offsets = free(neighbours, self.shapes.reach).filter(spoils);
            spoilers.extend(offsets.map(|offset| self.along(cell, axis, offset)));
        }
        spoilers
    }

    /// The only moves, apart from fours, that can stop every open four that the other player has
    /// ready. There is no such list if none is ready that is allowed wherever the mover plays.
    pub fn defences(&self) -> Option<Cells> {
        let other = self.mover().opponent();
        self.has(other, Threat::OpenFour).then_some(())?;
        let fours =
            self.cells_with(other, Threat::OpenFour).filter(|&cell| !self.is_suspect(other, cell));
        fours.map(|cell| self.spoilers(other, cell)).reduce(|mut common, spoilers| {
            common.retain(|cell| spoilers.contains(cell));
            common
        })
    }

    /// The free cells that are on a line with this one, and near enough to matter to it.
    #[inline]
    pub fn around(&self, cell: usize) -> impl Iterator<Item = usize> {
        (0..4).flat_map(move |axis| {
            let offsets = self.lines.window(cell, axis).free(self.shapes.reach);
            offsets.map(move |offset| self.along(cell, axis, offset))
        })
    }
}
