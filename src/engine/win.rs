//! The one definition of a winning line.

use super::{
    Player,
    geometry::{Axis, Line, Point},
};

/// Which runs count as a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Win {
    /// A run of k or more.
    AtLeast,
    /// A run of exactly k. A longer one is legal and does not win.
    Exact,
    /// Five or more for White. Exactly five for Black, who loses by a [`Forbidden`](super::Forbidden) move.
    Renju,
    /// A run of exactly k, unless opposing stones block both its ends. The edge does not block.
    Caro,
    /// A run of k or more, unless opposing stones block both its ends.
    CaroOverline,
}

impl Win {
    /// Whether a whole run is a line. `cells` are as its owner sees them.
    pub(crate) fn accepts(self, k: u64, run: Run, cells: &impl Fn(Point) -> Cell) -> bool {
        let Run { player, axis, line } = run;
        let blocks = |end: Point, way| cells(end.step(axis, way)) == Cell::Opposing;
        let is_blocked = || blocks(line.from, -1) && blocks(line.to, 1);
        match self {
            Self::AtLeast => line.length() >= k,
            Self::Renju if player != Player::FIRST => line.length() >= k,
            Self::Exact | Self::Renju => line.length() == k,
            Self::Caro => line.length() == k && !is_blocked(),
            Self::CaroOverline => line.length() >= k && !is_blocked(),
        }
    }

    /// Whether opposing stones at both ends spoil a run.
    pub(crate) fn can_be_blocked(self) -> bool {
        matches!(self, Self::Caro | Self::CaroOverline)
    }

    /// Whether a run of more than k can be a line of this player's.
    #[cfg_attr(not(feature = "search"), expect(dead_code))]
    pub(crate) fn allows_overline(self, player: Player) -> bool {
        !matches!(self, Self::Exact | Self::Caro) && !self.restricts(player)
    }

    /// Whether this player can lose by a forbidden move.
    pub(crate) fn restricts(self, player: Player) -> bool {
        self == Self::Renju && player == Player::FIRST
    }
}

/// A whole run of one player's stones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub player: Player,
    pub axis: Axis,
    pub line: Line,
}

/// A cell as one player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Own,
    Opposing,
    Empty,
    OffBoard,
}

impl Cell {
    /// How `viewer` sees a cell on the board that holds `mark`.
    pub fn seen_by<Mark: PartialEq>(viewer: Mark, mark: Option<Mark>) -> Self {
        match mark {
            Some(mark) if mark == viewer => Self::Own,
            Some(_) => Self::Opposing,
            None => Self::Empty,
        }
    }
}

/// How many own cells follow `point` in an unbroken run, going `direction` (1 or -1), up to `most`.
pub(super) fn own_beyond(
    cells: &impl Fn(Point) -> Cell,
    point: Point,
    axis: Axis,
    direction: i64,
    most: usize,
) -> i64 {
    let is_own = |&count: &i64| cells(point.step(axis, count * direction)) == Cell::Own;
    (1..).take(most).take_while(is_own).count() as i64
}

/// The lines through `player`'s mark at `point`, found by walking out from it.
pub(crate) fn lines_through(
    cells: &impl Fn(Point) -> Cell,
    point: Point,
    player: Player,
    k: u64,
    win: Win,
) -> Vec<Line> {
    Line::listed(Axis::ALL.into_iter().filter_map(|axis| {
        let end = |way| point.step(axis, way * own_beyond(cells, point, axis, way, usize::MAX));
        let line = Line { from: end(-1), to: end(1) };
        win.accepts(k, Run { player, axis, line }, cells).then_some(line)
    }))
}
