//! A rule set that is known to make sense.

use super::{Player, Point, Size, Turns, Win};

/// The rules of one game. Take them from a [`Preset`](super::Preset), or build your own:
///
/// ```
/// let rules = inarow::engine::Rules::bounded(8, 9, 4).gravity(true).players(3).build()?;
/// assert_eq!(rules.k(), 4);
/// # Ok::<(), inarow::engine::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    size: Option<Size>,
    k: u64,
    players: u8,
    gravity: bool,
    win: Win,
    turns: Turns,
    misere: bool,
    early_draw: bool,
    passes: bool,
}

/// Why a rule set has no meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A side is 0 or too long.
    #[error("a board has 1 to 10,000 cells a side; for more, set `unbounded`")]
    Size,
    /// `k` is 0.
    #[error("`k` is the number of marks in a row that win, so it must be 1 or more")]
    K,
    /// Too few or too many players.
    #[error("`players` must be from 2 to 16")]
    Players,
    /// Gravity on an unbounded board.
    #[error("`gravity` needs a bottom row, so it cannot go with `unbounded`; drop one of them")]
    Gravity,
    /// Misère with more than two players.
    #[error("`misere` is for two players only, since one's loss must be the other's win")]
    Misere,
    /// Renju's restrictions on another game.
    #[error(
        "`renju` needs two players, k = 5 and a bounded board, with no gravity, `misere` or `connect6` turns"
    )]
    Renju,
    /// Passing in a game that it does not suit.
    #[error("`passes` is for two players who alternate, without gravity")]
    Passes,
}

impl Rules {
    /// Starts the rules for a board with edges: two players who alternate, and k or more wins.
    pub fn bounded(rows: usize, cols: usize, k: u64) -> RulesBuilder {
        RulesBuilder { sides: Some((rows, cols)), ..Self::unbounded(k) }
    }

    /// Starts the rules for a board without edges, otherwise as [`Self::bounded`].
    pub fn unbounded(k: u64) -> RulesBuilder {
        let rules = Self {
            size: None,
            k,
            players: 2,
            gravity: false,
            win: Win::AtLeast,
            turns: Turns::Alternate,
            misere: false,
            early_draw: false,
            passes: false,
        };
        RulesBuilder { sides: None, rules }
    }

    /// The board's size, unless it is unbounded.
    pub fn size(&self) -> Option<Size> {
        self.size
    }

    /// How many marks in a row win.
    pub fn k(&self) -> u64 {
        self.k
    }

    /// How many players there are.
    pub fn players(&self) -> u8 {
        self.players
    }

    /// Whether a mark falls to the lowest free row.
    pub fn gravity(&self) -> bool {
        self.gravity
    }

    /// Which runs count as a line.
    pub fn win(&self) -> Win {
        self.win
    }

    /// Who moves when.
    pub fn turns(&self) -> Turns {
        self.turns
    }

    /// Whether whoever completes a line loses.
    pub fn misere(&self) -> bool {
        self.misere
    }

    /// Whether the game ends as soon as nobody can make a line.
    pub fn early_draw(&self) -> bool {
        self.early_draw
    }

    /// Whether a player may pass. Two passes in a row draw the game.
    pub fn passes(&self) -> bool {
        self.passes
    }

    /// The same game with the stones played in any order.
    pub(super) fn with_free_turns(self) -> Self {
        Self { turns: Turns::Free, passes: false, ..self }
    }

    #[cfg_attr(not(feature = "notation"), expect(dead_code))]
    pub(crate) fn without_passes(self) -> Self {
        Self { passes: false, ..self }
    }

    /// Different rules give different numbers, and the same ones on every machine.
    #[cfg_attr(not(feature = "search"), expect(dead_code))]
    pub(crate) fn as_numbers(&self) -> [u64; 6] {
        let Self { size, k, players, gravity, win, turns, misere, early_draw, passes } = *self;
        let sides = size.map_or(0, |size| (size.rows() as u64) << 32 | size.cols() as u64);
        let switches = [gravity, misere, early_draw, passes]
            .into_iter()
            .fold(0, |bits, is_on| 2 * bits + u64::from(is_on));
        [sides, k, players.into(), win as u64, turns as u64, switches]
    }

