//! `POST /import`

use std::num::NonZeroUsize;

use axum::{extract::State, response::Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::winner::Judgement;
use crate::{
    http::{
        app::App,
        error::{Code, Problem},
        extract::{LargeBody, Query, json},
        limits::Work,
        middleware::Permission,
        responses::{EndWord, MovesBody, json},
        routes::route::{BODY, MOVE, Route},
    },
    notation::{
        FormatWord, GameResult, LettersWord, PlayerNumber, Record, ResolvedRules, Word,
        WrittenRules,
    },
};

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(import), Permission::ApiKeyOrJwt)
            .refusing(BODY)
            .refusing(MOVE)
            .refusing(&[
                Code::InvalidRules,
                Code::InvalidRecord,
                Code::UnreachableBoard,
                Code::Unsupported,
                Code::MoveLimit,
            ]),
    ]
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ImportOptions {
    /// It is needed for `text`, and where a file's first bytes do not tell.
    #[param(inline)]
    format: Option<FormatWord>,
    /// A preset's name, or rules as a JSON object. The default is what the file names, or else `gomoku`.
    rules: Option<String>,
    /// Which of the file's games to read. The default is the first.
    #[param(value_type = Option<u32>, minimum = 1)]
    game: Option<NonZeroUsize>,
    /// How `text` names its columns.
    #[param(inline)]
    letters: Option<LettersWord>,
}

#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "the handler takes the raw body")]
struct FileBody(Vec<u8>);

#[derive(Serialize, ToSchema)]
struct Imported {
    #[serde(flatten)]
    judgement: Judgement,
    rules: ResolvedRules,
    /// As `[row, col]`, or under free turns as `[row, col, player]`.
    #[schema(value_type = Vec<Vec<i64>>)]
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

/// Judge a psq, SGF or text file.
#[utoipa::path(
    post, path = "/import", tag = "judging", params(ImportOptions),
    request_body(content = inline(FileBody), content_type = "application/octet-stream", description = "The file, in any encoding."),
    responses((status = OK, description = "The verdict, with the rules and the moves.", body = Imported)),
)]
async fn import(
    State(app): State<App>,
    Query(options): Query<ImportOptions>,
    body: LargeBody,
) -> Result<Response, Problem> {
    let rules = options.rules.as_deref().map(rules_in_query).transpose()?;
    let read = move |body: LargeBody| {
        let (format, game) = (options.format.map(|word| word.0), options.game);
        let record = Record::read(&body.into_bytes(), format, game.unwrap_or(NonZeroUsize::MIN))?;
        let record = record.with_letters(options.letters.map(|word| word.0).unwrap_or_default());
        Work::new(record.has_set_up(), move || judge(record, rules))
    };
    body.work_on(&app.workers, read).await
}

/// Reads `rules=` as the field of a body, so that it gets the same refusals.
fn rules_in_query(text: &str) -> Result<WrittenRules, Problem> {
    #[derive(Deserialize)]
    struct Body {
        rules: WrittenRules,
    }

    let rules = serde_json::from_str(text).unwrap_or_else(|_| serde_json::Value::from(text));
    let body = json::parse(serde_json::json!({ "rules": rules }).to_string().as_bytes());
    body.map(|Body { rules }| rules).map_err(Problem::without_pointer)
}

fn judge(record: Record, rules: Option<WrittenRules>) -> Result<Response, Problem> {
    let (recorded, games) = (record.result.map(Into::into), record.games);
    let game = record.replay(rules)?;
    Ok(json(&Imported {
        judgement: game.verdict().into(),
        rules: game.rules().into(),
        moves: MovesBody(game.moves().to_vec(), game.rules().turns()),
        recorded,
        games,
    }))
}
