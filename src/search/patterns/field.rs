//! A board that knows, for each free cell and player, what a stone there would threaten.

use std::ops::Range;

use super::{
    crossing::{Crossing, CrossingTable, Pairs, Threat},
    lines::{Lines, bits},
    shapes::{Neighbours, Shape, ShapeTable},
};
use crate::{
    engine::{Game, Player, Size},
    search::{tactics, zobrist::Zobrist},
};

pub const PLAYERS: [Player; 2] = [Player::FIRST, Player::SECOND];

/// Cells are numbered row by row.
pub struct Field {
    pub size: Size,
    pub shapes: ShapeTable,
    pub lines: Lines,
    pub zobrist: Zobrist,
    crossings: [CrossingTable; 2],
    steps: [isize; 4],
    cells: Vec<Outlook>,
    /// By player, each cell's threat as a byte, so that eight are scanned at once.
    ranks: [Vec<[u8; 8]>; 2],
    now: Frame,
    earlier: Vec<Frame>,
    changes: Vec<CellChange>,
}

/// The shapes that each player would make on a cell. A taken cell has none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outlook {
    pairs: Pairs,
    pub crossings: [Crossing; 2],
}

#[derive(Clone, Copy)]
pub struct CellChange {
    cell: u32,
    pub old: Outlook,
    pub new: [Crossing; 2],
}

/// For each threat from `Build` up, at how many cells a player has at least that.
type Counts = [u16; 8];

/// What a cell of each rank adds to [`Counts`].
const COUNTED: [Counts; 16] = {
    let (mut counted, mut rank) = ([[0; 8]; 16], Threat::Build as usize);
    while rank <= Threat::Five as usize {
        counted[rank] = counted[rank - 1];
        counted[rank][rank - Threat::Build as usize] = 1;
        rank += 1;
    }
    counted
};

/// What a move changes, besides cells.
#[derive(Clone)]
struct Frame {
    key: u128,
    mover: Player,
    game_ply: usize,
    /// The last move and the one before it, unless they were passes.
    recent: [Option<u16>; 2],
    counts: [Counts; 2],
    /// The groups of eight cells outside which no stone is near.
    span: Range<usize>,
    /// How many changes led here.
    changes: usize,
}

impl Field {
    pub fn new(game: &Game, size: Size, shapes: ShapeTable, zobrist: Zobrist) -> Self {
        let cols = size.cols() as isize;
        let cell_of = |back| size.index(game.moves().iter().rev().nth(back)?.point);
        let mut field = Self {
            size,
            shapes,
            lines: Lines::new(size),
            crossings: PLAYERS.map(|player| CrossingTable::new(shapes.win.restricts(player))),
            steps: [1, cols, cols + 1, cols - 1],
            cells: vec![Outlook::default(); size.area()],
            ranks: PLAYERS.map(|_| vec![[0; 8]; size.area().div_ceil(8)]),
            now: Frame {
                key: zobrist.of(game, size),
                mover: tactics::mover(game),
                game_ply: game.ply(),
                recent: [0, 1].map(|back| cell_of(back).map(|cell| cell as u16)),
                counts: [[0; _]; 2],
                span: 0..0,
                changes: 0,
            },
            zobrist,
            earlier: Vec::new(),
            changes: Vec::new(),
        };
        for (cell, stone) in game.moves().iter().filter_map(|at| size.index(at.point).zip(Some(at)))
        {
            (0..4).for_each(|axis| _ = field.lines.toggle(cell, axis, stone.player));
            field.widen_span(cell);
        }
        for cell in 0..size.area() {
            if field.is_free(cell) {
                let with_axis = |pairs: Pairs, axis| {
                    pairs.with(axis, shapes.pair(field.neighbours(cell, axis)))
                };
                let pairs = (0..4).fold(Pairs::default(), with_axis);
                field.change(cell, field.outlook_of(pairs));
            }
        }
        field.take_in_changes();
        field
    }

    #[inline]
    pub fn key(&self) -> u128 {
        self.now.key
    }

    /// The key once the mover has played here.
    #[inline]
    pub fn key_after(&self, cell: usize) -> u128 {
        self.key() ^ self.zobrist.stone(cell, self.mover())
    }

    #[inline]
    pub fn mover(&self) -> Player {
        self.now.mover
    }

    /// The plies since the start of the game, null moves included.
    #[inline]
    pub fn game_ply(&self) -> usize {
        self.now.game_ply
    }

    /// The moves made since the field was set up.
    #[inline]
    pub fn ply(&self) -> usize {
        self.earlier.len()
    }

    #[inline]
    pub fn recent(&self) -> [Option<usize>; 2] {
        self.now.recent.map(|cell| cell.map(usize::from))
    }

    #[inline]
    pub fn is_free(&self, cell: usize) -> bool {
        cell < self.cells.len() && self.lines.content(cell) == 0
    }

    #[inline]
    pub fn crossing(&self, player: Player, cell: usize) -> Crossing {
        self.cells[cell].crossings[player.index()]
    }

    #[inline]
    pub fn threat(&self, player: Player, cell: usize) -> Threat {
        self.crossing(player, cell).threat()
    }

    #[inline]
    pub fn shape(&self, player: Player, cell: usize, axis: usize) -> Shape {
        self.cells[cell].pairs.on(axis).of(player).unwrap_or(Shape::Weak)
    }

    #[inline]
    pub fn neighbours(&self, cell: usize, axis: usize) -> Neighbours {
        self.lines.window(cell, axis).around(0)
    }