    /// Who wins when `maker` completes a line.
    pub(crate) fn line_winner(&self, maker: Player) -> Player {
        if self.misere { maker.opponent() } else { maker }
    }

    pub(crate) fn has_player(&self, player: Player) -> bool {
        player.number() <= self.players
    }

    pub(crate) fn all_players(&self) -> impl Iterator<Item = Player> + use<> {
        (0..self.players.into()).map(Player::from_index)
    }

    /// Who moves once `ply` turns of one stone have been taken, unless anyone may.
    pub(crate) fn mover(&self, ply: usize) -> Option<Player> {
        self.turns.mover(ply, self.players)
    }

    /// Whether whoever moves after `ply` others did not also make the one before.
    pub(super) fn begins_turn(&self, ply: usize) -> bool {
        ply == 0 || self.mover(ply) != self.mover(ply - 1)
    }

    pub(crate) fn contains(&self, point: Point) -> bool {
        let range = -Point::MAX_COORDINATE..=Point::MAX_COORDINATE;
        match self.size {
            Some(size) => size.contains(point),
            None => range.contains(&point.row) && range.contains(&point.col),
        }
    }
}

/// Rules that are yet to be checked. Each method sets what its namesake on [`Rules`] reads.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct RulesBuilder {
    sides: Option<(usize, usize)>,
    rules: Rules,
}

impl RulesBuilder {
    /// Sets [`Rules::players`], from 2 to 16.
    pub fn players(mut self, players: u8) -> Self {
        self.rules.players = players;
        self
    }

    /// Sets [`Rules::gravity`].
    pub fn gravity(mut self, gravity: bool) -> Self {
        self.rules.gravity = gravity;
        self
    }

    /// Sets [`Rules::win`].
    pub fn win(mut self, win: Win) -> Self {
        self.rules.win = win;
        self
    }

    /// Sets [`Rules::turns`].
    pub fn turns(mut self, turns: Turns) -> Self {
        self.rules.turns = turns;
        self
    }

    /// Sets [`Rules::misere`].
    pub fn misere(mut self, misere: bool) -> Self {
        self.rules.misere = misere;
        self
    }

    /// Sets [`Rules::early_draw`].
    pub fn early_draw(mut self, early_draw: bool) -> Self {
        self.rules.early_draw = early_draw;
        self
    }

    /// Sets [`Rules::passes`].
    pub fn passes(mut self, passes: bool) -> Self {
        self.rules.passes = passes;
        self
    }

    /// The rules, if they make sense together.
    pub fn build(self) -> Result<Rules, RulesError> {
        let size = self.sides.map(|(rows, cols)| Size::new(rows, cols).ok_or(RulesError::Size));
        let rules = Rules { size: size.transpose()?, ..self.rules };
        let suits_renju = (rules.players, rules.k) == (2, 5)
            && rules.size.is_some()
            && !(rules.gravity || rules.misere || rules.turns == Turns::Connect6);
        let suits_passes = rules.players == 2 && rules.turns == Turns::Alternate && !rules.gravity;
        if rules.k == 0 {
            Err(RulesError::K)
        } else if !(2..=Player::MAX).contains(&rules.players) {
            Err(RulesError::Players)
        } else if rules.gravity && rules.size.is_none() {
            Err(RulesError::Gravity)
        } else if rules.misere && rules.players > 2 {
            Err(RulesError::Misere)
        } else if rules.win == Win::Renju && !suits_renju {
            Err(RulesError::Renju)
        } else if rules.passes && !suits_passes {
            Err(RulesError::Passes)
        } else {
            Ok(rules)
        }
    }
}
