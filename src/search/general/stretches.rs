//! How full each stretch of k cells is, as a guess at who stands better.

use crate::engine::{Player, Size, Tracks};

pub struct Stretches {
    /// For each cell, the stretches that hold it.
    through: Vec<Vec<u32>>,
    stones: Vec<[u16; 2]>,
    /// A live stretch's worth, by its number of stones.
    worth: Vec<i32>,
    /// The first player's worth less the second's.
    balance: i32,
}

pub fn stretch_cells(size: Size, k: u64) -> i64 {
    let tracks = Tracks::new(size, k);
    tracks.all().map(|track| (track.length - tracks.k() + 1) * tracks.k()).sum()
}

impl Stretches {
    pub fn new(size: Size, k: u64) -> Self {
        let tracks = Tracks::new(size, k);
        let (k, mut through, mut count) = (tracks.k(), vec![Vec::new(); size.area()], 0);
        for track in tracks.all() {
            for start in 0..=track.length - k {
                for cell in (start..start + k).filter_map(|offset| size.index(track.point(offset)))
                {
                    through[cell].push(count);
                }
                count += 1;
            }
        }
        let by_missing = |stones: i64| {
            [4000, 250, 40, 8, 2].get((k - stones) as usize).map_or(1, |&worth| worth)
        };
        let worth =
            (0..=k).map(|stones| if stones == 0 { 0 } else { by_missing(stones) }).collect();
        Self { through, stones: vec![[0; 2]; count as usize], worth, balance: 0 }
    }

    pub fn balance(&self, player: Player) -> i32 {
        if player == Player::FIRST { self.balance } else { -self.balance }
    }

    /// What a stone on this free cell would add, and what it would deny the other.
    pub fn appeal(&self, cell: usize, player: Player) -> i32 {
        let gain = |own: u16, other| {
            if other == 0 {
                self.worth[usize::from(own) + 1] - self.worth[usize::from(own)]
            } else {
                0
            }
        };
        let stretches = self.through[cell].iter().map(|&stretch| self.stones[stretch as usize]);
        let sides =
            stretches.map(|stones| (stones[player.index()], stones[player.opponent().index()]));
        sides.map(|(own, other)| 5 * gain(own, other) + gain(other, own)).sum()
    }

    /// Adds a stone with a `change` of 1, or removes it with -1.
    pub fn count(&mut self, cell: usize, player: Player, change: i16) {
        let worth = |stones: [u16; 2]| match stones.map(usize::from) {
            [first, 0] => self.worth[first],
            [0, second] => -self.worth[second],
            _ => 0,
        };
        for &stretch in &self.through[cell] {
            let stones = &mut self.stones[stretch as usize];
            self.balance -= worth(*stones);
            stones[player.index()] = stones[player.index()].wrapping_add_signed(change);
            self.balance += worth(*stones);
        }
    }
}
