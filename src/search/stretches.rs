//! How full each stretch of k cells is, as a guess at who stands better under any rules.

use crate::engine::{Game, Player, Size, Tracks, Turns, Win};

/// A live stretch's worth, by how many stones it lacks. Any emptier one with a stone is worth 1.
const WORTH: &[i32] = &[4000, 250, 40, 8, 2];
/// With two stones a turn, lacking two is as much of a threat as lacking one.
const CONNECT6_WORTH: &[i32] = &[4000, 64, 60, 26, 7];
/// A guess that is made from stretches stays within this, far below a win.
pub const MAX_GUESS: i32 = 10_000;
/// Stretches that lack up to this many stones are counted.
const NEARLY_FULL: usize = 2;

#[derive(Clone, Copy)]
struct Stretch {
    first: usize,
    step: usize,
    stones: [u16; 2],
    /// Stones on the cell before it and the cell after it.
    flanks: [u16; 2],
}

pub struct Stretches {
    k: usize,
    win: Win,
    worth: &'static [i32],
    stretches: Vec<Stretch>,
    /// For each cell, the stretches that hold it, and those that it flanks if that matters.
    through: Vec<Vec<u32>>,
    beside: Vec<Vec<u32>>,
    is_taken: Vec<bool>,
    /// The rest is by player: the worth of all stretches, and what a stone on each cell would add.
    totals: [i32; 2],
    gains: [Vec<i32>; 2],
    /// By how many stones they lack, the number of live stretches.
    nearly_full: [[i32; NEARLY_FULL + 1]; 2],
}

pub fn stretch_cells(size: Size, k: u64) -> i64 {
    let tracks = Tracks::new(size, k);
    tracks.all().map(|track| (track.length - tracks.k() + 1) * tracks.k()).sum()
}

impl Stretches {
    pub fn new(game: &Game, size: Size) -> Self {
        let (rules, tracks) = (game.rules(), Tracks::new(size, game.rules().k()));
        let mut all = Self {
            k: tracks.k() as usize,
            win: rules.win(),
            worth: if rules.turns() == Turns::Connect6 { CONNECT6_WORTH } else { WORTH },
            stretches: Vec::new(),
            through: vec![Vec::new(); size.area()],
            beside: vec![Vec::new(); size.area()],
            is_taken: vec![false; size.area()],
            totals: [0; 2],
            gains: [(); 2].map(|()| vec![0; size.area()]),
            nearly_full: [[0; _]; 2],
        };
        for track in tracks.all() {
            let cells = Vec::from_iter(
                (0..track.length).filter_map(|offset| size.index(track.point(offset))),
            );
            let step = cells.get(1).map_or(1, |second| second - cells[0]);
            for (start, inside) in cells.windows(all.k).enumerate() {
                let id = all.stretches.len() as u32;
                inside.iter().for_each(|&cell| all.through[cell].push(id));
                if all.win != Win::AtLeast {
                    let flanks = [start.wrapping_sub(1), start + all.k].map(|at| cells.get(at));
                    flanks.into_iter().flatten().for_each(|&cell| all.beside[cell].push(id));
                }
                let empty = Stretch { first: inside[0], step, stones: [0; 2], flanks: [0; 2] };
                all.stretches.push(empty);
                (0..2).for_each(|side| all.recount(empty, side, None, all.lacking(empty, side)));
            }
        }
        for stone in game.moves() {
            size.index(stone.point).into_iter().for_each(|cell| all.toggle(cell, stone.player));
        }
        all
    }

    pub fn total(&self, player: Player) -> i32 {
        self.totals[player.index()]
    }

    /// What a stone on this free cell would add to the player's total.
    #[inline]
    pub fn gain(&self, player: Player, cell: usize) -> i32 {
        self.gains[player.index()][cell]
    }

    pub fn free_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.is_taken.len()).filter(|&cell| !self.is_taken[cell])
    }

    /// The free cells of the player's fullest live stretch, if it lacks at most `most`, which is 1 or 2.
    pub fn gap(&self, player: Player, most: usize) -> Option<Vec<usize>> {
        let side = player.index();
        let fewest = (1..=most).find(|&lacking| self.nearly_full[side][lacking] > 0)?;
        let stretch =
            self.stretches.iter().find(|&&stretch| self.lacking(stretch, side) == Some(fewest))?;
        Some(self.cells(*stretch).filter(|&cell| !self.is_taken[cell]).collect())
    }

    /// Adds a stone, or removes it again.
    pub fn toggle(&mut self, cell: usize, player: Player) {
        self.is_taken[cell] ^= true;
        let change = if self.is_taken[cell] { 1 } else { -1 };
        let count = |counts: &mut [u16; 2]| {
            counts[player.index()] = counts[player.index()].wrapping_add_signed(change)
        };
        for index in 0..self.through[cell].len() {
            self.alter(self.through[cell][index], |stretch| count(&mut stretch.stones));
        }
        for index in 0..self.beside[cell].len() {
            self.alter(self.beside[cell][index], |stretch| count(&mut stretch.flanks));
        }
    }

    #[inline]
    fn alter(&mut self, id: u32, change: impl Fn(&mut Stretch)) {
        let old = self.stretches[id as usize];
        let mut new = old;
        change(&mut new);
        self.stretches[id as usize] = new;
        for side in 0..2 {
            self.recount(new, side, self.lacking(old, side), self.lacking(new, side));
        }
    }

    /// How many stones it lacks, unless it can no longer be a line of this side's.
    #[inline]
    fn lacking(&self, stretch: Stretch, side: usize) -> Option<usize> {
        let is_overline =
            stretch.flanks[side] > 0 && !self.win.allows_overline(Player::from_index(side));
        let is_blocked = stretch.flanks[1 - side] == 2 && self.win.can_be_blocked();
        (stretch.stones[1 - side] == 0 && !is_overline && !is_blocked)
            .then(|| self.k - usize::from(stretch.stones[side]))
    }

    #[inline]
    fn recount(&mut self, stretch: Stretch, side: usize, old: Option<usize>, new: Option<usize>) {
        if old == new {
            return;
        }
        let worth = |lacking: usize| {
            if lacking == self.k { 0 } else { *self.worth.get(lacking).unwrap_or(&1) }
        };
        let gain = |lacking: usize| worth(lacking.saturating_sub(1)) - worth(lacking);
        let gain = new.map_or(0, gain) - old.map_or(0, gain);
        self.totals[side] += new.map_or(0, worth) - old.map_or(0, worth);
        for (lacking, change) in [(old, -1), (new, 1)] {
            if let Some(count) = lacking.and_then(|lacking| self.nearly_full[side].get_mut(lacking))
            {
                *count += change;
            }
        }
        if gain != 0 {
            self.cells(stretch).for_each(|cell| self.gains[side][cell] += gain);
        }
    }

    #[inline]
    fn cells(&self, stretch: Stretch) -> impl Iterator<Item = usize> + use<> {
        (0..self.k).map(move |offset| stretch.first + offset * stretch.step)
    }
}
