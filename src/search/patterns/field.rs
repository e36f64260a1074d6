//! A board that knows, for each free cell and player, what a stone there would threaten.

use std::{array::from_fn, mem::replace, ops::Range};

use super::{
    crossing::{Crossing, Pairs, Threat},
    effects::{Effects, PLACES},
    lines::{Lines, bits},
    outlooks::{CellChange, Outlooks},
    shapes::{Neighbours, REACH, Shape, ShapePair, ShapeTable},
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
    effects: Effects,
    /// For each axis in turn, how far each of an effect's places is from its stone.
    offsets: [isize; 4 * PLACES],
    cells: Outlooks,
    now: Frame,
    earlier: Vec<Frame>,
}

/// What a move changes, besides cells.
#[derive(Clone)]
struct Frame {
    key: u128,
    mover: Player,
    game_ply: usize,
    /// The last move and the one before it, unless they were passes.
    recent: [Option<u16>; 2],
    /// Each player's strongest threat.
    strongest: [Threat; 2],
    /// The groups of eight cells outside which no stone is near.
    span: Range<usize>,
    /// How many changes led here.
    changes: usize,
}

impl Field {
    pub fn new(game: &Game, size: Size, shapes: ShapeTable, zobrist: Zobrist) -> Self {
        let cols = size.cols() as isize;
        let steps = [1, cols, cols + 1, cols - 1];
        let cell_of = |back| size.index(game.moves().iter().rev().nth(back)?.point);
        let mut field = Self {
            size,
            shapes,
            lines: Lines::new(size),
            effects: Effects::new(shapes),
            offsets: from_fn(|bit| {
                steps[bit / PLACES] * ((bit % PLACES) as isize - REACH as isize)
            }),
            cells: Outlooks::new(size.area(), shapes.win),
            now: Frame {
                key: zobrist.of(game, size),
                mover: tactics::mover(game),
                game_ply: game.ply(),
                recent: [0, 1].map(|back| cell_of(back).map(|cell| cell as u16)),
                strongest: [Threat::None; 2],
                span: 0..0,
                changes: 0,
            },
            zobrist,
            earlier: Vec::new(),
        };
        for (cell, stone) in game.moves().iter().filter_map(|at| size.index(at.point).zip(Some(at)))
        {
            (0..4).for_each(|axis| _ = field.lines.toggle(cell, axis, stone.player));
            field.widen_span(cell);
        }
        let pairs_at = |cell| {
            let on =
                |axis| Pairs::only(axis, shapes.pair(field.lines.window(cell, axis).around(0)));
            (cell, on(0) ^ on(1) ^ on(2) ^ on(3))
        };
        let free = (0..size.area()).filter(|&cell| field.lines.content(cell) == 0);
        field.cells.reshape(free.map(pairs_at));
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
        cell < self.size.area() && self.lines.content(cell) == 0
    }

    #[inline]
    pub fn crossing(&self, player: Player, cell: usize) -> Crossing {
        self.crossings(cell)[player.index()]
    }

    /// The first player's, and the second's.
    #[inline]
    pub fn crossings(&self, cell: usize) -> [Crossing; 2] {
        self.cells.crossings(cell)
    }

    #[inline]
    pub fn threat(&self, player: Player, cell: usize) -> Threat {
        self.crossing(player, cell).threat()
    }

    #[inline]
    pub fn shape(&self, player: Player, cell: usize, axis: usize) -> Shape {
        self.cells.pairs(cell).on(axis).of(player).unwrap_or(Shape::Weak)
    }

    #[inline]
    pub fn neighbours(&self, cell: usize, axis: usize) -> Neighbours {
        self.lines.window(cell, axis).around(0)
    }

    /// The six nearest of those neighbours.
    #[inline]
    pub fn surroundings(&self, cell: usize, axis: usize) -> usize {
        (self.neighbours(cell, axis).0 >> (2 * (REACH - 3))) as usize & 0xfff
    }

    /// The cell at an offset along an axis, which must be on the board.
    #[inline]
    pub fn along(&self, cell: usize, axis: usize, offset: i64) -> usize {
        cell.wrapping_add_signed(self.offsets[axis * PLACES + (offset + REACH) as usize])
    }

    #[inline]
    pub fn has(&self, player: Player, least: Threat) -> bool {
        self.now.strongest[player.index()] >= least
    }

    /// The cells at which the player has a threat of at least this kind, which is not `None`.
    #[inline]
    pub fn cells_with(&self, player: Player, least: Threat) -> impl Iterator<Item = usize> {
        self.scan(move |group| self.cells.marks(player, group, least))
    }

    /// The cells at which either player has such a threat.
    #[inline]
    pub fn lively_cells(&self, least: Threat) -> impl Iterator<Item = usize> {
        self.scan(move |group| {
            self.cells.marks(Player::FIRST, group, least)
                | self.cells.marks(Player::SECOND, group, least)
        })
    }

    #[inline]
    fn scan(&self, marks: impl Fn(usize) -> u64) -> impl Iterator<Item = usize> {
        let cells = move |group| bits(marks(group)).map(move |bit| 8 * group + bit / 8);
        self.now.span.clone().flat_map(cells)
    }

    /// The changes to cells that the move at this ply made. Those at 0 set the field up.
    #[inline]
    pub fn changes_at(&self, ply: usize) -> &[CellChange] {
        let end = |ply| self.earlier.get(ply).unwrap_or(&self.now).changes;
        &self.cells.changes()[ply.checked_sub(1).map_or(0, end)..end(ply)]
    }

    pub fn play(&mut self, cell: usize) {
        let mover = self.mover();
        self.begin_turn(Some(cell as u16));
        self.now.key ^= self.zobrist.stone(cell, mover);
        self.widen_span(cell);
        let (mut changed, mut flips) = (1 << REACH, [[ShapePair::default(); PLACES]; 4]);
        for (axis, flips) in flips.iter_mut().enumerate() {
            let effect = self.effects.of(self.lines.toggle(cell, axis, mover));
            changed |= u64::from(effect.changed) << (axis * PLACES);
            *flips = effect.flips;
        }
        let (flips, offsets, own) = (flips.as_flattened(), &self.offsets, self.cells.pairs(cell));
        self.cells.reshape(bits(changed).map(|bit| match offsets[bit] {
            // The stone's own cell loses all its shapes.
            _ if bit == REACH as usize => (cell, own),
            offset => (cell.wrapping_add_signed(offset), Pairs::only(bit / PLACES, flips[bit])),
        }));
        self.take_in_changes();
    }

    #[inline]
    fn take_in_changes(&mut self) {
        self.now.changes = self.cells.changes().len();
        self.now.strongest = self.cells.strongest(self.now.span.clone());
    }

    /// A null move, to see what the other player threatens.
    pub fn pass(&mut self) {
        self.begin_turn(None);
        self.now.key ^= self.zobrist.pass();
    }

    /// Takes back a move or a pass.
    pub fn undo(&mut self) {
        let Some(before) = self.earlier.pop() else { return };
        let undone = replace(&mut self.now, before);
        if let Some(cell) = undone.recent[0] {
            (0..4).for_each(|axis| _ = self.lines.toggle(cell.into(), axis, self.now.mover));
        }
        self.cells.rewind(self.now.changes);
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
        let (start, end) = (
            cell.saturating_sub(reach) / 8,
            ((cell + reach) / 8 + 1).min(self.size.area().div_ceil(8)),
        );
        let span = &mut self.now.span;
        *span = if span.end == 0 { start..end } else { span.start.min(start)..span.end.max(end) };
    }
}
