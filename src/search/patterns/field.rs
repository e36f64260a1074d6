//! A board that knows, for each free cell and player, what a stone there would threaten.

use std::ops::Range;

use rand::{RngExt, rngs::SmallRng};

use super::shapes::{CELL_VALUES, CellValue, Neighbours, Patterns, REACH, Threat, neighbour};
use crate::engine::{Allowance, Cell, Game, Player, Point, Size, forbidden_within};

const PLAYERS: [Player; 2] = [Player::FIRST, Player::SECOND];
const EDGE: u8 = 3;
const MARGIN: usize = REACH as usize;

/// Cells are numbered row by row, with a margin of edge cells around them.
pub struct Field<'a> {
    patterns: &'a mut Patterns,
    cell_values: &'static [CellValue],
    size: Size,
    steps: [usize; 4],
    reach: i64,
    cells: Vec<CellState>,
    /// By player and cell. A cell that is not free has no value.
    outlook: [Vec<CellValue>; 2],
    /// By player and threat, the number of cells.
    counts: [[i32; 7]; 2],
    worth: [i32; 2],
    stone_keys: Vec<[u128; 2]>,
    pub key: u128,
    pub mover: Player,
    /// After each move, the cells from the first stone to the last.
    extents: Vec<Range<usize>>,
}

#[derive(Clone, Copy, Default)]
struct CellState {
    /// As in [`Neighbours`].
    content: u8,
    neighbours: [Neighbours; 4],
    shapes: [u16; 2],
}

impl<'a> Field<'a> {
    pub fn new(game: &Game, size: Size, patterns: &'a mut Patterns, random: &mut SmallRng) -> Self {
        let width = size.cols() + MARGIN;
        let length = (size.rows() + 2 * MARGIN + 1) * width;
        let mut field = Self {
            reach: Patterns::reach(patterns.k, patterns.win),
            patterns,
            cell_values: &CELL_VALUES,
            size,
            steps: [1, width, width + 1, width - 1],
            cells: vec![CellState { content: EDGE, ..CellState::default() }; length],
            outlook: [(); 2].map(|()| vec![CellValue::default(); length]),
            counts: [[0; 7]; 2],
            worth: [0; 2],
            stone_keys: (0..length).map(|_| random.random()).collect(),
            key: random.random(),
            mover: Player::FIRST,
            extents: Vec::new(),
        };
        let cells = Vec::from_iter(size.points().map(|point| field.cell(point)));
        cells.iter().for_each(|&cell| field.cells[cell].content = 0);
        for cell in cells {
            for (axis, step) in field.steps.into_iter().enumerate() {
                let is_edge =
                    |&offset: &i64| field.cells[along(cell, step, offset)].content == EDGE;
                field.cells[cell].neighbours[axis] = (-field.reach..=field.reach)
                    .filter(is_edge)
                    .map(|offset| neighbour(offset, 3))
                    .sum();
                field.reread(cell, axis);
            }
        }
        for stone in game.moves() {
            field.play(field.cell(stone.point));
        }
        field
    }

    pub fn cell(&self, point: Point) -> usize {
        (point.row as usize + MARGIN) * self.steps[1] + point.col as usize + MARGIN
    }

    pub fn point(&self, cell: usize) -> Point {
        let (row, col) =
            ((cell - MARGIN) / self.steps[1] - MARGIN, (cell - MARGIN) % self.steps[1]);
        Point::new(row as i64, col as i64)
    }

    #[inline]
    pub fn count(&self, player: Player, threat: Threat) -> i32 {
        self.counts[player.index()][threat as usize]
    }

    pub fn can_make_a_four(&self, player: Player) -> bool {
        self.counts[player.index()][Threat::Four as usize..].iter().any(|&count| count > 0)
    }

    pub fn worth(&self, player: Player) -> i32 {
        self.worth[player.index()]
    }

    /// The cells near the stones, with the mover's value at each and the other's.
    #[inline]
    pub fn nearby(&self) -> impl Iterator<Item = (usize, CellValue, CellValue)> {
        let margin = (self.reach as usize - 1) * self.steps[2];
        let cells =
            self.extents.last().map_or(0..0, |extent| extent.start - margin..extent.end + margin);
        let [own, other] = [self.mover, self.mover.opponent()]
            .map(|player| &self.outlook[player.index()][cells.clone()]);
        cells.zip(own.iter().zip(other)).map(|(cell, (&own, &other))| (cell, own, other))
    }