    /// The cell at an offset along an axis, which must be on the board.
    #[inline]
    pub fn along(&self, cell: usize, axis: usize, offset: i64) -> usize {
        cell.wrapping_add_signed(self.steps[axis] * offset as isize)
    }

    /// At how many cells the player has a threat of at least this kind, which is `Build` or more.
    #[inline]
    pub fn count(&self, player: Player, least: Threat) -> u16 {
        self.now.counts[player.index()][least as usize - Threat::Build as usize]
    }

    #[inline]
    pub fn has(&self, player: Player, least: Threat) -> bool {
        self.count(player, least) > 0
    }

    /// The cells at which the player has a threat of at least this kind, which is not `None`.
    #[inline]
    pub fn cells_with(&self, player: Player, least: Threat) -> impl Iterator<Item = usize> {
        self.scan(least, move |group| u64::from_le_bytes(self.ranks[player.index()][group]))
    }

    /// The cells at which either player has any threat.
    #[inline]
    pub fn lively_cells(&self) -> impl Iterator<Item = usize> {
        let ranks = |side: usize, group: usize| u64::from_le_bytes(self.ranks[side][group]);
        self.scan(Threat::Link, move |group| ranks(0, group) | ranks(1, group))
    }

    #[inline]
    fn scan(&self, least: Threat, ranks: impl Fn(usize) -> u64) -> impl Iterator<Item = usize> {
        const ONES: u64 = u64::MAX / 255;
        // The sum carries into a byte's top bit when that byte is at least `least`.
        let found = move |group| (ranks(group) + (128 - least as u64) * ONES) & (128 * ONES);
        self.now
            .span
            .clone()
            .flat_map(move |group| bits(found(group)).map(move |bit| 8 * group + bit / 8))
    }

    /// The changes to cells that the move at this ply made. Those at 0 set the field up.
    #[inline]
    pub fn changes_at(&self, ply: usize) -> &[CellChange] {
        let end = |ply| self.earlier.get(ply).unwrap_or(&self.now).changes;
        &self.changes[ply.checked_sub(1).map_or(0, end)..end(ply)]
    }

    pub fn play(&mut self, cell: usize) {
        let mover = self.mover();
        self.begin_turn(Some(cell as u16));
        self.now.key ^= self.zobrist.stone(cell, mover);
        self.widen_span(cell);
        self.change(cell, Outlook::default());
        for axis in 0..4 {
            let window = self.lines.toggle(cell, axis, mover);
            for offset in window.free(self.shapes.reach) {
                let (near, pair) =
                    (self.along(cell, axis, offset), self.shapes.pair(window.around(offset)));
                let old = self.cells[near].pairs;
                let new = old.with(axis, pair);
                if new != old {
                    self.change(near, self.outlook_of(new));
                }
            }
        }
        self.take_in_changes();
    }

    /// A null move, to see what the other player threatens.
    pub fn pass(&mut self) {
        self.begin_turn(None);
        self.now.key ^= self.zobrist.pass();
    }

    /// Takes back a move or a pass.
    pub fn undo(&mut self) {
        let Some(before) = self.earlier.pop() else { return };
        let undone = std::mem::replace(&mut self.now, before);
        if let Some(cell) = undone.recent[0] {
            (0..4).for_each(|axis| _ = self.lines.toggle(cell.into(), axis, self.now.mover));
        }
        for index in self.now.changes..undone.changes {
            let CellChange { cell, old, .. } = self.changes[index];
            self.set(cell as usize, old);
        }
        self.changes.truncate(self.now.changes);
    }

    #[inline]
    fn begin_turn(&mut self, cell: Option<u16>) {
        self.earlier.push(self.now.clone());
        self.now.mover = self.now.mover.opponent();
        self.now.game_ply += 1;
        self.now.recent = [cell, self.now.recent[0]];
    }

    #[inline]
    fn widen_span(&mut self, cell: usize) {
        let reach = (self.shapes.k as usize - 1) * (self.size.cols() + 1);
        let (start, end) =
            (cell.saturating_sub(reach) / 8, ((cell + reach) / 8 + 1).min(self.ranks[0].len()));
        let span = &mut self.now.span;
        *span = if span.end == 0 { start..end } else { span.start.min(start)..span.end.max(end) };
    }

    #[inline]
    fn outlook_of(&self, pairs: Pairs) -> Outlook {
        let crossing = |player: Player| self.crossings[player.index()].get(pairs, player);
        Outlook { pairs, crossings: [crossing(Player::FIRST), crossing(Player::SECOND)] }
    }

    #[inline(always)]
    fn change(&mut self, cell: usize, new: Outlook) {
        self.changes.push(CellChange {
            cell: cell as u32,
            old: self.cells[cell],
            new: new.crossings,
        });
        self.set(cell, new);
    }

    #[inline(never)]
    fn take_in_changes(&mut self) {
        let mut counts = self.now.counts;
        for change in &self.changes[self.now.changes..] {
            for (side, counts) in counts.iter_mut().enumerate() {
                let [old, new] = [change.old.crossings[side], change.new[side]]
                    .map(|at| &COUNTED[usize::from(at.rank())]);
                for lane in 0..counts.len() {
                    counts[lane] = counts[lane].wrapping_add(new[lane]).wrapping_sub(old[lane]);
                }
            }
        }
        (self.now.counts, self.now.changes) = (counts, self.changes.len());
    }

    #[inline(always)]
    fn set(&mut self, cell: usize, outlook: Outlook) {
        self.cells[cell] = outlook;
        for (ranks, crossing) in self.ranks.iter_mut().zip(outlook.crossings) {
            ranks.as_flattened_mut()[cell] = crossing.rank();
        }
    }
}
