//! `POST /import`

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Judgement, MovesBody, PointOrPass, Problem, Work, json, verdict::EndWord};
use crate::notation::{
    FormatWord, GameResult, LettersWord, PlayerNumber, Record, Replayed, ResolvedRules, Word,
    WrittenRules,
};

/// How to read a file.
#[derive(Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ImportOptions {
    /// It is needed for `text`, and where a file's first bytes do not tell.
    #[param(inline)]
    format: Option<FormatWord>,
    /// A preset's name, or rules as a JSON object. The default is what the file names, or else `gomoku`.
    rules: Option<String>,
    /// Which of the file's games to read. The default is the first. In `text` that is no single game, it names a line.
    #[param(value_type = Option<u32>, minimum = 1)]
    game: Option<NonZeroUsize>,
    /// How `text` names its columns.
    #[param(inline)]
    letters: Option<LettersWord>,
}

/// A file's game, with its verdict.
#[derive(Serialize, ToSchema)]
pub struct Imported {
    #[serde(flatten)]
    judgement: Judgement,
    rules: ResolvedRules,
    /// As `[row, col]` or `"pass"`, or under free turns as `[row, col, player]`.
    #[schema(value_type = Vec<PointOrPass>)]
    moves: MovesBody,
    #[schema(required)]
    recorded: Option<RecordedResult>,
    /// How many games the file holds.
    games: usize,
}

/// The result as the file states it, which may be one that no stone made.
#[derive(Serialize, ToSchema)]
struct RecordedResult {
    /// Null in a draw.
    #[schema(required)]
    winner: Option<PlayerNumber>,
    #[schema(required)]
    end: Option<EndWord>,
}

impl From<GameResult> for RecordedResult {
    fn from(GameResult { winner, end }: GameResult) -> Self {
        Self { winner: winner.map(PlayerNumber), end: end.map(Word) }
    }
}

/// Judges a psq, SGF, PlayOK or text file.
pub fn import(file: &[u8], options: ImportOptions) -> Result<Imported, Problem> {
    options.work(file, |imported| imported)?.finish()
}

impl ImportOptions {
    /// `write` is part of the work, since a game can be long.
    pub(crate) fn work<T: 'static>(
        self,
        file: &[u8],
        write: fn(Imported) -> T,
    ) -> Result<Work<T>, Problem> {
        let rules = self.rules.as_deref().map(rules_in_query).transpose()?;
        let record = Record::read(file, self.format.map(|word| word.0), self.game)?;
        let record = record.with_letters(self.letters.map(|word| word.0).unwrap_or_default());
        Work::new(record.has_set_up(), move || Ok(write(record.replay(rules)?.into())))
    }
}

/// Reads `rules=` as the field of a body, so that it gets the same refusals.
pub(crate) fn rules_in_query(text: &str) -> Result<WrittenRules, Problem> {
    #[derive(Deserialize)]
    struct Body {
        rules: WrittenRules,
    }

    let rules = serde_json::from_str(text).unwrap_or_else(|_| serde_json::Value::from(text));
    let body = json::parse(serde_json::json!({ "rules": rules }).to_string().as_bytes());
    body.map(|Body { rules }| rules).map_err(Problem::without_pointer)
}

impl From<Replayed> for Imported {
    fn from(Replayed { game, result, games }: Replayed) -> Self {
        Self {
            judgement: game.verdict().into(),
            rules: game.rules().into(),
            moves: MovesBody(game.plies().collect(), game.rules().turns()),
            recorded: result.map(Into::into),
            games,
        }
    }
}
