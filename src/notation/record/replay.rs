//! Plays a record's game.

use super::{Record, RecordError};
use crate::{
    engine::{
        Board, Game, MoveError, Player, Point, Preset, ReachError, Rules, Size, Turns, reach,
    },
    notation::{
        GameResult, MoveList, MoveListError, WrittenRules, WrittenRulesError,
        move_string::{self, Reader},
        moves::Entry,
    },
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
    #[error(
        "the file gives the move to {0}, but the set-up stones make it the other player's turn"
    )]
    WrongMover(Player),
    #[error("this file needs a board with edges, of up to 10,000 cells; name one in the rules")]
    BoardNeeded,
    #[error(
        "this is a game of {0}, which has rules that we do not referee; set `rules` to judge its moves by others"
    )]
    OtherGame(&'static str),
    #[error("{0}. If each line is a game, ask for one with `game=`")]
    MaybeSeveral(MoveListError),
    #[error(transparent)]
    Record(#[from] RecordError),
}

/// One game of a file.
#[cfg_attr(not(feature = "judge"), expect(dead_code))]
pub struct Replayed {
    pub game: Game,
    /// The result as the file states it.
    pub result: Option<GameResult>,
    /// How many games the file holds.
    pub games: usize,
}

impl Record {
    /// Whether [`Self::replay`] must search for an order of moves, which may take long.
    #[cfg_attr(not(feature = "judge"), expect(dead_code))]
    pub fn has_set_up(&self) -> bool {
        !self.set_up.is_empty()
    }

    /// The game under `rules`, or else the file's own, or else Gomoku's.
    pub fn replay(mut self, rules: Option<WrittenRules>) -> Result<Replayed, ReplayError> {
        if let (None, Some(name)) = (rules, self.other_game) {
            return Err(ReplayError::OtherGame(name));
        }
        let written = rules.or(self.rules).unwrap_or(Preset::Gomoku.into());
        let rules = written.resolve_on(self.size)?;
        if let (true, MoveList::Entries(entries)) = (self.counts_rows_upwards, &mut self.moves) {
            let rows = rules.size().ok_or(ReplayError::BoardNeeded)?.rows() as i64;
            for entry in entries {
                if let Entry::Stone(attempt) = entry {
                    attempt.row = attempt.row.map(|row| rows - row);
                }
            }
        }
        let with_passes = written.with_passes().resolve_on(self.size).unwrap_or(rules);
        let whole = self.play(rules, with_passes);
        let MoveList::Text(text, letters) = &self.moves else {
            return Ok(Replayed { game: whole?, result: self.result, games: self.games });
        };

        let mut lines = text.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
        let has_moves = |line| Reader::new(line, &rules, *letters).take(2).flatten().count() == 2;
        let games = lines.clone().count();
        let (game, text, games) = match (whole, self.line) {
            (Err(ReplayError::Moves(why)), wanted) if games > 1 && lines.clone().all(has_moves) => {
                let index = wanted.ok_or(ReplayError::MaybeSeveral(why))?.get() - 1;
                let line = lines.nth(index).ok_or(RecordError::NoSuchGame(games))?;
                (
                    Self::of(MoveList::Text(line.into(), *letters)).play(rules, with_passes)?,
                    line,
                    games,
                )
            }
            (Ok(_), Some(wanted)) if wanted.get() > 1 => {
                return Err(RecordError::NoSuchGame(1).into());
            }
            (whole, _) => (whole?, text.as_str(), 1),
        };
        Ok(Replayed { game, result: move_string::split_result(text).1, games })
    }

    /// The second rules apply if the file needs passes.
    fn play(&self, rules: Rules, with_passes: Rules) -> Result<Game, ReplayError> {
        let entries = self.moves.entries(&rules, MoveList::MAX)?;
        let has_passes =
            self.allows_passes || entries.iter().any(|entry| matches!(entry, Entry::Pass(_)));
        let mover = self.to_move.or(entries.first().and_then(|entry| entry.player()));
        let mut game =
            match self.starting_position(if has_passes { with_passes } else { rules }, mover) {
                Err(ReplayError::SetUp(_) | ReplayError::WrongMover(_)) if rules != with_passes => {
                    self.starting_position(with_passes, mover)
                }
                position => position,
            }?;

        let last = (game.ply() + entries.len()).saturating_sub(1);
        // Connect6 sites record whole turns, even when the first stone of one has won.
        let ends_a_pair = rules.turns() == Turns::Connect6 && last > 0 && last.is_multiple_of(2);
        match self.moves.play_on(&mut game, &entries) {
            Err(MoveListError::Illegal(index, MoveError::GameOver))
                if index == last && ends_a_pair => {}
            played => played?,
        }
        Ok(game)
    }

    fn starting_position(&self, rules: Rules, mover: Option<Player>) -> Result<Game, ReplayError> {
        if self.set_up.is_empty() && self.to_move != Some(Player::SECOND) {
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
        let mut reached = reach(&rules, &board).map_err(ReplayError::SetUp)?;
        match (mover, reached.verdict.next) {
            (Some(stated), _) if rules.passes() => reached.give_turn(&rules, stated),
            (Some(stated), Some(due)) if stated != due => {
                return Err(ReplayError::WrongMover(stated));
            }
            _ => {}
        }
        Ok(reached.into_game(rules).map_err(|why| MoveListError::Illegal(0, why))?)
    }
}
