//! Writes a game as a file.

use super::{RecordError, RecordFormat, psq, sgf};
use crate::{
    engine::{Game, OpeningRule, Player, Ply, Rules, Turns},
    notation::{GameResult, move_string},
};

/// What a file can say of a game. Only SGF holds it all.
pub struct Export {
    pub rules: Rules,
    pub plies: Vec<Ply>,
    pub result: Option<GameResult>,
    pub names: Vec<(Player, String)>,
    pub opening: Option<OpeningRule>,
    /// As `2026-01-31`.
    pub date: Option<String>,
    /// Each player's time and the increment, in milliseconds.
    pub clock: Option<(i64, i64)>,
    /// For each ply, the milliseconds since the game was created.
    pub times: Vec<i64>,
}

#[cfg_attr(not(feature = "server"), expect(dead_code))]
impl Export {
    /// With no more than the board tells.
    pub fn of(game: &Game) -> Self {
        let (names, opening, date, clock, times) = Default::default();
        let (plies, result) = (game.plies().collect(), game.outcome().map(GameResult::from));
        Self { rules: *game.rules(), plies, result, names, opening, date, clock, times }
    }

    pub fn write(&self, format: RecordFormat) -> Result<String, RecordError> {
        let Self { rules, plies, result, .. } = self;
        let size = rules.size().filter(|_| rules.players() == 2);
        let takes_turns = rules.turns() != Turns::Free;
        let (text, holds) = match format {
            RecordFormat::Psq => {
                match Option::<Vec<_>>::from_iter(plies.iter().map(|ply| ply.stone())) {
                    Some(stones) => (
                        size.filter(|_| takes_turns)
                            .map(|size| psq::write(rules, size, &stones, *result)),
                        "psq holds two players who take turns on a bounded board",
                    ),
                    None => (None, "psq cannot hold a pass"),
                }
            }
            RecordFormat::Sgf => (
                size.and_then(|size| sgf::write(self, size)),
                "SGF holds two players on a board of up to 52 cells a side",
            ),
            RecordFormat::Text => (
                move_string::write(rules, plies).filter(|_| takes_turns),
                "a string holds players who take turns on up to 26 columns, or 9 under gravity",
            ),
            RecordFormat::Pgn => (None, "PlayOK's text is only read"),
        };
        text.ok_or_else(|| {
            RecordError::Unsupported(format!("{holds}; use another format, or the game's /moves"))
        })
    }
}
