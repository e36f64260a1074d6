//! Plays a record's game.

use super::Record;
use crate::{
    engine::{
        Board, Game, MoveError, Player, Point, Preset, ReachError, Rules, Size, Turns, reach,
    },
    notation::{MoveList, MoveListError, WrittenRules, WrittenRulesError},
};

/// The largest board on which an order is sought for set-up stones. SGF itself reaches 52×52.
const MAX_SET_UP_CELLS: usize = 10_000;

#[derive(Clone, Debug, thiserror::Error)]
pub enum ReplayError {
    #[error(transparent)]
    Rules(#[from] WrittenRulesError),
    #[error(transparent)]
    Moves(#[from] MoveListError),
    #[error("the set-up stone at {0} is off the {1} board; mend the file's `SZ`")]
    SetUpOffBoard(Point, Size),
    #[error("no order of play reaches the set-up stones: {0}")]
    SetUp(ReachError),
    #[error("`PL` gives the move to {0}, but the set-up stones make it the other player's turn")]
    WrongMover(Player),
    #[error("this file needs a board with edges, of up to 10,000 cells; name one in the rules")]
    BoardNeeded,
}

impl Record {
    /// Whether [`Self::replay`] must search for an order of moves, which may take long.
    #[cfg_attr(not(feature = "judge"), expect(dead_code))]
    pub fn has_set_up(&self) -> bool {
        !self.set_up.is_empty()
    }

    /// The game under `rules`, or else the file's own, or else Gomoku's.
    pub fn replay(mut self, rules: Option<WrittenRules>) -> Result<Game, ReplayError> {
        let rules = rules.or(self.rules).unwrap_or(Preset::Gomoku.into()).resolve_on(self.size)?;
        let mut game = self.starting_position(rules)?;
        if let (true, MoveList::Entries(moves)) = (self.counts_rows_upwards, &mut self.moves) {
            let rows = rules.size().ok_or(ReplayError::BoardNeeded)?.rows() as i64;
            moves.iter_mut().for_each(|attempt| attempt.row = attempt.row.map(|row| rows - row));
        }

        let attempts = self.moves.attempts(&rules, MoveList::MAX)?;
        let last = (game.ply() + attempts.len()).saturating_sub(1);
        // Connect6 sites record whole turns, even when the first stone of one has won.
        let ends_a_pair = rules.turns() == Turns::Connect6 && last > 0 && last.is_multiple_of(2);
        match self.moves.play_on(&mut game, &attempts) {
            Err(MoveListError::Illegal(index, MoveError::GameOver))
                if index == last && ends_a_pair => {}
            played => played?,
        }
        Ok(game)
    }

    fn starting_position(&self, rules: Rules) -> Result<Game, ReplayError> {
        if self.set_up.is_empty() {
            return Ok(Game::new(rules));
        }
        if self.set_up.len() > MoveList::MAX {
            return Err(MoveListError::TooLong(MoveList::MAX).into());
        }
        let size = rules.size().filter(|size| size.area() <= MAX_SET_UP_CELLS);
        let size = size.ok_or(ReplayError::BoardNeeded)?;
        let mut cells = vec![None; size.area()];
        for &(point, stone) in &self.set_up {
            cells[size.index(point).ok_or(ReplayError::SetUpOffBoard(point, size))?] = stone;
        }
        let board = Board::from_fn(size, |point| cells[size.index(point)?]);
        let reached = reach(&rules, &board).map_err(ReplayError::SetUp)?;
        let game = reached.into_game(rules).map_err(|why| MoveListError::Illegal(0, why))?;
        match self.to_move.zip(game.next()) {
            Some((stated, due)) if stated != due => Err(ReplayError::WrongMover(stated)),
            _ => Ok(game),
        }
    }
}
