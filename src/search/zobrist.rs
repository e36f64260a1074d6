//! Zobrist keys: the XOR of a random number for each stone.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::engine::{Game, Player, Rules, Size};

pub struct Zobrist {
    empty: u128,
    pass: u128,
    stones: Vec<[u128; 2]>,
}

impl Zobrist {
    /// The same salt and rules give the same keys, so one search finds what an earlier one stored.
    pub fn new(salt: u64, rules: &Rules, size: Size) -> Self {
        // No hasher is used, since theirs differ between 32 and 64 bits.
        let stir = |mut random: Xoshiro256PlusPlus, number: u64| {
            Xoshiro256PlusPlus::seed_from_u64(random.random::<u64>() ^ number)
        };
        let mut random =
            rules.as_numbers().into_iter().fold(Xoshiro256PlusPlus::seed_from_u64(salt), stir);
        Self {
            empty: random.random(),
            pass: random.random(),
            stones: (0..size.area()).map(|_| [random.random(), random.random()]).collect(),
        }
    }

    pub fn of(&self, game: &Game, size: Size) -> u128 {
        let keys =
            game.moves().iter().filter_map(|at| Some(self.stone(size.index(at.point)?, at.player)));
        keys.fold(self.empty ^ self.of_passes(game), |sum, key| sum ^ key)
    }

    /// Passes change whose turn it is, how long the game is, and whether another pass would end it.
    #[inline]
    pub fn of_passes(&self, game: &Game) -> u128 {
        self.pass.wrapping_mul(2 * game.pass_count() as u128 + u128::from(game.ends_with_a_pass()))
    }

    pub fn empty(&self) -> u128 {
        self.empty
    }

    #[inline]
    pub fn pass(&self) -> u128 {
        self.pass
    }

    #[inline]
    pub fn stone(&self, cell: usize, player: Player) -> u128 {
        self.stones[cell][player.index()]
    }
}
