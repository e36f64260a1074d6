//! One game's life as plain code: a command is judged, and becomes events that change the state.

use crate::engine::{Attempt, Board, Game, Move, MoveError, Rules, Verdict};

/// The most changes that a game holds.
const MAX_VERSION: u32 = 2_000_000;
/// The largest board that a view shows.
const MAX_SHOWN_CELLS: usize = 1024;

#[derive(Debug)]
pub struct Session {
    game: Game,
    version: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Command {
    pub action: Action,
    /// The version that the sender has seen.
    pub version: Option<u64>,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Move(Attempt),
    Undo,
}

/// One change, which raises the version by one.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    Placed(Move),
    TakenBack,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Refusal {
    #[error("the game has changed since that version; fetch it again before you act")]
    StaleVersion,
    #[error("no stone is on the board, so there is nothing to take back")]
    NothingToUndo,
    #[error("a game holds up to 2,000,000 changes; start a new one")]
    MoveLimit,
    #[error(transparent)]
    Illegal(#[from] MoveError),
}

/// A game at one moment. Its size does not grow with the board or the game.
#[derive(Clone, Debug)]
pub struct View {
    pub rules: Rules,
    pub version: u32,
    pub move_count: usize,
    pub last_move: Option<Move>,
    pub board: Option<Board>,
    pub verdict: Verdict,
}

impl Session {
    /// A session that starts from the opening moves in `game`.
    pub fn new(game: Game) -> Self {
        Self { version: game.moves().len() as u32, game }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    /// What a command comes to. Nothing changes until the event is applied.
    pub fn decide(&self, command: Command) -> Result<Event, Refusal> {
        if command.version.is_some_and(|version| version != u64::from(self.version)) {
            return Err(Refusal::StaleVersion);
        }
        let event = match command.action {
            Action::Move(attempt) => Event::Placed(self.game.check(attempt)?),
            Action::Undo if self.game.moves().is_empty() => return Err(Refusal::NothingToUndo),
            Action::Undo => Event::TakenBack,
        };
        if self.version >= MAX_VERSION {
            return Err(Refusal::MoveLimit);
        }
        Ok(event)
    }

    pub fn apply(&mut self, event: Event) -> Result<(), Refusal> {
        match event {
            Event::Placed(stone) => self.game.play(stone)?,
            Event::TakenBack => self.game.undo().ok_or(Refusal::NothingToUndo)?,
        };
        self.version += 1;
        Ok(())
    }

    pub fn view(&self) -> View {
        let (rules, moves) = (*self.game.rules(), self.game.moves());
        let shown = rules.size().filter(|size| size.area() <= MAX_SHOWN_CELLS);
        View {
            rules,
            version: self.version,
            move_count: moves.len(),
            last_move: moves.last().copied(),
            board: shown.map(|size| Board::from_fn(size, |point| self.game.at(point))),
            verdict: self.game.verdict(),
        }
    }
}