    /// The cells that share a line with this one, and are near enough to be part of it.
    pub fn around(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let reach = self.patterns.k as i64 - 1;
        self.steps
            .into_iter()
            .flat_map(move |step| (-reach..=reach).map(move |offset| along(cell, step, offset)))
    }

    pub fn threat(&self, player: Player, cell: usize) -> Threat {
        self.outlook[player.index()][cell].threat
    }

    /// A cell at which the other player would win, if there is one.
    #[inline]
    pub fn must_block(&self) -> Option<usize> {
        (self.count(self.mover.opponent(), Threat::Five) > 0).then_some(())?;
        self.nearby().find(|(.., other)| other.threat == Threat::Five).map(|(cell, ..)| cell)
    }

    pub fn is_restricted(&self) -> bool {
        self.patterns.win.restricts(self.mover)
    }

    /// A point that is slow to judge counts as forbidden. No proof rests on this alone.
    #[inline]
    pub fn is_forbidden(&self, cell: usize) -> bool {
        let cells = |point| match self.size.contains(point) {
            true => Cell::seen_by(
                1,
                Some(self.cells[self.cell(point)].content).filter(|&content| content != 0),
            ),
            false => Cell::OffBoard,
        };
        self.is_restricted()
            && self.outlook[0][cell].is_suspect
            && !matches!(
                forbidden_within(&cells, self.point(cell), &mut Allowance::shallow()),
                Ok(None)
            )
    }

    pub fn play(&mut self, cell: usize) {
        let extent = self
            .extents
            .last()
            .map_or(cell..cell + 1, |extent| extent.start.min(cell)..extent.end.max(cell + 1));
        self.extents.push(extent);
        self.cells[cell].content = self.mover.number();
        PLAYERS.into_iter().for_each(|player| self.set_outlook(cell, player, CellValue::default()));
        self.toggle(cell);
        self.mover = self.mover.opponent();
    }

    pub fn undo(&mut self, cell: usize) {
        self.mover = self.mover.opponent();
        self.toggle(cell);
        self.cells[cell].content = 0;
        // Its shapes were left as they were, and every later stone is gone again.
        for player in PLAYERS {
            self.set_outlook(
                cell,
                player,
                self.cell_values[usize::from(self.cells[cell].shapes[player.index()])],
            );
        }
        self.extents.pop();
    }

    /// Tells the free cells on its lines that the mover's stone has come or gone.
    #[inline]
    fn toggle(&mut self, cell: usize) {
        self.key ^= self.stone_keys[cell][self.mover.index()];
        for axis in 0..4 {
            for distance in 1..=self.reach {
                for offset in [-distance, distance] {
                    let near = along(cell, self.steps[axis], offset);
                    if self.cells[near].content == 0 {
                        self.cells[near].neighbours[axis] ^=
                            neighbour(-offset, self.mover.number().into());
                        self.reread(near, axis);
                    }
                }
            }
        }
    }

    #[inline]
    fn reread(&mut self, cell: usize, axis: usize) {
        for player in PLAYERS {
            let state = &mut self.cells[cell];
            let shape = self.patterns.shape(state.neighbours[axis], player) as u16;
            let shapes = state.shapes[player.index()] & !(15 << (4 * axis)) | shape << (4 * axis);
            state.shapes[player.index()] = shapes;
            self.set_outlook(cell, player, self.cell_values[usize::from(shapes)]);
        }
    }

    #[inline]
    fn set_outlook(&mut self, cell: usize, player: Player, new: CellValue) {
        let side = player.index();
        let old = std::mem::replace(&mut self.outlook[side][cell], new);
        self.counts[side][old.threat as usize] -= 1;
        self.counts[side][new.threat as usize] += 1;
        self.worth[side] += i32::from(new.worth - old.worth);
    }
}

#[inline]
fn along(cell: usize, step: usize, offset: i64) -> usize {
    cell.wrapping_add_signed(step as isize * offset as isize)
}
